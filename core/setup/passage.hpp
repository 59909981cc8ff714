#pragma once
#include "scene/scene.hpp"

namespace flumen {

/// The way through a scene along one axis, seen as a bundle of straight channels. It is an estimate.
struct Passage {
    int narrowest = 0;      ///< the fewest open cells in a section, leaving out sections that have none
    double resistance = 0;  ///< pressure over (dynamic viscosity x flow), in lattice units
};

Passage measurePassage(const Scene& scene, int axis);

}  // namespace flumen
