#pragma once
#include "scene/scene.hpp"

namespace flumen {

/// The way through a scene along one axis, seen as a bundle of straight channels. It is an estimate.
struct Passage {
    Metres narrowest;       ///< the least open width, leaving out places where there is none
    double resistance = 0;  ///< pressure over (dynamic viscosity x flow), in 1 / m^2
};

Passage measurePassage(const Scene& scene, int axis);

}  // namespace flumen
