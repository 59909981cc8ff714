#include "validation/measures.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "output/side_strip.hpp"

namespace flumen {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

template <class Visit>
void forEachFluidCell(Solver& solver, Visit visit) {
    const Scale& scale = solver.plan().scale;
    for (const CellRect& band : solver.plan().grid.bands()) {
        const FlowField flow = solver.readFlow(band);
        for (int x = band.x.first; x < band.x.end; ++x) {
            for (int y = band.y.first; y < band.y.end; ++y) {
                const CellFlow& cell = flow.at(x, y);
                if (cell.isFluid()) visit(scale.point({x + 0.5, y + 0.5}), scale.velocity({cell.ux, cell.uy}).value);
            }
        }
    }
}

/// Darcy's law, with the speed averaged over solid and fluid alike.
double permeabilityOf(Solver& solver) {
    const Scene& scene = solver.scene();
    const glm::dvec2 push = scene.acceleration.value;
    double sum = 0;
    forEachFluidCell(solver, [&](Point /*centre*/, glm::dvec2 u) { sum += glm::dot(u, push); });
    return scene.viscosity.value * sum / static_cast<double>(scene.grid.cells()) / glm::dot(push, push);
}

/// The root mean square of the error, over that of the exact velocity.
double velocityErrorOf(Solver& solver, const VectorFormula& formulas) {
    Evaluator ux(formulas[0]);
    Evaluator uy(formulas[1]);
    double error = 0;
    double size = 0;
    forEachFluidCell(solver, [&](Point centre, glm::dvec2 u) {
        const glm::dvec2 exact{ux(centre), uy(centre)};
        error += glm::dot(u - exact, u - exact);
        size += glm::dot(exact, exact);
    });
    return std::sqrt(error / size);
}

/// The largest distance from the published values, over the reference speed.
Measured distanceFrom(const Profile& profile, Solver& solver) {
    const auto speedAt = [&](double place) {
        Point point{{place, place}};
        point.value[profile.component] = profile.at.value;
        const glm::dvec2 size = solver.scene().size().value;
        if (glm::clamp(point.value, glm::dvec2(0), size) != point.value) return missing;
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

/// The last place along a wall at which its shear rate takes on this sign.
Measured turnOfShear(Solver& solver, Side wall, double sign) {
    const Scale& scale = solver.plan().scale;
    const SideStrip strip(solver, wall);
    Measured measured;
    for (int x = 0; x < strip.length(); ++x) {
        // The slope at the wall of the parabola through it and the first two cells.
        const glm::dvec2 now{(x + 0.5) * scale.cell.value,
                             (9.0 * strip.at(x).ux - strip.at(x, 1).ux) / 3 / scale.step.value};
        if (x > 0 && sign * measured.curve.back().y < 0 && sign * now.y >= 0) {
            measured.value = now.x - scale.cell.value * now.y / (now.y - measured.curve.back().y);
        }
        measured.curve.push_back(now);
    }
    return measured;
}

Curve historyOf(const Solver& solver, double Coefficients::*part) {
    Curve curve;
    const std::vector<Coefficients> history = coefficientHistory(solver, 0, surfacesOf(solver.geometry()).front(), 0);
    for (std::size_t i = 0; i < history.size(); ++i) {
        curve.emplace_back(solver.plan().scale.time(static_cast<double>(solver.loadHistory()[i].step)).value,
                           history[i].*part);
    }
    return curve;
}

Measured ofBody(Measure what, const BodyReading& body, const Solver& solver) {
    if (what == Measure::drag) return {body.coefficients.drag};
    if (what == Measure::lift) return {body.coefficients.lift};
    if (what == Measure::torque) return {body.torque.value};
    if (!body.shedding) return {};
    if (what == Measure::peakDrag) return {body.shedding->peakDrag, historyOf(solver, &Coefficients::drag)};
    if (what == Measure::peakLift) return {body.shedding->peakLift, historyOf(solver, &Coefficients::lift)};
    return {body.shedding->strouhal};
}

}  // namespace

Measured measure(const Check& check, Solver& solver, const Report& report) {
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
            return {permeabilityOf(solver)};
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
