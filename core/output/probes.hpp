#pragma once
#include <optional>

#include "solver/solver.hpp"

namespace flumen {

struct ProbeReading {
    Velocity velocity;
    Pascals pressure;
};

/// The excess density that pressures are measured from: that of the pressure sides' datum, or else the mean on the
/// outlets' faces, or else `meanExcess`, the mean over the fluid.
double gaugeExcess(Solver& solver, double meanExcess);

/// There is none inside a body.
std::optional<ProbeReading> readProbe(Solver& solver, Point at, double gauge);

}  // namespace flumen
