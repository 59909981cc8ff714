#pragma once
#include "output/assessment.hpp"
#include "output/bulk.hpp"
#include "output/forces.hpp"
#include "output/probes.hpp"

namespace flumen {

/// All that the instruments read at one step.
struct Observation {
    std::vector<std::optional<ProbeReading>> probes;  ///< one for each of the scene's
    std::vector<BodyReading> bodies;
    Assessment assessment;
    Bulk bulk;
    int dimensions = 2;
    double gauge = 0;  ///< see gaugeExcess()
};

inline Observation observe(Solver& solver, const Survey& survey) {
    const double gauge = gaugeExcess(solver, survey.meanExcess);
    Observation seen{{},
                     readBodies(solver, gauge),
                     assess(solver, survey),
                     bulkOf(solver.plan(), survey),
                     solver.plan().grid.dimensions(),
                     gauge};
    for (const Probe& probe : solver.scene().probes) seen.probes.push_back(readProbe(solver, probe.at, gauge));
    return seen;
}

}  // namespace flumen
