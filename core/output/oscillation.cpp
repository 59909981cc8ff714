#include "output/oscillation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace flumen {
namespace {

std::span<const double> samplesOf(std::span<const double> signal, const Cycles& cycles) {
    return signal.subspan(std::lround(cycles.start), std::lround(cycles.end - cycles.start));
}

}  // namespace

std::optional<Cycles> findCycles(std::span<const double> signal, double leastAmplitude) {
    constexpr int mostCycles = 4;
    constexpr double irregularity = 0.15;
    if (signal.empty()) return std::nullopt;
    // The last third sets the level, since the flow has had least time to forget its start before that.
    const auto [lowest, highest] = std::ranges::minmax(signal.subspan(2 * signal.size() / 3));
    const double level = std::midpoint(lowest, highest);
    const double amplitude = highest - level;
    if (amplitude < leastAmplitude) return std::nullopt;

    // A rise counts only after a real dip, so that ripples on the way do not.
    std::vector<double> rises;
    bool hasDipped = false;
    for (std::size_t i = 1; i + 1 < signal.size(); ++i) {
        hasDipped = hasDipped || signal[i - 1] < level - amplitude / 2;
        if (!hasDipped || signal[i] < level) continue;
        rises.push_back(static_cast<double>(i) - (signal[i] - level) / (signal[i] - signal[i - 1]));
        hasDipped = false;
    }
    const int count = std::min(static_cast<int>(rises.size()) - 1, mostCycles);
    if (count < 2) return std::nullopt;
    const Cycles cycles{rises[rises.size() - 1 - count], rises.back(), count};
    for (auto rise = rises.end() - count; rise != rises.end(); ++rise) {
        if (std::abs(rise[0] - rise[-1] - cycles.period()) > irregularity * cycles.period()) return std::nullopt;
    }
    if (static_cast<double>(signal.size()) - cycles.end > 1.5 * cycles.period() + 2) return std::nullopt;
    return cycles;
}

double meanOver(std::span<const double> signal, const Cycles& cycles) {
    const std::span<const double> samples = samplesOf(signal, cycles);
    return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

double peakOver(std::span<const double> signal, const Cycles& cycles) {
    const std::span<const double> samples = samplesOf(signal, cycles);
    const auto top = std::max_element(samples.begin() + 1, samples.end() - 1);
    const double curvature = 2 * top[0] - top[-1] - top[1];
    const bool isSummit = top[0] >= top[-1] && top[0] >= top[1] && curvature > 0;
    return top[0] + (isSummit ? std::pow(top[1] - top[-1], 2) / (8 * curvature) : 0);
}

}  // namespace flumen
