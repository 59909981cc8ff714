#include "solver/jobs.hpp"

namespace flumen {
namespace {

constexpr WallTime tick{0.05};
/// A tick that takes this long means that the program was stopped or the computer slept.
constexpr WallTime longestTick{1};

}  // namespace

WallTime Jobs::wait(WallTime patience) {
    WallTime stoodStill{};
    // Patience runs out by ticks and not by the clock, so that a sleep is not taken for a hung device.
    for (WallTime left = patience; !m_running.empty(); collectFinished()) {
        const Clock::time_point start = Clock::now();
        if (m_running.front().done.wait_for(tick) != std::future_status::ready) left -= tick;
        if (since(start) > longestTick) stoodStill += since(start);
        if (left.count() > 0) continue;
        collectFinished();
        giveUpOnSilent();
        left = longestTick;  // for the slabs that were only waiting for them
    }
    if (m_failure) std::rethrow_exception(m_failure);
    return stoodStill;
}

void Jobs::collectFinished() {
    for (Running& job : m_running) {
        if (job.done.wait_for(WallTime::zero()) != std::future_status::ready) continue;
        try {
            job.done.get();
        } catch (const ExchangeBroken&) {
            continue;  // its neighbour's failure is the one to report
        } catch (const std::exception& error) {
            fail(*job.driver, describe(error));
        }
    }
    std::erase_if(m_running, [](const Running& job) { return !job.done.valid(); });
}

void Jobs::giveUpOnSilent() {
    const auto awaitsNeighbour = [](const Running& job) { return job.driver->awaitsNeighbour(); };
    const auto silent = std::partition(m_running.begin(), m_running.end(), awaitsNeighbour);
    std::for_each(silent, m_running.end(), [&](const Running& job) {
        fail(*job.driver, "it stopped answering");
        job.driver->abandon();
    });
    m_running.erase(silent, m_running.end());
}

void Jobs::fail(const SlabDriver& driver, std::string_view cause) {
    if (!m_failure) m_failure = std::make_exception_ptr(DeviceError(driver.device(), cause));
    for (const Running& job : m_running) job.driver->breakExchange();
}

}  // namespace flumen
