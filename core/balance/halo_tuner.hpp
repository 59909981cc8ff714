#pragma once
#include <vector>

#include "solver/activity.hpp"
#include "solver/arrangement.hpp"

namespace flumen {

/// The depth k that costs least. An exchange takes `latency` and comes every k steps; each cut has about k planes
/// computed twice at every step, at `planeTime` each.
double bestHaloDepth(WallTime latency, WallTime planeTime, int cuts);

/// Measures the latency of the first few batches of a set of slabs, with shallow halos, and then settles on a depth.
class HaloTuner {
public:
    /// A whole number of passes.
    [[nodiscard]] int depth(int stepsPerPass) const;
    /// `idle` is the part of the batch for which even its busiest slab was not computing.
    void record(const Arrangement& arrangement, int cuts, int steps, WallTime busy, WallTime idle);

private:
    std::vector<double> m_readings;
};

}  // namespace flumen
