#pragma once
#include <glm/vec4.hpp>
#include <optional>

#include "lattice/flow_field.hpp"

namespace flumen {

/// How many cells either side of a point's own cell interpolate() may look at.
constexpr int interpolationReach = 3;

/// Velocity and excess density at `point`, in cells. Between fluid cells it is linear along each axis. Nearer a wall it
/// is a quadratic fitted to the fluid on this side of the wall. There is none further than a cell from any fluid. A
/// flow that is one cell deep is 2D.
std::optional<glm::dvec4> interpolate(const FlowField& flow, glm::dvec3 point);

}  // namespace flumen
