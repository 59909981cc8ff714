#pragma once
#include "scene/scene.hpp"

namespace flumen {

struct Instruments {
    std::vector<Probe> probes;
    std::vector<ProfileLine> profiles;
    std::vector<DyeRake> dyeRakes;
    bool operator==(const Instruments&) const = default;
};

/// The part of a scene that can be changed while it runs. It is cheap to copy, and lists are compared by identity.
struct Draft {
    std::shared_ptr<const std::vector<Body>> bodies;
    std::shared_ptr<const Instruments> instruments;
    SquareMetresPerSecond viscosity;
    Acceleration acceleration;

    static Draft of(const Scene& scene);
    [[nodiscard]] Scene laidOver(Scene scene) const;
    /// For the same scene with another grid, which may have gained or lost its depth.
    [[nodiscard]] Draft carriedOver(const Scene& from, const Scene& to) const;
    bool operator==(const Draft&) const = default;
};

/// How a scene is computed, as far as that can be switched while it runs.
struct Treatment {
    Method method;
    int cellsAlongX = 0;
    int dimensions = 2;

    static Treatment of(const Scene& scene) { return {scene.method, scene.grid.nx, scene.grid.dimensions()}; }
    bool operator==(const Treatment&) const = default;
};

/// Why the scene cannot be treated so, if it cannot.
std::optional<std::string> obstacleTo(const Treatment& treatment, const Scene& scene);
/// A 2D scene gains a periodic depth of a few cells, and leaves its lesson behind until it is flat again.
Scene treated(const Scene& scene, const Treatment& treatment);

}  // namespace flumen
