#pragma once
#include "output/assessment.hpp"
#include "output/forces.hpp"
#include "output/probes.hpp"

namespace flumen {

/// All that the instruments read at one step.
struct Observation {
    std::vector<std::optional<ProbeReading>> probes;  ///< one for each of the scene's
    std::vector<BodyReading> bodies;
    Assessment assessment;
};

inline Observation observe(Solver& solver, const Survey& survey) {
    const double gauge = gaugeExcess(solver, survey.meanExcess);
    Observation seen{{}, readBodies(solver, gauge), assess(solver, survey)};
    for (const Probe& probe : solver.scene().probes) seen.probes.push_back(readProbe(solver, probe.at, gauge));
    return seen;
}

}  // namespace flumen
