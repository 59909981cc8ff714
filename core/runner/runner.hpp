#pragma once
#include <condition_variable>
#include <thread>

#include "runner/snapshot.hpp"

namespace flumen {

/// The window's way of sharing textures with OpenCL. It is made, used and destroyed on the runner's thread.
class TextureSharing {
public:
    TextureSharing() = default;
    TextureSharing(const TextureSharing&) = delete;
    TextureSharing& operator=(const TextureSharing&) = delete;
    virtual ~TextureSharing() = default;

    /// See Machine::ContextMaker and TextureLender.
    virtual std::optional<cl::Context> makeContext(const std::vector<Device>& ofOnePlatform) = 0;
    virtual std::shared_ptr<const SharedTexture> lend(const Device& device, int width, int height) = 0;
};

/// The worker thread: controls in, snapshots out. Only finish() ever waits for it.
class Runner {
public:
    using SharingMaker = std::function<std::unique_ptr<TextureSharing>()>;

    /// `onSnapshot` is called on the worker thread whenever there is a new one.
    Runner(Controls controls, std::function<void()> onSnapshot, SharingMaker makeSharing = {});

    void post(const Controls& controls);
    [[nodiscard]] std::shared_ptr<const Snapshot> latest() const;
    std::vector<Notice> takeNotices();

    /// Ends the thread. There is no report if nothing ran or the flow failed; latest() then says why.
    std::optional<Report> finish();

private:
    void work(const std::stop_token& stop, const SharingMaker& makeSharing);
    void publish(const Snapshot& snapshot, const std::vector<Notice>& notices);

    std::function<void()> m_onSnapshot;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_posted;
    Controls m_controls;
    bool m_controlsAreNew = true;
    std::shared_ptr<const Snapshot> m_snapshot = std::make_shared<Snapshot>(Snapshot{.isBuilding = true});
    std::vector<Notice> m_notices;
    std::optional<Report> m_report;
    std::jthread m_thread;
};

}  // namespace flumen
