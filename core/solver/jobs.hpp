#pragma once
#include "solver/slab_driver.hpp"

namespace flumen {

/// Jobs running on slabs. Waiting turns a driver's error, or its silence, into a DeviceError that names the device.
class Jobs {
public:
    void start(SlabDriver& driver, SlabDriver::Job job) {
        m_running.push_back({&driver, driver.start(std::move(job))});
    }

    /// Starts a job with a result, which may be read once wait() has returned.
    template <class Job>
    auto ask(SlabDriver& driver, Job job) {
        auto result = std::make_shared<std::invoke_result_t<Job, Slab&>>();
        start(driver, [result, job = std::move(job)](Slab& slab) { *result = job(slab); });
        return result;
    }

    /// Waits for every job, for up to `patience`. Returns the time for which the whole program stood still meanwhile.
    WallTime wait(WallTime patience);

private:
    struct Running {
        SlabDriver* driver;
        std::future<void> done;
    };

    void collectFinished();
    void giveUpOnSilent();
    void fail(const SlabDriver& driver, std::string_view cause);

    std::vector<Running> m_running;
    std::exception_ptr m_failure;
};

}  // namespace flumen
