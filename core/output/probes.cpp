#include "output/probes.hpp"

#include <glm/common.hpp>

#include "output/interpolation.hpp"
#include "output/side_strip.hpp"

namespace flumen {
namespace {

/// The cells around `point`. Across a periodic side they come from the far end, and beyond any other they are solid.
FlowField surroundings(Solver& solver, glm::dvec2 point) {
    const Plan& plan = solver.plan();
    const glm::ivec2 cell = glm::floor(point);
    const CellRect rect = CellRect{{cell.x, cell.x + 1}, {cell.y, cell.y + 1}}.grown(interpolationReach);
    const auto shifts = [&](int axis, int period) {
        return plan.isPeriodic(axis) ? std::vector{-period, 0, period} : std::vector{0};
    };
    FlowField flow(rect);
    for (const int dx : shifts(0, plan.grid.nx)) {
        for (const int dy : shifts(1, plan.grid.ny)) {
            const CellRect inside = CellRect{rect.x.shifted(dx), rect.y.shifted(dy)}.within(plan.grid.rect());
            if (inside.empty()) continue;
            const FlowField part = solver.readFlow(inside);
            for (int x = inside.x.first; x < inside.x.end; ++x) {
                for (int y = inside.y.first; y < inside.y.end; ++y) flow.at(x - dx, y - dy) = part.at(x, y);
            }
        }
    }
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
        for (int i = 0; i < strip.length(); ++i) {
            if (!strip.at(i).isFluid()) continue;
            const CellFlow& behind = strip.at(i, 1).isFluid() ? strip.at(i, 1) : strip.at(i);
            sum += 1.5 * strip.at(i).excess - 0.5 * behind.excess;
            ++count;
        }
    }
    return count > 0 ? sum / count : meanExcess;
}

std::optional<ProbeReading> readProbe(Solver& solver, Point at, double gauge) {
    const Plan& plan = solver.plan();
    const glm::dvec2 point = plan.scale.toLattice(at);
    const auto value = interpolate(surroundings(solver, point), point);
    if (!value) return std::nullopt;
    return ProbeReading{plan.scale.velocity({value->x, value->y}),
                        {plan.datum.value + plan.scale.pressure(value->z - gauge).value}};
}

}  // namespace flumen
