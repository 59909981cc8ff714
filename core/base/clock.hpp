#pragma once
#include <chrono>

namespace flumen {

using Clock = std::chrono::steady_clock;

/// Time on the wall clock, as opposed to `Seconds`, which is time in the flow.
using WallTime = std::chrono::duration<double>;

inline WallTime since(Clock::time_point start) { return Clock::now() - start; }

inline Clock::time_point after(Clock::time_point start, WallTime delay) {
    return start + std::chrono::duration_cast<Clock::duration>(delay);
}

}  // namespace flumen
