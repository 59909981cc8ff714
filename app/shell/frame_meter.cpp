#include "shell/frame_meter.hpp"

#include <algorithm>

namespace flumen {

void FrameMeter::noteInput(std::uint64_t stamp) {
    const WallTime happened(static_cast<double>(stamp) / 1000);
    m_clockOffset = std::min(m_clockOffset.value_or(WallTime::max()), since({}) - happened);
    if (!m_waitingStamp) m_waitingStamp = happened;
}

void FrameMeter::noteFrame(bool showsFlow) {
    m_last = Clock::now();
    if (m_waitingStamp && m_clockOffset)
        m_slowest = std::max(m_slowest.value_or(WallTime()), since({}) - *m_clockOffset - *m_waitingStamp);
    m_waitingStamp.reset();
    if ((showsFlow || m_frames > 0) && m_frames++ == 0) m_first = m_last;
}

double FrameMeter::framesPerSecond() const {
    return m_frames < 2 ? 0 : static_cast<double>(m_frames - 1) / WallTime(m_last - m_first).count();
}

}  // namespace flumen
