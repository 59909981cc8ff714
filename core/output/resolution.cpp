#include "output/resolution.hpp"

#include <cmath>

namespace flumen {

std::optional<Grid> gridToResolve(double cells, const Plan& plan) {
    constexpr double fewest = 10;
    const double needed = std::max(fewest, 2 * std::sqrt(plan.referenceSpeed * cells / plan.viscosity));
    if (cells > 0.999 * needed) return std::nullopt;
    const int divisor = plan.grid.divisor();
    const int most = 1'000'000'000 / (std::max({plan.grid.nx, plan.grid.ny, plan.grid.nz}) / divisor);
    return plan.grid.scaled(std::min<double>(std::ceil(divisor * needed / cells - 1e-6), most) / divisor);
}

}  // namespace flumen
