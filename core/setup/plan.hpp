#pragma once
#include <cstdint>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace flumen {

/// The kernels know these by the same numbers.
enum class SideRule { stillWall, periodic, movingWall, equilibriumWall, inlet, slip, outlet };

struct SidePlan {
    SideRule rule = SideRule::stillWall;
    std::vector<glm::dvec2> velocity;  ///< at every half cell along the side, both ends included; empty if it has none
    std::optional<Formula> scale;
    int rampSteps = 0;
};

constexpr double relaxationTimeFor(double viscosity) { return viscosity / soundSpeedSquared + 0.5; }

/// A scene without its bodies, in lattice units.
struct Plan {
    Grid grid;
    Scale scale;
    double referenceSpeed = 0;
    double topSpeed = 0;  ///< the greater of the reference speed and the fastest side
    double viscosity = 0;
    glm::dvec2 force{};
    PerSide<SidePlan> sides;
    double outletPull = 0;  ///< the part of its excess density that an outlet cell's arrivals give up

    [[nodiscard]] bool isPeriodic(int axis) const {
        return sides[axis == 0 ? leftSide : bottomSide].rule == SideRule::periodic;
    }
    [[nodiscard]] bool has(SideRule rule) const;
    /// One over the relaxation time, rounded so that FP32 holds its products with the lattice weights exactly.
    [[nodiscard]] double omega() const;
};

/// Chooses the time step and converts the scene. Throws InputError for a scene that no run could follow.
Plan makePlan(const Scene& scene);

/// What each side's velocity is multiplied by, step by step.
class SideHistory {
public:
    explicit SideHistory(const Plan& plan);

    /// One row for each of `count` steps, starting with the one that leads on from step `first`.
    std::vector<PerSide<float>> rows(std::int64_t first, int count);

private:
    Scale m_scale;
    PerSide<std::optional<Evaluator>> m_formulas;
    PerSide<int> m_rampSteps{};
};

}  // namespace flumen
