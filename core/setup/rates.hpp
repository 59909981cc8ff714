#pragma once
#include "setup/plan.hpp"

namespace flumen {

/// How fast each kind of moment relaxes, per step. A collision model is a choice of these.
struct Rates {
    double shear = 1;
    double bulk = 1;
    double odd = 1;   ///< of the third-order moments
    double even = 1;  ///< of the fourth-order ones
};

/// Each is rounded so that FP32 holds its products with the lattice weights exactly.
Rates ratesOf(const Plan& plan);

}  // namespace flumen
