#pragma once
#include "kernels/contract.h"
#include "setup/plan.hpp"

/// The kernels' view of a plan.
namespace flumen {

kernel::Constants constantsOf(const Plan& plan);

/// The velocity or density of every side where each link crosses it, laid out as kernels/contract.h says.
std::vector<float> profileTable(const Plan& plan);

}  // namespace flumen
