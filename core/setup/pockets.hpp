#pragma once
#include "kernels/contract.h"
#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// A connected body of fluid that touches no inlet, outlet or pressure side. Its runs are in the order of their planes.
using Pocket = std::vector<kernel::Run>;

std::vector<Pocket> findPockets(const Plan& plan, const SolidMask& mask);

}  // namespace flumen
