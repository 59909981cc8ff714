#pragma once
#include "runner/simulation.hpp"

namespace flumen {

/// Steps a simulation as fast as it will go. Use it inside Simulation::guarded().
class HeadlessRun {
public:
    static constexpr std::int64_t endless = 1'000'000'000'000'000;

    /// `onProgress` is called after each batch with a guess at the part done, and the last change if there has been
    /// one.
    using Progress = std::function<void(double done, std::optional<double> change)>;
    HeadlessRun(Simulation& simulation, std::int64_t lastStep, Progress onProgress);

    /// Runs to the last step or, if `untilSteady`, until the flow is steady. Returns whether it stopped for that.
    bool run(bool untilSteady);
    void stepTo(std::int64_t step);

    /// Called before each batch. It returns the step that the batch must not pass, and may throw to end the run.
    std::function<std::int64_t()> doChores = [] { return endless; };

private:
    Simulation& m_simulation;
    std::int64_t m_firstStep = m_simulation.step();
    std::int64_t m_lastStep;
    Progress m_onProgress;
    std::optional<double> m_change;
    double m_settled = 0;
};

/// To the nearest step. Throws an InputError if that is more than any run can take.
std::int64_t stepsIn(Seconds time, const Scale& scale);

}  // namespace flumen
