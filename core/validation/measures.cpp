#include "validation/measures.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "output/wall_shear.hpp"

namespace flumen {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// The root mean square of the error, over that of the exact velocity.
double velocityErrorOf(Solver& solver, const VectorFormula& formulas) {
    const Scale& scale = solver.plan().scale;
    VectorEvaluator exactAt(formulas);
    double error = 0;
    double size = 0;
    for (const CellBox& band : solver.plan().grid.bands()) {
        const FlowField flow = solver.readFlow(band);
        band.forEach([&](glm::ivec3 cell) {
            if (!flow.at(cell).isFluid()) return;
            const glm::dvec3 exact = exactAt(scale.point(centreOf(cell)));
            const glm::dvec3 miss = scale.velocity(flow.at(cell).u).value - exact;
            error += glm::dot(miss, miss);
            size += glm::dot(exact, exact);
        });
    }
    return std::sqrt(error / size);
}

/// The fastest fall of the kinetic energy, by central differences.
Measured peakDissipationOf(const Curve& energies) {
    Measured measured;
    for (std::size_t i = 1; i + 1 < energies.size(); ++i) {
        const glm::dvec2 change = energies[i + 1] - energies[i - 1];
        measured.curve.emplace_back(energies[i].x, -change.y / change.x);
        measured.value = std::fmax(measured.value, measured.curve.back().y);
    }
    return measured;
}

/// The largest distance from the published values, over the reference speed.
Measured distanceFrom(const Profile& profile, Solver& solver) {
    const auto speedAt = [&](double place) {
        const glm::dvec3 size = solver.scene().size().value;
        Point point{{place, place, size.z / 2}};
        point.value[profile.component] = profile.at.value;
        if (glm::clamp(point.value, glm::dvec3(0), size) != point.value) return missing;
        const std::optional<ProbeReading> reading = readProbe(solver, point, 0);
        return reading ? reading->velocity.value[profile.component] : missing;
    };
    Measured measured{0};
    for (std::size_t i = 0; i < profile.places.size(); ++i) {
        const double distance =
            std::abs(speedAt(profile.places[i]) - profile.values[i]) / solver.scene().referenceSpeed.value;
        if (std::isnan(distance) || distance > measured.value) measured.value = distance;
    }
    constexpr int points = 128;
    for (int i = 0; i < points; ++i) {
        const double place = (i + 0.5) / points * solver.scene().size().value[1 - profile.component];
        measured.curve.emplace_back(place, speedAt(place));
    }
    return measured;
}

Measured turnOfShear(Solver& solver, Side wall, double sign) {
    Curve shear = wallShearOf(solver, wall);
    return {lastTurnTo(sign, shear).value_or(missing), std::move(shear)};
}

Curve historyOf(Solver& solver, double Coefficients::*part) {
    Curve curve;
    const std::vector<Coefficients> history = coefficientHistory(solver, 0, solver.surfaces().front(), 0);
    for (std::size_t i = 0; i < history.size(); ++i) {
        curve.emplace_back(solver.plan().scale.time(static_cast<double>(solver.loadHistory()[i].step)).value,
                           history[i].*part);
    }
    return curve;
}

Measured ofBody(Measure what, const BodyReading& body, Solver& solver) {
    if (what == Measure::drag) return {body.coefficients.drag};
    if (what == Measure::lift) return {body.coefficients.lift};
    if (what == Measure::torque) return {body.torque.value.z};
    if (!body.shedding) return {};
    if (what == Measure::peakDrag) return {body.shedding->peakDrag, historyOf(solver, &Coefficients::drag)};
    if (what == Measure::peakLift) return {body.shedding->peakLift, historyOf(solver, &Coefficients::lift)};
    return {body.shedding->strouhal};
}

}  // namespace

Measured measure(const Check& check, Solver& solver, const Report& report, const Curve& energies) {
    const Observation& seen = report.seen;
    switch (check.measure) {
        case Measure::pressureDrop: {
            const auto pressureAt = [&](std::size_t i) {
                const std::optional<ProbeReading> reading = i < seen.probes.size() ? seen.probes[i] : std::nullopt;
                return reading ? reading->pressure.value : missing;
            };
            return {pressureAt(0) - pressureAt(1)};
        }
        case Measure::permeability:
            return {seen.bulk.permeability.value_or(SquareMetres{missing}).value};
        case Measure::peakDissipation:
            return peakDissipationOf(energies);
        case Measure::velocityError:
            return {velocityErrorOf(solver, check.exact)};
        case Measure::profile:
            return distanceFrom(check.profile, solver);
        case Measure::separation:
            return turnOfShear(solver, check.wall, -1);
        case Measure::reattachment:
            return turnOfShear(solver, check.wall, 1);
        default:
            return seen.bodies.empty() || !seen.bodies[0].isWetted ? Measured{}
                                                                   : ofBody(check.measure, seen.bodies[0], solver);
    }
}

}  // namespace flumen
