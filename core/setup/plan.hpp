#pragma once
#include <cstdint>
#include <optional>
#include <vector>

#include "setup/side_profile.hpp"

namespace flumen {

/// The kernels know these by the same numbers.
enum class SideRule { stillWall, periodic, movingWall, equilibriumWall, inlet, slip, outlet, pressure };

constexpr bool drains(SideRule rule) { return rule == SideRule::outlet || rule == SideRule::pressure; }
constexpr bool isOpen(SideRule rule) { return drains(rule) || rule == SideRule::inlet; }
constexpr bool slides(SideRule rule) { return rule == SideRule::movingWall || rule == SideRule::equilibriumWall; }

struct SidePlan {
    SideRule rule = SideRule::stillWall;
    SideProfile profile;  ///< its velocity or, as the x part, its excess density
    std::optional<Formula> scale;
    int rampSteps = 0;
};

constexpr double relaxationTimeFor(double viscosity) { return viscosity / soundSpeedSquared + 0.5; }

/// The pressure, over density, that the inlets are expected to need: inertial + viscous x viscosity.
struct InletLoad {
    double inertial = 0;
    double viscous = 0;

    [[nodiscard]] double at(double viscosity) const { return inertial + viscous * viscosity; }
};

/// A scene without its bodies, in lattice units.
struct Plan {
    Grid grid;
    Scale scale;
    Method method;
    double referenceSpeed = 0;
    double topSpeed = 0;  ///< the greatest of the reference speed, the sides' and the bodies' surfaces'
    double viscosity = 0;
    glm::dvec3 force{};
    PerSide<SidePlan> sides;
    Pascals datum;           ///< the pressure at which the lattice density is 1
    double sidesExcess = 0;  ///< the furthest that a pressure side is from density 1
    double outletPull = 0;   ///< the part of its excess density that an outlet cell's arrivals give up
    double inletSpeed = 0;   ///< the highest in any inlet's profile
    InletLoad inletLoad;
    bool isDragged = false;  ///< by a sliding side or surface, or by an inlet that blows mostly along itself

    [[nodiscard]] bool isPeriodic(int axis) const { return sides[sideOn(axis, false)].rule == SideRule::periodic; }
    [[nodiscard]] bool has(SideRule rule) const;
    /// The steps that sound takes to cross the box to `side`.
    [[nodiscard]] double soundCrossing(Side side) const { return grid.size()[normalAxis(side)] / soundSpeed; }
    /// The model whose ties between the rates hold. In a dragged flow the default frees the bulk rate, as MRT does:
    /// without bulk viscosity, wiggles run along a lid from its corner and it loses its grip.
    [[nodiscard]] Collision ties() const {
        return method.collision == Collision::automatic && isDragged ? Collision::mrt : method.collision;
    }
    /// The most weight that an outlet can give to flow which converges along it, and stay stable.
    [[nodiscard]] double outletConvergence() const;
    /// Fluid that is pushed in speeds up around whatever is in its way.
    [[nodiscard]] MetresPerSecond fastestExpected() const {
        return {scale.velocity({(has(SideRule::inlet) ? 2 : 1) * topSpeed, 0, 0}).value.x};
    }
    /// Beyond which a stabilised flow is braked.
    [[nodiscard]] double speedLimit() const { return std::max(0.3, 1.1 * topSpeed); }
};

/// Only the grid, the method and the sides' rules. That tells the memory that it needs, and takes no time at any size.
Plan sketchPlan(const Scene& scene);

/// Chooses the time step and converts the scene. Throws InputError for a scene that no run could follow.
Plan makePlan(const Scene& scene);

}  // namespace flumen
