#include "lesson/control.hpp"

#include <glm/geometric.hpp>

#include "scene/airfoil.hpp"
#include "scene/shapes.hpp"
#include "setup/reynolds_range.hpp"

namespace flumen {
namespace {

/// The bodies that a control names, or none unless all are there.
template <class Bodies>
auto namedBy(const Control& control, Bodies& bodies) {
    std::vector<decltype(bodies.data())> found;
    for (const std::string& name : control.bodies) {
        const auto body = std::ranges::find(bodies, name, &Body::name);
        if (body == bodies.end()) return decltype(found)();
        found.push_back(&*body);
    }
    return found;
}

/// The spin at which a circle's surface has the reference speed.
double unitSpinOf(const Body& body, const Scene& scene) {
    return scene.referenceSpeed.value / spinRadiusOf(body.shape).value;
}

double gapBetween(const Body& upper, const Body& lower) {
    return boundsOf(upper.shape).min.value.y - boundsOf(lower.shape).max.value.y;
}

std::optional<double> settingOfBodies(const Control& control, const Scene& scene, const std::vector<Body>& all) {
    const auto bodies = namedBy(control, all);
    if (bodies.empty()) return std::nullopt;
    if (control.kind == ControlKind::spin) return -bodies[0]->spin.value.z / unitSpinOf(*bodies[0], scene);
    if (control.kind == ControlKind::angle) return angleOf(std::get<Airfoil>(bodies[0]->shape));
    return gapBetween(*bodies[0], *bodies[1]);
}

std::vector<Body> withBodiesTurned(const Control& control, double value, const Scene& scene, std::vector<Body> all) {
    const auto bodies = namedBy(control, all);
    if (bodies.empty()) return all;
    Body& first = *bodies[0];
    if (control.kind == ControlKind::spin) {
        first.spin = {{0, 0, -value * unitSpinOf(first, scene)}};
    } else if (control.kind == ControlKind::angle) {
        const auto& airfoil = std::get<Airfoil>(first.shape);
        first.shape = airfoilAt(airfoil.digits, centreOf(airfoil), chordOf(airfoil), value);
    } else {
        const glm::dvec3 shift(0, (value - gapBetween(first, *bodies[1])) / 2, 0);
        first.shape = movedBy(first.shape, {shift});
        bodies[1]->shape = movedBy(bodies[1]->shape, {-shift});
    }
    return all;
}

void turnTeam(ControlKind kind, double value, const Scene& scene, Team& team) {
    if (kind == ControlKind::haloDepth) {
        team.haloDepth = static_cast<int>(value);
    } else if (kind == ControlKind::buffers) {
        team.layout = value == 0 ? BufferLayout::perDevice : BufferLayout::subBuffers;
        team.halosThroughHost = value == 0 && scene.lesson->team.value().halosThroughHost;
    } else if (team.members.size() > 1) {
        for (Member& member : team.members) member.share = (1 - value) / static_cast<double>(team.members.size() - 1);
        team.members.front().share = value;
    }
}

}  // namespace

Control controlOf(const Scene& scene, const Scale& scale) {
    if (scene.lesson) return scene.lesson->control;
    const auto [lowest, highest] = reynoldsRangeOf(scene, scale);
    return {.lowest = lowest, .highest = highest};
}

std::optional<double> settingOf(const Control& control, const Scene& scene, const Choices& choices) {
    switch (control.kind) {
        case ControlKind::reynolds:
            return scene.reynolds() * (scene.viscosity.value / choices.draft.viscosity.value);
        case ControlKind::viscosity:
            return choices.draft.viscosity.value;
        case ControlKind::acceleration:
            return glm::length(choices.draft.acceleration.value);
        case ControlKind::share:
            return choices.team.members.front().share;
        case ControlKind::haloDepth:
            return choices.team.haloDepth;
        case ControlKind::buffers:
            return choices.team.layout == BufferLayout::subBuffers ? 1 : 0;
        case ControlKind::cells:
            return choices.treatment.cellsAlongX;
        default:
            return settingOfBodies(control, scene, *choices.draft.bodies);
    }
}

double nearestSetting(const Control& control, double value) {
    value = std::clamp(value, control.lowest, control.highest);
    // Each size of grid has kernels of its own to build.
    if (control.kind == ControlKind::cells && !control.stops.empty())
        return std::ranges::min(control.stops, {}, [value](double stop) { return std::abs(std::log(stop / value)); });
    return control.kind > ControlKind::share ? std::round(value) : value;
}

void turn(const Control& control, double value, const Scene& scene, Choices& choices) {
    value = nearestSetting(control, value);
    if (control.kind == ControlKind::reynolds) {
        choices.draft.viscosity = scene.viscosityAt(value);
    } else if (control.kind == ControlKind::viscosity) {
        choices.draft.viscosity = {value};
    } else if (control.kind == ControlKind::acceleration) {
        choices.draft.acceleration = {value * glm::normalize(scene.acceleration.value)};
    } else if (control.kind == ControlKind::cells) {
        const int unit = scene.grid.nx / scene.grid.divisor();
        choices.treatment.cellsAlongX = std::max(roundUp(static_cast<int>(value), unit), 4 * unit);
    } else if (control.isOfComputing()) {
        turnTeam(control.kind, value, scene, choices.team);
    } else {
        choices.draft.bodies =
            std::make_shared<const std::vector<Body>>(withBodiesTurned(control, value, scene, *choices.draft.bodies));
    }
}

bool isRedrawn(const Scene& scene, const Draft& draft) {
    const Control& control = scene.lesson->control;
    const std::optional<double> setting = settingOfBodies(control, scene, *draft.bodies);
    if (!setting) return *draft.bodies != scene.bodies;
    const auto isNear = [&](Point one, Point other) {
        return glm::distance(one.value, other.value) < 1e-3 * scene.cellSize.value;
    };
    return !std::ranges::equal(*draft.bodies, withBodiesTurned(control, *setting, scene, scene.bodies),
                               [&](const Body& now, const Body& expected) {
                                   if (std::ranges::count(control.bodies, now.name) == 0) return now == expected;
                                   const Box bounds = boundsOf(expected.shape);
                                   return isNear(boundsOf(now.shape).min, bounds.min) &&
                                          isNear(boundsOf(now.shape).max, bounds.max);
                               });
}

Team teamFor(const LessonTeam& wanted, const Team& users) {
    Team team{.members = {},
              .haloDepth = wanted.haloDepth,
              .stepsPerPass = wanted.stepsPerPass,
              .halosThroughHost = wanted.halosThroughHost};
    for (const Member& member : users.members) {
        if (team.members.size() < wanted.shares.size() &&
            std::ranges::count(team.members, member.device, &Member::device) == 0)
            team.members.push_back({member.id, member.device});
    }
    const bool isSimulated = team.members.size() < wanted.shares.size();
    const int freeId = std::ranges::max(users.members, {}, &Member::id).id + 1;
    team.members.resize(wanted.shares.size(), {freeId, team.members.front().device});
    for (std::size_t i = 0; i < team.members.size(); ++i) {
        team.members[i].share = wanted.shares[i];
        team.members[i].throttle = isSimulated ? wanted.throttles[i] : 1;
    }
    return team;
}

}  // namespace flumen
