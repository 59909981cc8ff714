#pragma once
#include <rapidcheck.h>

#include "scene/scene.hpp"

/// Random values for property tests. Call them inside rc::check.
namespace flumen::lab {

/// From `least` to `most`, both included, over the whole range from the first case on.
inline int anyInt(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

/// With x, y and, in 3D, z each from `least` to `most`.
inline glm::dvec3 anyVector(const Grid& grid, glm::ivec3 least, glm::ivec3 most) {
    glm::dvec3 vector{};
    for (int axis = 0; axis < grid.dimensions(); ++axis) vector[axis] = anyInt(least[axis], most[axis]);
    return vector;
}

/// Of any shape, solid or erasing, still or sliding. It may stick out of a grid of one-metre cells.
inline Body anyBody(Grid grid) {
    const bool is3d = grid.dimensions() == 3;
    const auto point = [&] { return Point{anyVector(grid, glm::ivec3(-4), 4 * grid.size() + 4) / 4.0}; };
    const auto slight = [&] { return anyVector(grid, glm::ivec3(-4), glm::ivec3(4)); };
    const Metres radius{anyInt(1, 12) / 4.0};
    Body body{.shape = Ball{point(), radius}, .erases = anyInt(0, 3) == 0};
    if (const int kind = anyInt(0, is3d ? 3 : 2); kind == 1) {
        const Point corner = point();
        body.shape = Box{corner, {corner.value + anyVector(grid, {}, glm::ivec3(5))}};
    } else if (kind == 2) {
        body.shape = Stroke{{point(), point()},
                            {radius.value / 3},
                            is3d && anyInt(0, 1) == 0 ? std::optional(anyInt(0, 2)) : std::nullopt};
    } else if (kind == 3) {
        body.shape = Cylinder{point(), {point().value + 0.1}, radius};
    } else if (anyInt(0, 1) == 0) {
        body.spin = {(is3d ? 0.005 * slight() : glm::dvec3(0, 0, 0.01 * anyInt(-4, 4))) / radius.value};
    }
    if (anyInt(0, 3) == 0) body.velocity = {0.002 * slight()};
    return body;
}

}  // namespace flumen::lab
