#pragma once
#include <utility>

#include "scene/scene.hpp"

namespace flumen {

/// The Reynolds numbers that a running scene can be taken to by its viscosity alone. The scene's own is among them.
inline std::pair<double, double> reynoldsRangeOf(const Scene& scene, const Scale& scale) {
    const double speed = scale.toLattice(scene.referenceSpeed);
    const double length = scale.toLattice(scene.referenceLength);
    // Walls slip beyond a relaxation time of 2, and the pressure in a corner goes with viscosity times speed.
    const double thickest = std::min(0.5, 0.015 / speed);
    // With no stabiliser, a flow diverges once a single cell's Reynolds number is high.
    const double highest = scene.method.isStabilised() ? 1e6 : 12 * length;
    return {std::min(speed * length / thickest, scene.reynolds()), std::max(highest, scene.reynolds())};
}

}  // namespace flumen
