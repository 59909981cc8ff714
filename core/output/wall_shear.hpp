#pragma once
#include "lattice/curve.hpp"
#include "solver/solver.hpp"

namespace flumen {

/// The shear rate along the bottom or the top, half-way through the depth: 1/s against x in m.
Curve wallShearOf(Solver& solver, Side wall);

/// The last place at which a curve takes on this sign.
std::optional<double> lastTurnTo(double sign, const Curve& curve);

/// Where the longest stretch of backflow along a wall ends.
std::optional<double> reattachmentOf(const Curve& shear);

}  // namespace flumen
