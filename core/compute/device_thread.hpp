#pragma once
#include <future>
#include <memory>
#include <thread>

#include "base/channel.hpp"

namespace flumen {

/// A thread that makes one slab's OpenCL calls in order, so that a driver which blocks holds up no other.
class DeviceThread {
public:
    DeviceThread()
        : m_thread([tasks = m_tasks] {
              while (auto task = tasks->take()) (*task)();
          }) {}
    DeviceThread(const DeviceThread&) = delete;
    DeviceThread& operator=(const DeviceThread&) = delete;
    ~DeviceThread() {
        m_tasks->close();
        if (m_thread.joinable()) m_thread.join();
    }

    /// The work must own all that it touches: if the thread is abandoned, it outlives its caller.
    template <class Work>
    auto run(Work work) {
        std::packaged_task<std::invoke_result_t<Work>()> task(std::move(work));
        auto result = task.get_future();
        m_tasks->put(std::packaged_task<void()>(std::move(task)));
        return result;
    }

    /// Gives up on a thread that is stuck in its driver. It ends by itself if the driver ever returns.
    void abandon() {
        if (m_thread.joinable()) m_thread.detach();
    }

    [[nodiscard]] bool isAbandoned() const { return !m_thread.joinable(); }

private:
    using Tasks = Channel<std::packaged_task<void()>>;
    std::shared_ptr<Tasks> m_tasks = std::make_shared<Tasks>();
    std::thread m_thread;
};

}  // namespace flumen
