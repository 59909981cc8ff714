#include "runner/timeline.hpp"

#include <cmath>

namespace flumen {
namespace {

double& partFor(Work work, Load& load) {
    return work == Work::compute ? load.compute : work == Work::transfer ? load.transfer : load.throttle;
}

}  // namespace

void Timeline::add(const Arrangement& arrangement, Clock::time_point start, WallTime wall,
                   const std::vector<Activity>& activities) {
    // Positions are in slots, from the start of the one that was newest before this batch.
    const double end = m_filled + wall / m_slotLength;
    const auto added = static_cast<std::size_t>(end);
    const auto positionOf = [&](Clock::time_point time) {
        return std::clamp(m_filled + (time - start) / m_slotLength, 0.0, end);
    };

    std::map<int, std::deque<Load>> next;
    for (std::size_t i = 0; i < activities.size(); ++i) {
        const int id = arrangement.slabs[i].id;
        std::deque<Load>& lane = next[id] = std::move(m_lanes[id]);
        const std::size_t base = std::max<std::size_t>(lane.size(), 1) - 1;
        lane.resize(base + 1 + added, {.wait = 1});
        for (const Span& span : activities[i].spans) {
            const double from = positionOf(span.start);
            const double to = positionOf(span.end);
            for (int slot = static_cast<int>(from); slot < to; ++slot) {
                Load& load = lane[base + slot];
                const double part = std::min(std::min(to, slot + 1.0) - std::max<double>(from, slot), load.wait);
                partFor(span.work, load) += part;
                load.wait -= part;
            }
        }
        while (lane.size() > slotCount) lane.pop_front();
    }
    m_lanes = std::move(next);
    m_filled = end - std::floor(end);
}

}  // namespace flumen
