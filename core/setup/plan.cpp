#include "setup/plan.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "base/errors.hpp"

namespace flumen {
namespace {

// Compressibility errors grow with the square of these speeds; both keep them well under 1%.
constexpr double usualLatticeSpeed = 0.05;
constexpr double usualTopSpeed = 0.1;
constexpr double fastestSide = 0.4;
// Bounce-back walls drift from their place as the relaxation time grows past 1.
constexpr double usualTopViscosity = 1.0 / 6;

SideRule ruleFor(const SideCondition& side) {
    switch (side.type) {
        case SideType::inlet:
            return SideRule::inlet;
        case SideType::outlet:
            return SideRule::outlet;
        case SideType::slip:
            return SideRule::slip;
        case SideType::periodic:
            return SideRule::periodic;
        case SideType::wall:
            break;
    }
    if (!side.velocity) return SideRule::stillWall;
    return side.scheme == WallScheme::equilibrium ? SideRule::equilibriumWall : SideRule::movingWall;
}

/// The side's velocity at every half cell along it.
std::vector<Velocity> sampleSide(const Scene& scene, Side side) {
    const SideCondition& condition = scene.sides[side];
    if (!condition.velocity) return {};
    const int normal = normalAxis(side);
    const int cells = normal == 0 ? scene.grid.ny : scene.grid.nx;
    Evaluator ux((*condition.velocity)[0]);
    Evaluator uy((*condition.velocity)[1]);

    std::vector<Velocity> samples;
    for (int half = 0; half <= 2 * cells; ++half) {
        Point point;
        point.value[normal] = isUpper(side) ? scene.size().value[normal] : 0;
        point.value[1 - normal] = 0.5 * half * scene.cellSize.value;
        const Velocity& velocity = samples.emplace_back(Velocity{{ux(point), uy(point)}});
        if (condition.type == SideType::wall && std::abs(velocity.value[normal]) > 1e-9 * scene.referenceSpeed.value) {
            throw InputError(R"({} points through the wall, which can only slide. Make its {} part 0, or use "inlet".)",
                             (*condition.velocity)[normal].origin, normal == 0 ? 'x' : 'y');
        }
    }
    // Both ends of a periodic side are one point, and need one value for mass to be kept.
    if (scene.sides[normal == 0 ? bottomSide : leftSide].type == SideType::periodic) samples.back() = samples.front();
    return samples;
}

MetresPerSecond topSpeedOf(const std::vector<Velocity>& samples, const std::optional<Formula>& scale) {
    double top = 0;
    for (const Velocity& velocity : samples) top = std::max(top, glm::length(velocity.value));
    if (scale) {
        if (Evaluator factor(*scale); factor.isConstant()) top *= std::abs(factor(Seconds{0}));
    }
    return {top};
}

double chooseLatticeSpeed(const Scene& scene, MetresPerSecond topSpeed) {
    const double cellReynolds = scene.referenceSpeed.value * scene.cellSize.value / scene.viscosity.value;
    return std::min({usualLatticeSpeed, usualTopSpeed * scene.referenceSpeed.value / topSpeed.value,
                     usualTopViscosity * cellReynolds});
}

/// The steps that sound takes to cross the box to `side`.
double soundCrossing(const Grid& grid, Side side) {
    return (normalAxis(side) == 0 ? grid.nx : grid.ny) / std::sqrt(soundSpeedSquared);
}

}  // namespace

bool Plan::has(SideRule rule) const { return std::ranges::find(sides, rule, &SidePlan::rule) != sides.end(); }

double Plan::omega() const {
    constexpr double quantum = 36 * 0x1p-25;
    return std::clamp(std::round(1 / relaxationTimeFor(viscosity) / quantum), 1.0, std::floor(2 / quantum)) * quantum;
}

Plan makePlan(const Scene& scene) {
    PerSide<std::vector<Velocity>> velocities;
    MetresPerSecond topSpeed = scene.referenceSpeed;
    for (const Side side : allSides) {
        velocities[side] = sampleSide(scene, side);
        topSpeed = std::max(topSpeed, topSpeedOf(velocities[side], scene.sides[side].scale));
    }

    Plan plan;
    plan.grid = scene.grid;
    plan.referenceSpeed = scene.latticeSpeed.value_or(chooseLatticeSpeed(scene, topSpeed));
    plan.scale = {
        scene.cellSize, {plan.referenceSpeed * scene.cellSize.value / scene.referenceSpeed.value}, scene.density};
    plan.topSpeed = plan.scale.toLattice(topSpeed);
    plan.viscosity = plan.scale.toLattice(scene.viscosity);
    plan.force = plan.scale.toLattice(scene.acceleration);
    if (!std::isnormal(plan.scale.step.value) || !std::isnormal(plan.viscosity) ||
        !std::isnormal(plan.scale.pressure(1).value)) {
        throw InputError("The size, speed and viscosity are too far apart to give a time step. Check their units.");
    }
    if (plan.topSpeed > fastestSide) {
        throw InputError(
            "A side moves at {:g} m/s, which is {:.2g} cells a step and too near the speed of sound. "
            "Remove reference.lattice_speed, or raise reference.speed.",
            topSpeed.value, plan.topSpeed);
    }

    for (const Side side : allSides) {
        SidePlan& planned = plan.sides[side];
        planned.rule = ruleFor(scene.sides[side]);
        planned.scale = scene.sides[side].scale;
        for (const Velocity& velocity : velocities[side]) planned.velocity.push_back(plan.scale.toLattice(velocity));
        // A start much slower than the box's lowest note does not ring it.
        if (planned.rule == SideRule::inlet && !planned.scale && !scene.initialVelocity) {
            planned.rampSteps = static_cast<int>(4 * soundCrossing(scene.grid, side));
        }
        // This is the rate at which the outlet of Poinsot and Lele damps that note best.
        if (planned.rule == SideRule::outlet) {
            plan.outletPull = std::max(plan.outletPull, 1 / soundCrossing(scene.grid, side));
        }
    }
    return plan;
}

SideHistory::SideHistory(const Plan& plan) : m_scale(plan.scale) {
    for (const Side side : allSides) {
        if (const auto& formula = plan.sides[side].scale) m_formulas[side].emplace(*formula);
        m_rampSteps[side] = plan.sides[side].rampSteps;
    }
}

std::vector<PerSide<float>> SideHistory::rows(std::int64_t first, int count) {
    std::vector<PerSide<float>> table(count);
    for (int row = 0; row < count; ++row) {
        const double midStep = static_cast<double>(first + row) + 0.5;  // when a population meets the side
        for (const Side side : allSides) {
            double factor = 1;
            if (std::optional<Evaluator>& formula = m_formulas[side]) {
                factor = (*formula)(m_scale.time(midStep));
            } else if (midStep < m_rampSteps[side]) {
                const double progress = midStep / m_rampSteps[side];
                factor = progress * progress * (3 - 2 * progress);
            }
            table[row][side] = static_cast<float>(factor);
        }
    }
    return table;
}

}  // namespace flumen
