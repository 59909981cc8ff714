#pragma once
#include "lattice/curve.hpp"
#include "runner/report.hpp"
#include "validation/case.hpp"

namespace flumen {

struct Measured {
    double value = std::numeric_limits<double>::quiet_NaN();  ///< stays so if the flow does not have what was asked for
    Curve curve;                                              ///< what it was read from, to plot
};

/// `report` is of the solver's present state. Measures of a body are of the scene's first, and a pressure drop is from
/// its first probe to its second. `energies` are the mean kinetic energy at even times, where the check needs them.
Measured measure(const Check& check, Solver& solver, const Report& report, const Curve& energies);

}  // namespace flumen
