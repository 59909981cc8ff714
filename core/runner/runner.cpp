#include "runner/runner.hpp"

#include "base/system.hpp"
#include "runner/live_run.hpp"

namespace flumen {

Runner::Runner(Controls controls, std::function<void()> onSnapshot, SharingMaker makeSharing)
    : m_onSnapshot(std::move(onSnapshot)),
      m_controls(std::move(controls)),
      m_thread([this, makeSharing = std::move(makeSharing)](const std::stop_token& stop) {
          try {
              work(stop, makeSharing);
          } catch (const std::exception& error) {
              publish({.failure = Failure{describe(error)}}, {});
          }
      }) {}

void Runner::work(const std::stop_token& stop, const SharingMaker& makeSharing) {
    yieldToTheWindow();
    const std::unique_ptr<TextureSharing> sharing = makeSharing ? makeSharing() : nullptr;
    Machine machine(findDevices(),
                    sharing ? std::bind_front(&TextureSharing::makeContext, sharing.get()) : Machine::ContextMaker());
    LiveRun run(machine, sharing ? std::bind_front(&TextureSharing::lend, sharing.get()) : TextureLender(),
                FlowCache::usual());

    for (Clock::time_point nextFrame = Clock::now();;) {
        std::unique_lock lock(m_mutex);
        m_posted.wait(lock, stop, [&] { return m_controlsAreNew || run.isBusy(); });
        const Controls controls = m_controls;
        m_controlsAreNew = false;
        lock.unlock();
        if (stop.stop_requested()) {
            run.finishSaving(controls);
            break;
        }

        nextFrame = std::clamp(after(nextFrame, framePeriod), Clock::now(), after(Clock::now(), framePeriod));
        run.frame(controls);
        publish(run.snapshot(), run.takeNotices());
        if (!run.isFlatOut()) std::this_thread::sleep_until(nextFrame);
    }
    m_report = run.report();
    publish(run.snapshot(), run.takeNotices());
}

void Runner::publish(const Snapshot& snapshot, const std::vector<Notice>& notices) {
    {
        const std::scoped_lock lock(m_mutex);
        m_snapshot = std::make_shared<const Snapshot>(snapshot);
        m_notices.insert(m_notices.end(), notices.begin(), notices.end());
    }
    m_onSnapshot();
}

void Runner::post(const Controls& controls) {
    const std::scoped_lock lock(m_mutex);
    m_controls = controls;
    m_controlsAreNew = true;
    m_posted.notify_one();
}

std::shared_ptr<const Snapshot> Runner::latest() const {
    const std::scoped_lock lock(m_mutex);
    return m_snapshot;
}

std::vector<Notice> Runner::takeNotices() {
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_notices, {});
}

std::optional<Report> Runner::finish() {
    m_thread.request_stop();
    if (m_thread.joinable()) m_thread.join();
    return m_report;
}

}  // namespace flumen
