#include "runner/headless_run.hpp"

#include <cmath>

#include "output/steadiness.hpp"

namespace flumen {

HeadlessRun::HeadlessRun(Simulation& simulation, std::int64_t lastStep, Progress onProgress)
    : m_simulation(simulation), m_lastStep(lastStep), m_onProgress(std::move(onProgress)) {}

bool HeadlessRun::run(bool untilSteady) {
    if (untilSteady) {
        SteadinessWatch watch(m_simulation.solver());
        while (m_simulation.step() + watch.interval() <= m_lastStep) {
            stepTo(m_simulation.step() + watch.interval());
            m_change = watch.measureChange(m_simulation.solver());
            if (*m_change < watch.tolerance()) return true;
            // A flow settles exponentially, so the logarithm moves evenly.
            m_settled = std::log(*m_change) / std::log(watch.tolerance());
        }
    }
    stepTo(m_lastStep);
    return false;
}

void HeadlessRun::stepTo(std::int64_t step) {
    while (m_simulation.step() < step) {
        m_simulation.advance(std::min(step, doChores()) - m_simulation.step(), longBatch);
        m_onProgress(std::max(m_settled, static_cast<double>(m_simulation.step() - m_firstStep) /
                                             static_cast<double>(m_lastStep - m_firstStep)),
                     m_change);
    }
}

std::int64_t stepsIn(Seconds time, const Scale& scale) {
    const double steps = scale.toLattice(time);
    if (steps > static_cast<double>(HeadlessRun::endless)) {
        throw InputError("A time of {:g} s would take {:.3g} steps. Choose a shorter time.", time.value, steps);
    }
    return std::llround(steps);
}

}  // namespace flumen
