#include "setup/side_history.hpp"

namespace flumen {

double inletAllowance(const Plan& plan, std::int64_t step) {
    constexpr double margin = 0.05;
    constexpr double most = 0.3;
    constexpr double crossingsToSettle = 12;
    const bool isChanging = std::ranges::any_of(allSides, [&](Side side) {
        const SidePlan& planned = plan.sides[side];
        const bool starts = static_cast<double>(step) < crossingsToSettle * plan.soundCrossing(side);
        return (planned.rule == SideRule::inlet && starts) || (isOpen(planned.rule) && planned.scale);
    });
    // Changing the speed of a column of fluid takes a pressure of its own, that of Joukowsky's water hammer.
    const double hammer = isChanging ? 1.2 * plan.topSpeed / soundSpeed : 0;
    return std::min(margin + hammer + plan.sidesExcess + 1.5 * plan.inletLoad.at(plan.viscosity) / soundSpeedSquared,
                    most);
}

SideHistory::SideHistory(const Plan& plan) : m_plan(plan) {
    for (const Side side : allSides) {
        if (const auto& formula = plan.sides[side].scale) m_formulas[side].emplace(*formula);
    }
}

std::vector<kernel::StepValues> SideHistory::rows(std::int64_t first, int count) {
    std::vector<kernel::StepValues> table(count);
    for (int row = 0; row < count; ++row) {
        const double midStep = static_cast<double>(first + row) + 0.5;  // when a population meets the side
        for (const Side side : allSides) {
            double factor = 1;
            if (std::optional<Evaluator>& formula = m_formulas[side]) {
                factor = (*formula)(m_plan.scale.time(midStep));
            } else if (midStep < m_plan.sides[side].rampSteps) {
                const double progress = midStep / m_plan.sides[side].rampSteps;
                factor = progress * progress * (3 - 2 * progress);
            }
            table[row].scales[side] = static_cast<float>(factor);
        }
        table[row].inletAllowance = static_cast<float>(inletAllowance(m_plan, first + row));
    }
    return table;
}

}  // namespace flumen
