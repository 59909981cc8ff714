#pragma once
#include "lattice/flow_field.hpp"
#include "setup/plan.hpp"

namespace flumen {

/// The whole flow of one plan, on the grid and in the lattice units of another of the same scene.
FlowField resampled(const FlowField& flow, const Plan& from, const Plan& to);

}  // namespace flumen
