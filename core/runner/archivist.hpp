#pragma once
#include <future>
#include <list>
#include "runner/controls.hpp"
#include "runner/results.hpp"

namespace flumen {

/// Saves what the user asks for of a live flow. A failure to save is a notice, and the flow runs on.
class Archivist {
public:
    /// Before each frame, inside Simulation::guarded(). A recording ends with its scene, or when time goes back.
    void follow(const Controls& controls, const std::shared_ptr<const Scene>& scene, Simulation& simulation);
    /// Ends the recording, and waits for what is being written.
    void finish();
    [[nodiscard]] bool isWriting() const { return !m_writing.empty(); }
    std::vector<Notice> takeNotices();

private:
    struct Recording {
        std::string folder;
        std::shared_ptr<const Scene> scene;
        Results results;
        std::int64_t step = 0;
        std::int64_t nextRows = 0;
        std::int64_t nextFields = 0;
    };

    void saveCheckpoint(const Errand& errand, Simulation& simulation);
    void record(Simulation& simulation);
    void endRecording();

    std::int64_t m_lastErrand = 0;
    std::string m_recordsTo;
    std::optional<Recording> m_recording;
    std::list<std::shared_future<Notice>> m_writing;
    std::vector<Notice> m_notices;
};

}  // namespace flumen
