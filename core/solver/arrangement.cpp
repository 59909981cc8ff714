#include "solver/arrangement.hpp"

#include <cmath>
#include <numeric>

namespace flumen {

int deepestUsefulHalo(const Plan& plan) {
    if (plan.grid.dimensions() == 2) return deepestHalo;
    return usualStepsPerPass(plan) * std::clamp((1 << 17) / plan.grid.cellsPerPlane(), 1, 3);
}

std::vector<int> Arrangement::ids() const {
    std::vector<int> all(slabs.size());
    std::ranges::transform(slabs, all.begin(), &SlabSpec::id);
    return all;
}

std::vector<Range> partition(int planes, std::vector<double> weights, int narrowest) {
    const double heaviest = std::ranges::max(weights);
    for (double& weight : weights) weight /= heaviest;  // so that their sum cannot overflow

    // Drop the lightest part until all that are left deserve a slab and there is room for each.
    auto parts = std::ranges::count_if(weights, [](double weight) { return weight > 0; });
    double total = 0;
    while (true) {
        total = std::reduce(weights.begin(), weights.end());
        double& lightest =
            *std::ranges::min_element(weights, {}, [](double weight) { return weight > 0 ? weight : 2; });
        if (parts == 1 || (2 * planes * lightest / total >= narrowest && parts * narrowest <= planes)) break;
        lightest = 0;
        --parts;
    }

    std::vector<Range> ranges;
    double passed = 0;
    int cut = 0;
    for (const double weight : weights) {
        const int first = cut;
        if (weight > 0) {
            passed += weight;
            const int latest = planes - static_cast<int>(--parts) * narrowest;
            const auto wanted = static_cast<int>(std::lround(planes * passed / total));
            cut = std::min(std::max(wanted, first + narrowest), latest);
        }
        ranges.push_back({first, cut});
    }
    return ranges;
}

}  // namespace flumen
