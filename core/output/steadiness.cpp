#include "output/steadiness.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace flumen {

SteadinessWatch::SteadinessWatch(Solver& solver)
    : m_interval(std::llround(std::clamp(solver.plan().scale.toLattice(solver.scene().referenceTime()), 1.0, 1e15))),
      m_velocities(solver.plan().grid.cells()) {
    if (solver.plan().method.precision == Precision::fp16) {
        m_interval = roundUp<std::int64_t>(m_interval, usualStepsPerPass(solver.plan()));
        m_tolerance = 2e-3;  // its rounding alone changes speeds by about half of this
    }
    measureChange(solver);
}

double SteadinessWatch::measureChange(Solver& solver) {
    float largestSquared = 0;
    auto before = m_velocities.begin();
    for (const CellBox& band : solver.plan().grid.bands()) {
        const FlowField flow = solver.readFlow(band);
        for (const CellFlow& cell : flow.cells()) {
            const glm::vec3 now = cell.u;
            largestSquared = std::max(largestSquared, glm::dot(now - *before, now - *before));
            *before++ = now;
        }
    }
    return std::sqrt(largestSquared) / solver.plan().referenceSpeed;
}

}  // namespace flumen
