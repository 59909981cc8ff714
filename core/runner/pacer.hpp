#pragma once
#include <algorithm>
#include <cstdint>

#include "base/clock.hpp"

namespace flumen {

constexpr WallTime framePeriod{1.0 / 60};

/// Hands out steps at a steady rate. Steps that were missed are forgiven, so a stall is not followed by a rush.
class Pacer {
public:
    /// The steps that are due, in whole passes where the rate is high enough for that to look smooth.
    std::int64_t due(double stepsPerSecond, int stepsPerPass, Clock::time_point now) {
        const double perFrame = std::min(stepsPerSecond * framePeriod.count(), 1e9);
        const int unit = perFrame >= stepsPerPass ? stepsPerPass : 1;
        m_owed = std::min(m_owed + stepsPerSecond * WallTime(now - m_last).count(), 2 * perFrame + unit);
        m_last = now;
        return static_cast<std::int64_t>(m_owed / unit) * unit;
    }
    void taken(int steps) { m_owed = std::max(m_owed - steps, 0.0); }

private:
    Clock::time_point m_last;
    double m_owed = 0;
};

}  // namespace flumen
