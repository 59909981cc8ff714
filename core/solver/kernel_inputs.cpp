#include "solver/kernel_inputs.hpp"

#include <cmath>

#include "lattice/velocity_set.hpp"
#include "setup/rates.hpp"
#include "solver/tiling.hpp"

namespace flumen {

namespace {

int rowLengthOf(const Grid& grid, Side side) {
    return kernel::axisAlongLines(side) == 1 ? layoutOf(grid).rowPitch : grid.nz;
}

/// Where each side's values lie in the table, and the table's length.
std::pair<PerSide<kernel::ProfileShape>, int> profileShapes(const Plan& plan) {
    PerSide<kernel::ProfileShape> shapes{};
    int length = 0;
    for (const Side side : allSides) {
        const SideProfile& profile = plan.sides[side].profile;
        if (profile.values().empty()) continue;
        const int lineLength = kernel::PROFILE_ROWS * rowLengthOf(plan.grid, side);
        shapes[side] = {length, profile.isUniform() ? 0 : lineLength};
        length += lineLength * (profile.isUniform() ? 1 : plan.grid.size()[kernel::axisAcrossLines(side)]);
    }
    constexpr int longestVector = 16;  // the last may start in the last cell
    return {shapes, length + longestVector};
}

}  // namespace

kernel::Constants constantsOf(const Plan& plan) {
    const Rates rates = ratesOf(plan);
    const double time = 1 / rates.shear;
    const double eddyFactor = 4.5 * std::pow(plan.method.smagorinsky, 2);
    // Density from 0.5 to 2 is healthy, and so is what a thick fluid needs where a sliding wall meets a still one.
    const double cornerPressure = std::min(10 * plan.viscosity * plan.topSpeed, 3.0);
    const auto narrowed = [](double value) { return static_cast<float>(std::min<double>(value, FLT_MAX)); };
    const VelocitySet& set = VelocitySet::of(plan.grid);
    const double restWeight = set.weight(set.rest());
    kernel::Constants constants{.nx = plan.grid.nx,
                                .ny = plan.grid.ny,
                                .nz = plan.grid.nz,
                                .shearRate = narrowed(rates.shear),
                                .bulkRate = narrowed(rates.bulk),
                                .oddRate = narrowed(rates.odd),
                                .evenRate = narrowed(rates.even),
                                .shearRate36th = narrowed(rates.shear / 36),
                                .eddyFactor = narrowed(eddyFactor),
                                .strongestStressSquared = narrowed(std::pow(time * (time - 0.5) / eddyFactor, 2)),
                                .speedLimitSquared = narrowed(std::pow(plan.speedLimit(), 2)),
                                .healthyMiddle = narrowed(0.225 * restWeight),
                                .healthyReach = narrowed((0.765 + 2.25 * cornerPressure) * restWeight),
                                .force = {narrowed(plan.force.x), narrowed(plan.force.y), narrowed(plan.force.z)},
                                .outletPull = narrowed(plan.outletPull),
                                .outletConvergence = narrowed(plan.outletConvergence()),
                                .inletSpeed = narrowed(plan.inletSpeed)};
    std::ranges::copy(profileShapes(plan).first, constants.profiles);
    return constants;
}

std::vector<float> profileTable(const Plan& plan) {
    const VelocitySet& set = VelocitySet::of(plan.grid);
    const auto shapes = profileShapes(plan);
    std::vector<float> table(shapes.second);
    for (const Side side : allSides) {
        const SideProfile& profile = plan.sides[side].profile;
        if (profile.values().empty()) continue;
        const kernel::ProfileShape& shape = shapes.first[side];
        const int along = kernel::axisAlongLines(side);
        const int across = kernel::axisAcrossLines(side);
        CellBox cells = plan.grid.box().with(normalAxis(side), {0, 1});
        if (profile.isUniform()) cells[across] = {0, 1};
        for (int q = 0; q < set.size(); ++q) {
            if (set.velocity(q)[normalAxis(side)] != kernel::inwardSign(side)) continue;
            cells.forEach([&](glm::ivec3 cell) {
                const glm::vec3 value = profile.at(centreOf(cell) - 0.5 * glm::dvec3(set.velocity(q)));
                for (const int axis : allAxes) {
                    const int row = kernel::profileRowIn(set.dimensions(), side, q, axis);
                    table[shape.start + cell[across] * shape.lineStride + row * rowLengthOf(plan.grid, side) +
                          cell[along]] = value[axis];
                }
            });
        }
    }
    return table;
}

}  // namespace flumen
