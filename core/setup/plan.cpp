#include "setup/plan.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>
#include <utility>

#include "base/errors.hpp"
#include "setup/outline.hpp"
#include "setup/passage.hpp"

namespace flumen {
namespace {

// Compressibility errors grow with the square of these speeds; both keep them well under 1%.
constexpr double usualLatticeSpeed = 0.05;
constexpr double usualTopSpeed = 0.1;
// The forces of a wake that sheds vortices feel the box's lowest notes, and need them higher.
constexpr double topSpeedInAWake = 0.05;
constexpr double usualTopExcess = 0.1;
constexpr double fastestSide = 0.4;
// Bounce-back walls drift from their place as the relaxation time grows past 1.
constexpr double usualTopViscosity = 1.0 / 6;

SideRule ruleFor(const SideCondition& side) {
    switch (side.type) {
        case SideType::inlet:
            return SideRule::inlet;
        case SideType::outlet:
            return SideRule::outlet;
        case SideType::pressure:
            return SideRule::pressure;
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

/// A side's formulas, worked out.
struct SideSamples {
    SideProfile profile;
    double scale = 1;  ///< the size of its scale, if that is constant

    SideSamples() = default;
    SideSamples(const Scene& scene, Side side) : profile(scene, side) {
        const SideCondition& condition = scene.sides[side];
        if (condition.scale) {
            if (Evaluator factor(*condition.scale); factor.isConstant()) scale = std::abs(factor(Seconds{0}));
        }
        const int normal = normalAxis(side);
        const auto crosses = [&](glm::dvec3 u) { return std::abs(u[normal]) > 1e-9 * scene.referenceSpeed.value; };
        if (condition.type == SideType::wall && condition.velocity && std::ranges::any_of(profile.values(), crosses)) {
            throw InputError(R"({} points through the wall, which can only slide. Make its {} part 0, or use "inlet".)",
                             (*condition.velocity)[normal].origin, axisNames[normal]);
        }
    }
};

MetresPerSecond surfaceSpeedOf(const Body& body) {
    return {glm::length(body.velocity.value) + glm::length(body.spin.value) * spinRadiusOf(body.shape).value};
}

/// Midway between the pressure sides' extremes, so that pressures near 100,000 Pa do as well as ones near 0.
Pascals chooseDatum(const Scene& scene, const PerSide<SideSamples>& samples) {
    std::vector<double> all;
    for (const Side side : allSides) {
        const SideCondition& condition = scene.sides[side];
        if (condition.type == SideType::outlet || (condition.pressure && condition.scale)) return {};
        if (!condition.pressure) continue;
        for (const glm::dvec3 pressure : samples[side].profile.values()) all.push_back(pressure.x);
    }
    return {all.empty() ? 0 : std::midpoint(std::ranges::min(all), std::ranges::max(all))};
}

/// What the scene asks of the lattice, in SI units.
struct Demands {
    MetresPerSecond topSpeed;
    MetresPerSecond inletSpeed;
    MetresPerSecond throatSpeed;
    Pascals sidePressure;  ///< the furthest from the datum
    InletLoad inletLoad;
};

Demands demandsOf(const Scene& scene, const PerSide<SideSamples>& samples, Pascals datum) {
    Demands demands{.topSpeed = scene.referenceSpeed};
    for (const Body& body : scene.bodies) demands.topSpeed = std::max(demands.topSpeed, surfaceSpeedOf(body));
    for (const Side side : allSides) {
        const auto& [profile, scale] = samples[side];
        const int normal = normalAxis(side);
        const bool isPressure = scene.sides[side].type == SideType::pressure;
        double top = 0;
        double mean = 0;
        for (const glm::dvec3 value : profile.values()) {
            top = std::max(top, isPressure ? std::abs(value.x - datum.value) : glm::length(value));
            mean += value[normal] / static_cast<double>(profile.values().size());
        }
        double& demand = isPressure ? demands.sidePressure.value : demands.topSpeed.value;
        demand = std::max(demand, scale * top);
        if (scene.sides[side].type != SideType::inlet) continue;
        demands.inletSpeed = std::max(demands.inletSpeed, {top});
        const double flow =
            std::abs(mean) * scale * static_cast<double>(scene.grid.cells()) / scene.grid.size()[normal];
        const Passage passage = measurePassage(scene, normal);
        demands.throatSpeed = std::max(demands.throatSpeed, {flow / passage.narrowest});
        demands.inletLoad.viscous += flow * passage.resistance / scene.cellSize.value;
    }
    // A jet contracts and then loses its speed, which together cost about twice its dynamic pressure.
    demands.inletLoad.inertial = std::pow(demands.throatSpeed.value, 2);
    return demands;
}

/// Whether it moves mostly along itself somewhere.
bool drags(const SidePlan& planned, Side side, double topSpeed) {
    return planned.rule != SideRule::pressure && std::ranges::any_of(planned.profile.values(), [&](glm::dvec3 u) {
               const double through = std::abs(std::exchange(u[normalAxis(side)], 0));
               return glm::length(u) > through + 0.1 * topSpeed;
           });
}

double chooseLatticeSpeed(const Scene& scene, const Demands& demands) {
    const double speed = scene.referenceSpeed.value;
    const auto forPressure = [&](double overDensity) {
        return speed * std::sqrt(soundSpeedSquared * usualTopExcess / overDensity);
    };
    const bool mayShed = !scene.bodies.empty() && demands.inletSpeed.value > 0 && scene.reynolds() > 40;
    const double certain =
        std::min({usualLatticeSpeed, (mayShed ? topSpeedInAWake : usualTopSpeed) * speed / demands.topSpeed.value,
                  usualTopViscosity * speed * scene.cellSize.value / scene.viscosity.value,
                  forPressure(demands.sidePressure.value / scene.density.value)});
    // An estimate may not slow a run without limit. Past that, the inlet gives way and says so.
    const double estimated = std::min(usualTopSpeed * speed / demands.throatSpeed.value,
                                      forPressure(demands.inletLoad.at(scene.viscosity.value)));
    return std::clamp(estimated, certain / 20, certain);
}

}  // namespace

bool Plan::has(SideRule rule) const { return std::ranges::find(sides, rule, &SidePlan::rule) != sides.end(); }

double Plan::outletConvergence() const {
    // The outlet reads the convergence from the stress, into which a bulk rate of its own mixes sound.
    if (ties() == Collision::mrt) return 0;
    // Found by trial on the cylinder lesson, at lattice speeds from 0.015 to 0.12.
    const double stable = std::lerp(0.5, 0.72, std::min(viscosity / 0.002, 1.0));
    // A weight that varied along the outlet would make passing vortices pump sound up a channel and shake its bodies.
    // So it is that of the fastest outflow to be expected, which between walls is well above the inlet's.
    const double fastest = (has(SideRule::stillWall) ? 1.6 : 1) * topSpeed;
    return std::clamp(0.82 - 2.5 * fastest, 0.0, stable);
}

Plan sketchPlan(const Scene& scene) {
    Plan plan{.grid = scene.grid, .method = scene.method};
    for (const Side side : allSides) plan.sides[side].rule = ruleFor(scene.sides[side]);
    return plan;
}

Plan makePlan(const Scene& scene) {
    PerSide<SideSamples> samples;
    for (const Side side : allSides) samples[side] = {scene, side};

    Plan plan = sketchPlan(scene);
    plan.datum = chooseDatum(scene, samples);
    const Demands demands = demandsOf(scene, samples, plan.datum);
    plan.referenceSpeed = scene.latticeSpeed.value_or(chooseLatticeSpeed(scene, demands));
    plan.scale = {scene.cellSize,
                  {plan.referenceSpeed * scene.cellSize.value / scene.referenceSpeed.value},
                  scene.density,
                  scene.grid.dimensions()};
    plan.topSpeed = plan.scale.toLattice(demands.topSpeed);
    plan.isDragged = std::ranges::any_of(scene.bodies, &Body::slides);
    plan.inletSpeed = plan.scale.toLattice(demands.inletSpeed);
    plan.viscosity = plan.scale.toLattice(scene.viscosity);
    plan.force = plan.scale.toLattice(scene.acceleration);
    if (!std::isnormal(plan.scale.step.value) || !std::isnormal(plan.viscosity) ||
        !std::isnormal(plan.scale.pressure(1).value)) {
        throw InputError("The size, speed and viscosity are too far apart to give a time step. Check their units.");
    }
    if (plan.topSpeed > fastestSide) {
        throw InputError(
            "A side or a surface moves at {:g} m/s, which is {:.2g} cells a step and too near the speed of sound. "
            "Remove reference.lattice_speed, or raise reference.speed.",
            demands.topSpeed.value, plan.topSpeed);
    }
    plan.sidesExcess = plan.scale.toExcessDensity(demands.sidePressure);
    if (plan.sidesExcess > 4 * usualTopExcess) {
        throw InputError(
            "The sides' pressures would change the lattice density by {:.2g}, which is too much. Remove "
            "reference.lattice_speed, or lower it.",
            plan.sidesExcess);
    }
    const double perSpeed = plan.scale.toLattice(MetresPerSecond{1});
    plan.inletLoad = {demands.inletLoad.inertial * perSpeed * perSpeed,
                      demands.inletLoad.viscous * perSpeed * scene.cellSize.value};

    for (const Side side : allSides) {
        SidePlan& planned = plan.sides[side];
        planned.scale = scene.sides[side].scale;
        planned.profile = std::move(samples[side].profile);
        planned.profile.convert([&](glm::dvec3 value) {
            if (planned.rule != SideRule::pressure) return plan.scale.toLattice(Velocity{value});
            return glm::dvec3(plan.scale.toExcessDensity({value.x - plan.datum.value}), 0, 0);
        });
        plan.isDragged = plan.isDragged || drags(planned, side, plan.topSpeed);
        // A start much slower than the box's lowest note does not ring it.
        const bool startsFromRest = (planned.rule == SideRule::inlet && !scene.initialVelocity) ||
                                    (planned.rule == SideRule::pressure && !scene.initialPressure);
        if (startsFromRest && !planned.scale) planned.rampSteps = static_cast<int>(4 * plan.soundCrossing(side));
        // This is the rate at which the outlet of Poinsot and Lele damps that note best.
        if (planned.rule == SideRule::outlet) plan.outletPull = std::max(plan.outletPull, 1 / plan.soundCrossing(side));
    }
    return plan;
}

}  // namespace flumen
