#include "solver/mass_keeper.hpp"

namespace flumen {

MassKeeper::MassKeeper(SlabChain& chain, const Geometry& geometry) {
    // Bounce-back off the sides of the box keeps mass by itself.
    if (geometry.bodies().empty() && geometry.plan().method.precision != Precision::fp16) return;
    for (const Pocket& pocket : findPockets(geometry.plan(), geometry.mask())) {
        double& cells = m_cells.emplace_back();
        for (const kernel::Run& run : pocket) {
            m_runs.emplace_back(run, m_cells.size() - 1);
            cells += run.end - run.first;
        }
    }
    std::ranges::stable_sort(m_runs, {}, [](const auto& entry) { return entry.first.x; });
    if (!m_runs.empty()) m_masses = shiftAndWeigh(chain, std::vector<float>(m_cells.size()));
}

void MassKeeper::restore(SlabChain& chain) const {
    std::vector<float> shifts(m_cells.size());
    const std::vector<FixedSum> masses = shiftAndWeigh(chain, shifts);
    for (std::size_t i = 0; i < shifts.size(); ++i) {
        shifts[i] = static_cast<float>(fromFixedPoint(m_masses[i] - masses[i]) / m_cells[i]);
    }
    shiftAndWeigh(chain, shifts);
}

std::vector<FixedSum> MassKeeper::shiftAndWeigh(SlabChain& chain, const std::vector<float>& shifts) const {
    Jobs jobs;
    std::vector<std::shared_ptr<std::vector<FixedSum>>> results;
    auto entry = m_runs.begin();
    for (const auto& driver : chain.drivers()) {
        std::vector<kernel::Run> runs;
        for (; entry != m_runs.end() && driver->spec.planes.contains(entry->first.x); ++entry) {
            runs.emplace_back(entry->first).shift = shifts[entry->second];
        }
        results.push_back(jobs.ask(*driver, [runs = std::move(runs)](Slab& slab) { return slab.shiftAndWeigh(runs); }));
    }
    chain.finish(jobs);

    std::vector<FixedSum> masses(shifts.size());
    entry = m_runs.begin();
    for (const auto& ofRuns : results) {
        for (const FixedSum mass : *ofRuns) masses[entry++->second] += mass;
    }
    return masses;
}

}  // namespace flumen
