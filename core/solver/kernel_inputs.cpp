#include "solver/kernel_inputs.hpp"

#include <cmath>

#include "setup/rates.hpp"
#include "solver/tiling.hpp"

namespace flumen {

kernel::Constants constantsOf(const Plan& plan) {
    const Rates rates = ratesOf(plan);
    const double time = 1 / rates.shear;
    const double eddyFactor = 4.5 * std::pow(plan.method.smagorinsky, 2);
    // Density from 0.5 to 2 is healthy, and so is what a thick fluid needs where a sliding wall meets a still one.
    const double cornerPressure = std::min(10 * plan.viscosity * plan.topSpeed, 3.0);
    const auto narrowed = [](double value) { return static_cast<float>(std::min<double>(value, FLT_MAX)); };
    return {.nx = plan.grid.nx,
            .ny = plan.grid.ny,
            .profilePitch = pitchFor(std::max(plan.grid.nx, plan.grid.ny)),
            .shearRate = narrowed(rates.shear),
            .bulkRate = narrowed(rates.bulk),
            .oddRate = narrowed(rates.odd),
            .evenRate = narrowed(rates.even),
            .shearRate36th = narrowed(rates.shear / 36),
            .eddyFactor = narrowed(eddyFactor),
            .strongestStressSquared = narrowed(std::pow(time * (time - 0.5) / eddyFactor, 2)),
            .speedLimitSquared = narrowed(std::pow(plan.speedLimit(), 2)),
            .healthyReach = narrowed(0.34 + cornerPressure),
            .forceX = narrowed(plan.force.x),
            .forceY = narrowed(plan.force.y),
            .outletPull = narrowed(plan.outletPull),
            .outletConvergence = narrowed(plan.outletConvergence()),
            .inletSpeed = narrowed(plan.inletSpeed)};
}

std::vector<float> profileTable(const Plan& plan) {
    const std::size_t pitch = constantsOf(plan).profilePitch;
    std::vector<float> table(kernel::PROFILE_ROWS * pitch);
    for (const Side side : allSides) {
        std::vector<glm::dvec2> profile = plan.sides[side].velocity;
        for (const double excess : plan.sides[side].excess) profile.emplace_back(excess, 0);
        for (int q = 0; q < kernel::Q; ++q) {
            if (!kernel::entersThrough(side, q)) continue;
            const int slant = normalAxis(side) == 0 ? kernel::cy(q) : kernel::cx(q);
            for (std::size_t cell = 0; cell < profile.size() / 2; ++cell) {
                const glm::vec2 value = profile[2 * cell + 1 - slant];
                for (const int axis : {0, 1}) table[kernel::profileRow(side, q, axis) * pitch + cell] = value[axis];
            }
        }
    }
    return table;
}

}  // namespace flumen
