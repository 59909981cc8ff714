#pragma once
#include <glm/vec2.hpp>
#include <vector>

namespace flumen {

/// Points to plot.
using Curve = std::vector<glm::dvec2>;

}  // namespace flumen
