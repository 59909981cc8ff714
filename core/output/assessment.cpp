#include "output/assessment.hpp"

#include <cmath>

#include "output/resolution.hpp"
#include "output/side_strip.hpp"
#include "output/vector_text.hpp"
#include "setup/gaps.hpp"
#include "setup/outline.hpp"

namespace flumen {
namespace {

/// While the guard is idle, an inlet delivers exactly what is asked of the cells that are not covered.
double inflowPartOf(Solver& solver) {
    const Plan& plan = solver.plan();
    if (!plan.has(SideRule::inlet)) return 1;
    const kernel::StepValues now = SideHistory(plan).rows(solver.step(), 1).front();
    double asked = 0;
    double delivered = 0;
    bool isCovered = true;
    bool givesWay = false;
    for (const Side side : allSides) {
        if (plan.sides[side].rule != SideRule::inlet) continue;
        const SideStrip strip(solver, side);
        strip.cells().forEach([&](glm::ivec3 cell) {
            const CellFlow& flow = strip.at(cell);
            if (!flow.isFluid()) return;
            const double wanted = now.scales[side] * plan.sides[side].profile.at(centreOf(cell))[normalAxis(side)];
            asked += std::abs(wanted);
            delivered += std::copysign(1, wanted) * flow.u[normalAxis(side)];
            isCovered = false;
            givesWay = givesWay || std::abs(flow.excess) > now.inletAllowance;
        });
    }
    return isCovered ? 0 : givesWay && asked > 0 ? delivered / asked : 1;
}

double smallestFeatureOf(const Solver& solver) {
    const Plan& plan = solver.plan();
    Metres smallest = solver.scene().referenceLength;
    for (const Body& body : solver.scene().bodies) {
        if (!body.erases) smallest = std::min(smallest, thicknessOf(body.shape, plan.grid.dimensions()));
    }
    return std::min<double>(plan.scale.toLattice(smallest),
                            std::min({plan.grid.nx, plan.grid.ny, plan.grid.size()[plan.grid.dimensions() - 1]}));
}

std::vector<Caution> cautionsFor(const Assessment& found, const Solver& solver) {
    constexpr double highestMach = 0.4;  // in one place; errors go with its square
    const Plan& plan = solver.plan();
    std::vector<Caution> cautions;
    if (found.inflowPart < 0.1) {
        cautions.push_back(
            {"Channel blocked", "The fluid has no way out, so the inlet has stopped. Open a way to an outlet."});
    } else if (found.inflowPart < 0.99) {
        cautions.push_back(
            {"Inflow held back",
             fmt::format("The inlet delivers {:.0f}% of its flow, since all of it would take more pressure than the "
                         "lattice holds. Widen the way, or lower reference.lattice_speed.",
                         100 * found.inflowPart)});
    }
    if (found.brakedPart > 0) {
        cautions.push_back(
            {"Speed limited", fmt::format("{:.2g}% of the fluid is braked, to keep it under the lattice's speed of "
                                          "sound. Raise reference.speed, or lower reference.lattice_speed.",
                                          100 * found.brakedPart)});
    } else if (found.peakMach > highestMach) {
        cautions.push_back({"High Mach number", fmt::format("The fastest fluid is at Mach {:.2f}, and is compressed. "
                                                            "Raise reference.speed, or lower reference.lattice_speed.",
                                                            found.peakMach)});
    }
    if (found.eddyPart > 0) {
        cautions.push_back(
            {"Eddy viscosity on",
             fmt::format(
                 "In {:.2g}% of the fluid, Smagorinsky's viscosity stands in for eddies that are smaller than a cell.",
                 100 * found.eddyPart)});
    }
    if (const auto grid = gridToResolve(plan.scale.toLattice(solver.scene().referenceLength), plan)) {
        cautions.push_back(
            {"Under-resolved", fmt::format("The cells are too large for this flow. {} would do.", grid->text())});
    }
    if (!found.narrowGaps.empty()) {
        cautions.push_back(
            {"Gap too narrow",
             fmt::format("The gap at {} m is under {} cells wide, too "
                         "narrow to trust. Widen it, or use more cells.",
                         vectorText(found.narrowGaps.front().value, plan.grid.dimensions(), 4), narrowestTrustedGap)});
    }
    if (found.relaxationTime > 2 && plan.method.collision != Collision::automatic &&
        plan.method.collision != Collision::trt) {
        cautions.push_back({"Walls slip", fmt::format("At a relaxation time of {:.3g} this collision lets walls slip. "
                                                      "Use the default, or lower reference.lattice_speed.",
                                                      found.relaxationTime)});
    }
    return cautions;
}

}  // namespace

Assessment assess(Solver& solver, const Survey& survey) {
    const Plan& plan = solver.plan();
    const double fluidCells = static_cast<double>(std::max<std::int64_t>(survey.fluidCells, 1));
    Assessment found{.mach = plan.referenceSpeed / soundSpeed,
                     .peakMach = survey.topSpeed / soundSpeed,
                     .relaxationTime = relaxationTimeFor(plan.viscosity),
                     .smallestFeature = smallestFeatureOf(solver),
                     .eddyPart = static_cast<double>(survey.eddyCells) / fluidCells,
                     .brakedPart = static_cast<double>(survey.brakedCells) / fluidCells,
                     .inflowPart = inflowPartOf(solver)};
    found.reynolds =
        found.inflowPart * plan.referenceSpeed * plan.scale.toLattice(solver.scene().referenceLength) / plan.viscosity;
    for (const glm::ivec3 cell : solver.narrowGaps()) {
        found.narrowGaps.push_back(plan.scale.point(centreOf(cell)));
    }
    found.cautions = cautionsFor(found, solver);
    return found;
}

}  // namespace flumen
