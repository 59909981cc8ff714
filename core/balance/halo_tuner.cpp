#include "balance/halo_tuner.hpp"

#include <cmath>

namespace flumen {
namespace {

constexpr std::size_t readingsNeeded = 5;

}  // namespace

double bestHaloDepth(WallTime latency, WallTime planeTime, int cuts) { return std::sqrt(latency / (cuts * planeTime)); }

int HaloTuner::depth(int stepsPerPass) const {
    if (m_readings.size() < readingsNeeded) return stepsPerPass;
    const double median = std::min<double>(m_readings[readingsNeeded / 2], deepestHalo);
    return stepsPerPass *
           std::clamp(static_cast<int>(std::lround(median / stepsPerPass)), 1, deepestHalo / stepsPerPass);
}

void HaloTuner::record(const Arrangement& arrangement, int cuts, int steps, WallTime busy, WallTime idle) {
    if (m_readings.size() == readingsNeeded || cuts == 0 || busy.count() <= 0) return;
    const int planes = arrangement.slabs.back().planes.end;
    const WallTime latency = std::max(idle, WallTime::zero()) / divideUp(steps, arrangement.haloDepth);
    // Some of an exchange's cost passes for computing, so a depth that repeats only this part of the work is the least.
    constexpr double negligible = 0.01;
    m_readings.push_back(std::max(bestHaloDepth(latency, busy / steps / planes, cuts), negligible * planes / cuts));
    std::ranges::sort(m_readings);
}

}  // namespace flumen
