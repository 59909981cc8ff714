#pragma once
#include <optional>

#include "solver/solver.hpp"

namespace flumen {

struct ProbeReading {
    Velocity velocity;
    Pascals pressure;
};

/// One reading for each of the scene's probes, or none where a probe lies inside a body.
/// Pressure is zero at the outlet, or else at `meanExcess`, the mean of the fluid's excess density.
std::vector<std::optional<ProbeReading>> readProbes(Solver& solver, double meanExcess);

}  // namespace flumen
