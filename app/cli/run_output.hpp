#pragma once
#include "cli/invocation.hpp"
#include "runner/results.hpp"
#include "saving/encoder.hpp"
#include "saving/painter.hpp"

namespace flumen {

/// All that a run with no display saves. What cannot be written gets a message and is given up, and the run goes on.
class RunOutput {
public:
    /// Throws an InputError now, and not after the run, if the places cannot be written to. It keeps its arguments by
    /// reference.
    RunOutput(const Invocation& invocation, const Scene& scene, Simulation& simulation, std::int64_t firstStep,
              std::int64_t lastStep);

    /// Saves what is due, and returns the step at which more is. These two belong inside Simulation::guarded().
    std::int64_t saveWhatIsDue();
    void saveLastStep();
    /// Completes the files, also of a run that has failed.
    void close();

    [[nodiscard]] bool savesAnything() const { return !m_invocation.out.empty() || !m_invocation.checkpoint.empty(); }
    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }
    [[nodiscard]] bool hasCheckpointOfNow() const { return m_checkpointed == m_simulation.step(); }

private:
    struct Schedule {
        std::int64_t origin = 0;
        std::int64_t interval = 1;
        std::int64_t next = 0;

        /// If it is, the next is due an interval later.
        bool isDueAt(std::int64_t step);
    };

    [[nodiscard]] Schedule scheduleOf(std::optional<Seconds> given, std::int64_t firstStep, double usualSteps) const;
    /// Returns whether it went well.
    bool attempt(const std::function<void()>& save);
    void saveResults(const std::function<void()>& save);
    void saveCheckpoint();
    void encode(const std::function<void()>& work);
    void addFrame();
    [[nodiscard]] QSize pictureSizeOr(int width) const;
    [[nodiscard]] QImage pictureBy(const FlowPainter& painter);

    const Invocation& m_invocation;
    const Scene& m_scene;
    Simulation& m_simulation;
    std::filesystem::path m_folder = m_invocation.out;
    std::optional<Results> m_results;
    Schedule m_fields;
    Schedule m_rows;
    Schedule m_frames;
    bool m_makesVideo = m_invocation.makesVideo;
    std::optional<FlowPainter> m_videoPainter;
    std::optional<Encoder> m_encoder;
    Clock::time_point m_nextCheckpoint;
    std::int64_t m_checkpointed = -1;
    bool m_hasFailed = false;
    std::string m_lastFailure;
};

}  // namespace flumen
