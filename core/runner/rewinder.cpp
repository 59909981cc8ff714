#include "runner/rewinder.hpp"

#include "base/system.hpp"

namespace flumen {

Rewinder::Rewinder(const Plan& plan) {
    const double bytes = static_cast<double>(planeBytes(plan)) * plan.grid.nx;
    const double room = std::min(static_cast<double>(hostMemoryBytes()) / 8, 2e9);
    constexpr double bytesPerSecond = 4e7;  // about 2% of what a copy to the host could carry
    const double copies = std::floor(room / bytes) - 2;
    if (copies >= 1)
        m_interval = std::max({WallTime(0.25), span / copies, std::min(WallTime(bytes / bytesPerSecond), span)});
}

void Rewinder::follow(Simulation& simulation, const std::optional<Dye>& dye, WallTime shown) {
    for (; !m_moments.empty() && m_moments.back().flow.step >= simulation.step(); m_moments.pop_back()) {
        if (m_moments.size() > 1) m_shown = m_moments[m_moments.size() - 2].shownAt;
    }
    m_shown += shown;
    if (!m_interval || (!m_moments.empty() && m_shown < m_moments.back().shownAt + *m_interval)) return;
    while (m_moments.size() > 1 && m_moments[1].shownAt <= m_shown - span) m_moments.pop_front();
    simulation.survey();  // a ruined flow is never kept
    m_moments.push_back({m_shown, simulation.solver().save(), dye});
}

void Rewinder::goTo(std::int64_t step, Simulation& simulation, std::optional<Dye>& dye) {
    if (m_moments.empty()) return;
    if (simulation.step() > m_moments.back().flow.step) m_moments.push_back({m_shown, simulation.solver().save(), dye});
    const Moment& nearest = *std::ranges::min_element(
        m_moments, {}, [step](const Moment& moment) { return std::abs(moment.flow.step - step); });
    simulation.goBackTo(nearest.flow);
    if (nearest.dye) dye = nearest.dye;
}

std::vector<std::int64_t> Rewinder::steps() const {
    std::vector<std::int64_t> all;
    std::ranges::transform(m_moments, std::back_inserter(all), [](const Moment& moment) { return moment.flow.step; });
    return all;
}

}  // namespace flumen
