#include "output/probes.hpp"

#include <glm/common.hpp>

#include "output/interpolation.hpp"

namespace flumen {
namespace {

/// The mean excess density on the outlets, extrapolated to their faces. There is none if no fluid reaches one.
std::optional<double> outletExcess(Solver& solver) {
    double sum = 0;
    int count = 0;
    for (const Side side : allSides) {
        if (solver.plan().sides[side].rule != SideRule::outlet) continue;
        CellRect rect = solver.plan().grid.rect();
        Range& across = normalAxis(side) == 0 ? rect.x : rect.y;
        const Range along = normalAxis(side) == 0 ? rect.y : rect.x;
        across = isUpper(side) ? Range{across.end - 2, across.end} : Range{0, 2};
        const FlowField flow = solver.readFlow(rect);
        const auto at = [&](int depth, int i) {
            const int index = isUpper(side) ? across.end - 1 - depth : depth;
            return normalAxis(side) == 0 ? flow.at(index, i) : flow.at(i, index);
        };
        for (int i = along.first; i < along.end; ++i) {
            if (!at(0, i).isFluid()) continue;
            sum += at(1, i).isFluid() ? 1.5 * at(0, i).excess - 0.5 * at(1, i).excess : at(0, i).excess;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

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

std::vector<std::optional<ProbeReading>> readProbes(Solver& solver, double meanExcess) {
    if (solver.scene().probes.empty()) return {};
    const Scale& scale = solver.plan().scale;
    const double gauge = outletExcess(solver).value_or(meanExcess);
    std::vector<std::optional<ProbeReading>> readings;
    for (const Probe& probe : solver.scene().probes) {
        const glm::dvec2 point = scale.toLattice(probe.at);
        std::optional<ProbeReading>& reading = readings.emplace_back();
        if (const auto value = interpolate(surroundings(solver, point), point)) {
            reading = {scale.velocity({value->x, value->y}), scale.pressure(value->z - gauge)};
        }
    }
    return readings;
}

}  // namespace flumen
