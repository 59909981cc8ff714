#pragma once
#include <vector>

#include "base/clock.hpp"
#include "compute/opencl.hpp"

namespace flumen {

enum class Work { compute, transfer, throttle };

/// A stretch of one slab's time, on the host's clock.
struct Span {
    Work work = Work::compute;
    Clock::time_point start;
    Clock::time_point end;
};

/// What a slab did during one batch of steps.
struct Activity {
    std::vector<Span> spans;
    std::size_t bytesSent = 0;

    void append(const Activity& later) {
        spans.insert(spans.end(), later.spans.begin(), later.spans.end());
        bytesSent += later.bytesSent;
    }
    [[nodiscard]] WallTime total(Work work) const;
    /// The time that its share cost it. A throttle stands for a slower device, so it counts.
    [[nodiscard]] WallTime busy() const { return total(Work::compute) + total(Work::throttle); }
};

/// Gathers the profiling events of a batch, and turns them into spans once they have all completed.
class ActivityLog {
public:
    /// The commands from `first` to `last` of one queue. The first call of a batch must follow its enqueue at once,
    /// since that is how the device's clock is matched with the host's.
    void add(Work work, const cl::Event& first, const cl::Event& last);
    void add(const Span& span) { m_activity.spans.push_back(span); }
    void countSent(std::size_t bytes) { m_activity.bytesSent += bytes; }

    Activity take();

private:
    struct Commands {
        Work work;
        cl::Event first;
        cl::Event last;
    };
    std::vector<Commands> m_commands;
    Clock::time_point m_firstQueued;
    Activity m_activity;
};

/// From the start of one completed command to the end of another, by their device's clock.
WallTime timeBetween(const cl::Event& first, const cl::Event& last);

/// Whether the device behind `queue` really puts times on its events. Some drivers accept profiling and give zeros.
bool keepsTime(const cl::CommandQueue& queue, const cl::Buffer& scratch);

}  // namespace flumen
