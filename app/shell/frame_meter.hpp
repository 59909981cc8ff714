#pragma once
#include <optional>

#include "base/clock.hpp"

namespace flumen {

/// How smoothly the window draws, and how soon it answers the pointer.
class FrameMeter {
public:
    /// `stamp` is the window system's time for the event, in milliseconds, which counts the wait in its queue too.
    void noteInput(std::uint64_t stamp);
    /// Once a frame is on the screen. Counting starts with the first that shows a flow.
    void noteFrame(bool showsFlow);

    [[nodiscard]] double framesPerSecond() const;
    /// From an input to the first frame after it.
    [[nodiscard]] std::optional<WallTime> slowestResponse() const { return m_slowest; }

private:
    std::optional<WallTime> m_clockOffset;  ///< the least seen between the two clocks
    std::optional<WallTime> m_waitingStamp;
    std::optional<WallTime> m_slowest;
    std::int64_t m_frames = 0;
    Clock::time_point m_first;
    Clock::time_point m_last;
};

}  // namespace flumen
