#include "output/forces.hpp"

#include <set>

#include "output/oscillation.hpp"
#include "output/resolution.hpp"

namespace flumen {
namespace {

LatticeLoad loadOn(const Surface& surface, const LatticeLoad& sum, double gauge) {
    return sum + surface.ofSliding - gauge * surface.perExcess;
}

Coefficients coefficientsOf(const LatticeLoad& load, const Solver& solver) {
    const double length = solver.plan().scale.toLattice(solver.scene().referenceLength);
    const double unit = 0.5 * solver.plan().referenceSpeed * solver.plan().referenceSpeed * length;
    return {load.x / unit, load.y / unit, load.z / (unit * length)};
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

std::vector<BodyReading> readBodies(Solver& solver, double gauge) {
    const std::vector<Body>& bodies = solver.scene().bodies;
    if (bodies.empty()) return {};
    const std::vector<Surface> surfaces = surfacesOf(solver.geometry());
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
        const LatticeLoad load = loadOn(surfaces[i], sums[i], gauge);
        reading.force = solver.plan().scale.force({load.x, load.y});
        reading.torque = solver.plan().scale.torque(load.z);
        reading.coefficients = coefficientsOf(load, solver);
        reading.shedding = sheddingOf(coefficientHistory(solver, i, surfaces[i], gauge), solver);
        const CellRect inside = surfaces[i].cells.grown(-1);
        reading.gridNeeded = gridToResolve(std::max({inside.x.size(), inside.y.size(), 1}), solver.plan());
    }
    return readings;
}

}  // namespace flumen
