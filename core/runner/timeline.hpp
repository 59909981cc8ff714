#pragma once
#include <deque>

#include "runner/meter.hpp"

namespace flumen {

/// What each slab did in the last moments, in slots of equal length. Time between batches is left out.
class Timeline {
public:
    static constexpr std::size_t slotCount = 1000;

    explicit Timeline(WallTime slotLength) : m_slotLength(slotLength) {}

    void add(const Arrangement& arrangement, Clock::time_point start, WallTime wall,
             const std::vector<Activity>& activities);
    [[nodiscard]] WallTime slotLength() const { return m_slotLength; }
    /// By slab id, oldest first. Each ends with the slot that is not over yet.
    [[nodiscard]] const std::map<int, std::deque<Load>>& lanes() const { return m_lanes; }

private:
    WallTime m_slotLength;
    std::map<int, std::deque<Load>> m_lanes;
    double m_filled = 0;  ///< how much of the newest slot is past
};

}  // namespace flumen
