#include "output/forces.hpp"

#include <set>

#include "output/oscillation.hpp"
#include "output/resolution.hpp"
#include "output/vector_text.hpp"
#include "scene/shapes.hpp"

namespace flumen {
namespace {

LatticeLoad loadOn(const Surface& surface, const LatticeLoad& sum, double gauge) {
    return sum + surface.ofSliding + surface.perExcess * -gauge;
}

Coefficients coefficientsOf(const LatticeLoad& load, const Solver& solver) {
    const double length = solver.plan().scale.toLattice(solver.scene().referenceLength);
    const std::optional<SquareMetres> given = solver.scene().referenceArea;
    const double area =
        given ? solver.plan().scale.toLattice(*given) : std::pow(length, solver.plan().grid.dimensions() - 1);
    const double unit = 0.5 * solver.plan().referenceSpeed * solver.plan().referenceSpeed * area;
    return {load.force.x / unit, load.force.y / unit, load.force.z / unit, load.torque.z / (unit * length)};
}

/// A body's greatest extent, but for one from side to side of a 3D box, along which the flow hardly changes.
int cellsAcross(const Surface& surface, const Grid& grid) {
    int greatest = 1;
    for (int axis = 0; axis < grid.dimensions(); ++axis) {
        const int extent = surface.cells[axis].size();
        if (grid.dimensions() == 2 || extent < grid.size()[axis]) greatest = std::max(greatest, extent - 2);
    }
    return surface.cells == grid.box() ? grid.nx : greatest;
}

std::optional<Shedding> sheddingOf(const std::vector<Coefficients>& history, const Solver& solver) {
    constexpr double leastLift = 0.01;  // what is left of the sound of the start stays under this
    std::vector<double> drag(history.size());
    std::vector<double> lift(history.size());
    std::ranges::transform(history, drag.begin(), &Coefficients::drag);
    std::ranges::transform(history, lift.begin(), &Coefficients::lift);
    const std::optional<Cycles> cycles = findCycles(lift, leastLift);
    // A period of a few samples may be an alias of a faster one.
    if (!cycles || cycles->period() < 5) return std::nullopt;
    const auto interval = static_cast<double>(solver.loadHistory()[1].step - solver.loadHistory()[0].step);
    const Seconds period = solver.plan().scale.time(cycles->period() * interval);
    return Shedding{solver.scene().referenceTime().value / period.value, meanOver(drag, *cycles),
                    peakOver(drag, *cycles), peakOver(lift, *cycles)};
}

}  // namespace

std::vector<Coefficients> coefficientHistory(const Solver& solver, std::size_t body, const Surface& surface,
                                             double gauge) {
    std::vector<Coefficients> history;
    for (const LoadSample& sample : solver.loadHistory()) {
        if (body >= sample.sums.size()) break;
        history.push_back(coefficientsOf(loadOn(surface, sample.sums[body], gauge), solver));
    }
    return history;
}

std::string loadText(const BodyReading& body, int dimensions, int digits) {
    const std::string force = vectorText(body.force.value, dimensions, digits);
    if (dimensions == 2) return fmt::format("force {} N/m, torque {:.{}g} N m/m", force, body.torque.value.z, digits);
    return fmt::format("force {} N, torque {} N m", force, vectorText(body.torque.value, dimensions, digits));
}

std::vector<BodyReading> readBodies(Solver& solver, double gauge) {
    const std::vector<Body>& bodies = solver.scene().bodies;
    if (bodies.empty()) return {};
    const std::vector<Surface>& surfaces = solver.surfaces();
    const std::vector<LatticeLoad> sums = solver.measureLoads();
    std::set<std::string_view> names;
    for (const Body& body : bodies) names.insert(body.name);

    std::vector<BodyReading> readings;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bodies[i].erases) continue;
        BodyReading& reading = readings.emplace_back(BodyReading{bodies[i].name, !surfaces[i].cells.empty()});
        if (reading.name.empty()) {
            reading.name = fmt::format("body {}", i + 1);
            while (names.contains(reading.name)) reading.name += '\'';
        }
        if (!reading.isWetted) continue;
        reading.index = i;
        reading.centre = centreOf(bodies[i].shape);
        const LatticeLoad load = loadOn(surfaces[i], sums[i], gauge);
        reading.force = solver.plan().scale.force(load.force);
        reading.torque = solver.plan().scale.torque(load.torque);
        reading.coefficients = coefficientsOf(load, solver);
        reading.shedding = sheddingOf(coefficientHistory(solver, i, surfaces[i], gauge), solver);
        reading.gridNeeded = gridToResolve(cellsAcross(surfaces[i], solver.plan().grid), solver.plan());
    }
    return readings;
}

}  // namespace flumen
