#include "output/resolution.hpp"

#include <cmath>
#include <numeric>

namespace flumen {

std::optional<Grid> gridToResolve(double cells, const Plan& plan) {
    constexpr double fewest = 10;
    const double needed = std::max(fewest, 2 * std::sqrt(plan.referenceSpeed * cells / plan.viscosity));
    if (cells > 0.999 * needed) return std::nullopt;
    // Multiples of the smallest grid of this shape keep the cells square.
    const int multiples = std::gcd(plan.grid.nx, plan.grid.ny);
    const Grid smallest{plan.grid.nx / multiples, plan.grid.ny / multiples};
    const int most = std::numeric_limits<int>::max() / std::max(smallest.nx, smallest.ny);
    const int times = static_cast<int>(std::min<double>(std::ceil(multiples * needed / cells - 1e-6), most));
    return Grid{times * smallest.nx, times * smallest.ny};
}

}  // namespace flumen
