#include "output/probes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "output/interpolation.hpp"
#include "output/side_strip.hpp"

namespace flumen {
namespace {

CellBox cellsAround(Point at, const Plan& plan) {
    return CellBox::of(glm::floor(plan.scale.toLattice(at))).grown(interpolationReach, plan.grid.dimensions());
}

/// The cells of `box`. Across a periodic side they come from the far end, and beyond any other they are solid.
FlowField surroundings(Solver& solver, const CellBox& box) {
    const Plan& plan = solver.plan();
    CellBox turns = CellBox::of({});
    for (int axis = 0; axis < plan.grid.dimensions(); ++axis)
        turns[axis] = turns[axis].grown(plan.isPeriodic(axis) ? 1 : 0);
    FlowField flow(box);
    turns.forEach([&](glm::ivec3 turn) {
        const glm::ivec3 shift = turn * plan.grid.size();
        const CellBox inside = box.shifted(shift).within(plan.grid.box());
        if (inside.empty()) return;
        const FlowField part = solver.readFlow(inside);
        inside.forEach([&](glm::ivec3 cell) { flow.at(cell - shift) = part.at(cell); });
    });
    return flow;
}

}  // namespace

double gaugeExcess(Solver& solver, double meanExcess) {
    if (solver.plan().has(SideRule::pressure)) return 0;
    double sum = 0;
    int count = 0;
    for (const Side side : allSides) {
        if (solver.plan().sides[side].rule != SideRule::outlet) continue;
        const SideStrip strip(solver, side);
        strip.cells().forEach([&](glm::ivec3 cell) {
            if (!strip.at(cell).isFluid()) return;
            const CellFlow& behind = strip.behind(cell).isFluid() ? strip.behind(cell) : strip.at(cell);
            sum += 1.5 * strip.at(cell).excess - 0.5 * behind.excess;
            ++count;
        });
    }
    return count > 0 ? sum / count : meanExcess;
}

std::optional<ProbeReading> readProbe(Solver& solver, Point at, double gauge) {
    return readProbes(solver, {&at, 1}, gauge).front();
}

std::vector<std::optional<ProbeReading>> readProbes(Solver& solver, std::span<const Point> points, double gauge) {
    constexpr std::size_t cellsWorthACall = 8192;
    const Plan& plan = solver.plan();
    std::vector<std::optional<ProbeReading>> readings;
    while (!points.empty()) {
        CellBox box;
        std::size_t count = 0;
        for (; count < points.size(); ++count) {
            const CellBox wider = box.joined(cellsAround(points[count], plan));
            if (wider.count() > cellsWorthACall) break;
            box = wider;
        }
        const FlowField flow = surroundings(solver, box);
        for (const Point& at : points.first(count)) {
            const auto value = interpolate(flow, plan.scale.toLattice(at));
            readings.emplace_back();
            if (value) {
                readings.back() = {plan.scale.velocity(glm::dvec3(*value)),
                                   {plan.datum.value + plan.scale.pressure(value->w - gauge).value}};
            }
        }
        points = points.subspan(count);
    }
    return readings;
}

ProfileReading readProfile(Solver& solver, const ProfileLine& line, double gauge) {
    constexpr int intervals = 96;
    ProfileReading profile{line};
    for (int i = 0; i <= intervals; ++i)
        profile.points.push_back({glm::mix(line.from.value, line.to.value, 1.0 * i / intervals)});
    profile.values = readProbes(solver, profile.points, gauge);
    return profile;
}

Curve ProfileReading::curveOf(int part) const {
    Curve curve;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const std::optional<ProbeReading>& reading = values[i])
            curve.emplace_back(glm::distance(points[i].value, line.from.value),
                               glm::dvec4(reading->velocity.value, reading->pressure.value)[part]);
    }
    return curve;
}

}  // namespace flumen
