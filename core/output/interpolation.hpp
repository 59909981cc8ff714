#pragma once
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "lattice/flow_field.hpp"

namespace flumen {

/// How many cells either side of a point's own cell interpolate() may look at.
constexpr int interpolationReach = 3;

/// Velocity and excess density at `point`, in cells. Between four fluid cells it is bilinear. Nearer a wall it is a
/// quadratic fitted to the fluid on this side of the wall. There is none further than a cell from any fluid.
std::optional<glm::dvec3> interpolate(const FlowField& flow, glm::dvec2 point);

}  // namespace flumen
