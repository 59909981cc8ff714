#include "setup/plan.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "base/errors.hpp"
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

/// Every half cell along a side. Both ends of a periodic one are one point, and need one value for mass to be kept.
std::vector<Point> pointsAlong(const Scene& scene, Side side) {
    const int normal = normalAxis(side);
    std::vector<Point> points(2 * std::size_t(normal == 0 ? scene.grid.ny : scene.grid.nx) + 1);
    for (int half = 0; Point & point : points) {
        point.value[normal] = isUpper(side) ? scene.size().value[normal] : 0;
        point.value[1 - normal] = 0.5 * half++ * scene.cellSize.value;
    }
    if (scene.sides[normal == 0 ? bottomSide : leftSide].type == SideType::periodic) points.back() = points.front();
    return points;
}

/// A side's formulas, worked out.
struct SideSamples {
    std::vector<Velocity> velocities;
    std::vector<Pascals> pressures;
    double scale = 1;  ///< the size of its scale, if that is constant

    SideSamples() = default;
    SideSamples(const Scene& scene, Side side) {
        const SideCondition& condition = scene.sides[side];
        if (condition.scale) {
            if (Evaluator factor(*condition.scale); factor.isConstant()) scale = std::abs(factor(Seconds{0}));
        }
        if (condition.pressure) {
            Evaluator pressure(*condition.pressure);
            for (const Point& point : pointsAlong(scene, side)) pressures.push_back({pressure(point)});
        }
        if (!condition.velocity) return;
        const int normal = normalAxis(side);
        Evaluator ux((*condition.velocity)[0]);
        Evaluator uy((*condition.velocity)[1]);
        for (const Point& point : pointsAlong(scene, side)) {
            const Velocity& u = velocities.emplace_back(Velocity{{ux(point), uy(point)}});
            if (condition.type == SideType::wall && std::abs(u.value[normal]) > 1e-9 * scene.referenceSpeed.value) {
                throw InputError(
                    R"({} points through the wall, which can only slide. Make its {} part 0, or use "inlet".)",
                    (*condition.velocity)[normal].origin, normal == 0 ? 'x' : 'y');
            }
        }
    }

    [[nodiscard]] MetresPerSecond topOfProfile() const {
        double top = 0;
        for (const Velocity& velocity : velocities) top = std::max(top, glm::length(velocity.value));
        return {top};
    }
};

MetresPerSecond surfaceSpeedOf(const Body& body) {
    const auto* circle = std::get_if<Circle>(&body.shape);
    return {glm::length(body.velocity.value) +
            (circle != nullptr ? std::abs(body.spin.value) * circle->radius.value : 0)};
}

/// Midway between the pressure sides' extremes, so that pressures near 100,000 Pa do as well as ones near 0.
Pascals chooseDatum(const Scene& scene, const PerSide<SideSamples>& samples) {
    std::vector<Pascals> all;
    for (const Side side : allSides) {
        const SideCondition& condition = scene.sides[side];
        if (condition.type == SideType::outlet || (condition.pressure && condition.scale)) return {};
        all.insert(all.end(), samples[side].pressures.begin(), samples[side].pressures.end());
    }
    return {all.empty() ? 0 : std::midpoint(std::ranges::min(all).value, std::ranges::max(all).value)};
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
        const SideSamples& sampled = samples[side];
        demands.topSpeed = std::max(demands.topSpeed, {sampled.scale * sampled.topOfProfile().value});
        for (const Pascals pressure : sampled.pressures) {
            demands.sidePressure =
                std::max(demands.sidePressure, {sampled.scale * std::abs(pressure.value - datum.value)});
        }
        if (scene.sides[side].type != SideType::inlet) continue;
        demands.inletSpeed = std::max(demands.inletSpeed, sampled.topOfProfile());
        double flow = 0;
        for (const Velocity& velocity : sampled.velocities) flow += velocity.value[normalAxis(side)];
        flow = std::abs(flow) * sampled.scale * scene.cellSize.value / 2;
        const Passage passage = measurePassage(scene, normalAxis(side));
        demands.throatSpeed = std::max(demands.throatSpeed, {flow / passage.narrowest.value});
        demands.inletLoad.viscous += flow * passage.resistance;
    }
    // A jet contracts and then loses its speed, which together cost about twice its dynamic pressure.
    demands.inletLoad.inertial = std::pow(demands.throatSpeed.value, 2);
    return demands;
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

Plan makePlan(const Scene& scene) {
    PerSide<SideSamples> samples;
    for (const Side side : allSides) samples[side] = {scene, side};

    Plan plan{.grid = scene.grid, .method = scene.method, .datum = chooseDatum(scene, samples)};
    const Demands demands = demandsOf(scene, samples, plan.datum);
    plan.referenceSpeed = scene.latticeSpeed.value_or(chooseLatticeSpeed(scene, demands));
    plan.scale = {
        scene.cellSize, {plan.referenceSpeed * scene.cellSize.value / scene.referenceSpeed.value}, scene.density};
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
        planned.rule = ruleFor(scene.sides[side]);
        planned.scale = scene.sides[side].scale;
        for (const Velocity& velocity : samples[side].velocities)
            planned.velocity.push_back(plan.scale.toLattice(velocity));
        for (const Pascals pressure : samples[side].pressures) {
            planned.excess.push_back(plan.scale.toExcessDensity({pressure.value - plan.datum.value}));
        }
        plan.isDragged =
            plan.isDragged || std::ranges::any_of(planned.velocity, [&](glm::dvec2 u) {
                return std::abs(u[1 - normalAxis(side)]) > std::abs(u[normalAxis(side)]) + 0.1 * plan.topSpeed;
            });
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
