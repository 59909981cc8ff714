#pragma once
#include <array>
#include <deque>

#include "runner/meter.hpp"

namespace flumen {

/// What each slab did in the last moments, in slots of equal length. Time between batches is left out.
class Timeline {
public:
    static constexpr WallTime slotLength{0.002};
    static constexpr std::size_t slotCount = 1000;
    using Lanes = std::map<int, std::deque<Load>>;  ///< by slab id, oldest first; each ends at the present

    void add(const Arrangement& arrangement, Clock::time_point start, WallTime wall,
             const std::vector<Activity>& activities);
    [[nodiscard]] const Lanes& lanes() const { return m_lanes; }

private:
    Lanes m_lanes;
    double m_filled = 0;  ///< how much of the newest slot is past
};

}  // namespace flumen
