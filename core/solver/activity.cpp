#include "solver/activity.hpp"

#include <utility>

namespace flumen {

WallTime Activity::total(Work work) const {
    WallTime sum{};
    for (const Span& span : spans) {
        if (span.work == work) sum += span.end - span.start;
    }
    return sum;
}

void ActivityLog::add(Work work, const cl::Event& first, const cl::Event& last) {
    if (m_commands.empty()) m_firstQueued = Clock::now();
    m_commands.push_back({work, first, last});
}

Activity ActivityLog::take() {
    const std::vector<Commands> commands = std::exchange(m_commands, {});
    const cl_ulong zero = commands.empty() ? 0 : commands.front().first.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>();
    const auto onHost = [&](cl_ulong time) { return m_firstQueued + std::chrono::nanoseconds(time - zero); };
    for (const auto& [work, first, last] : commands) {
        if (zero == 0) break;
        const Clock::time_point start = onHost(first.getProfilingInfo<CL_PROFILING_COMMAND_START>());
        add({work, start, after(start, timeBetween(first, last))});
    }
    return std::exchange(m_activity, {});
}

WallTime timeBetween(const cl::Event& first, const cl::Event& last) {
    return std::chrono::nanoseconds(last.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                    first.getProfilingInfo<CL_PROFILING_COMMAND_START>());
}

bool keepsTime(const cl::CommandQueue& queue, const cl::Buffer& scratch) {
    const float value = 0;
    cl::Event event;
    queue.enqueueWriteBuffer(scratch, CL_TRUE, 0, sizeof value, &value, nullptr, &event);
    event.wait();
    return event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>() != 0;
}

}  // namespace flumen
