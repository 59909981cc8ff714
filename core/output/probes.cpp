#include "output/probes.hpp"

#include <glm/common.hpp>

#include "output/interpolation.hpp"
#include "output/side_strip.hpp"

namespace flumen {
namespace {

/// The cells around `point`. Across a periodic side they come from the far end, and beyond any other they are solid.
FlowField surroundings(Solver& solver, glm::dvec3 point) {
    const Plan& plan = solver.plan();
    const CellBox box = CellBox::of(glm::floor(point)).grown(interpolationReach, plan.grid.dimensions());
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
    const Plan& plan = solver.plan();
    const glm::dvec3 point = plan.scale.toLattice(at);
    const auto value = interpolate(surroundings(solver, point), point);
    if (!value) return std::nullopt;
    return ProbeReading{plan.scale.velocity(glm::dvec3(*value)),
                        {plan.datum.value + plan.scale.pressure(value->w - gauge).value}};
}

}  // namespace flumen
