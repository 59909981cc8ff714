#pragma once
#include <rapidcheck.h>

#include "scene/scene.hpp"

/// Random values for property tests. Call them inside rc::check.
namespace flumen::lab {

/// From `least` to `most`, both included, over the whole range from the first case on.
inline int anyInt(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }

/// A disc, a box or a stroke, solid or erasing, still or sliding, that may stick out of a grid of one-metre cells.
inline Body anyBody(Grid grid) {
    const auto point = [&] { return Point{{anyInt(-4, 4 * grid.nx + 4) / 4.0, anyInt(-4, 4 * grid.ny + 4) / 4.0}}; };
    const Metres radius{anyInt(1, 12) / 4.0};
    Body body{.shape = Circle{point(), radius}, .erases = anyInt(0, 3) == 0};
    if (const int kind = anyInt(0, 2); kind == 1) {
        const Point corner = point();
        body.shape = Box{corner, {corner.value + glm::dvec2{anyInt(0, 5), anyInt(0, 5)}}};
    } else if (kind == 2) {
        body.shape = Stroke{{point(), point()}, {radius.value / 3}};
    } else if (anyInt(0, 1) == 0) {
        body.spin = {0.01 * anyInt(-4, 4) / radius.value};
    }
    if (anyInt(0, 3) == 0) body.velocity = {{0.002 * anyInt(-4, 4), 0.002 * anyInt(-4, 4)}};
    return body;
}

}  // namespace flumen::lab
