#pragma once
#include "runner/drift.hpp"
#include "runner/lesson_run.hpp"
#include "runner/pacer.hpp"
#include "runner/rewinder.hpp"

namespace flumen {

/// One scene on show: follows the user's edits, steps at their pace, and keeps a snapshot of it. Use it inside
/// Simulation::guarded().
class Show {
public:
    Show(Machine& machine, std::shared_ptr<const Scene> scene, std::unique_ptr<Simulation> simulation,
         TextureLender lend, Controls controls);

    /// One of these two comes first.
    void open(const std::optional<FlowCache>& cache);
    /// Takes on the draft, the flow and the lesson of the same scene treated otherwise.
    void carryOver(Show& former);

    void frame(const Controls& controls);
    /// What was asked for while no frame could be taken is not done later.
    void pass(const Controls& controls);

    [[nodiscard]] Simulation& simulation() { return *m_simulation; }
    [[nodiscard]] bool isFlatOut() const { return !m_applied.paused && !m_awaitsPause && !snapshot.isPaced; }

    Snapshot snapshot;
    std::vector<Notice> notices;

private:
    void followDraft(const Draft& draft);
    void followRequests(const Controls& controls);
    void restart();
    void takeSteps(const Controls& controls);
    void afterSteps(WallTime shown);
    void look(const Controls& controls);
    bool readSpeed(Readings& readings);
    void updateReadings(const Controls& controls);
    [[nodiscard]] bool isTimed() const { return m_lesson && m_lesson->lesson().team; }

    Machine& m_machine;
    std::unique_ptr<Simulation> m_simulation;
    Controls m_applied;
    Viewer m_viewer;
    Drift m_drift;
    Rewinder m_rewinder;
    Recorder m_recorder;
    std::unique_ptr<LessonRun> m_lesson;
    Pacer m_pacer;
    bool m_hasDiverged = false;  ///< since the user last changed the flow
    bool m_awaitsPause = false;  ///< it has asked for one, and takes no step until the controls have it
    Timeline m_overview{WallTime(0.02)};
    Timeline m_closeUp{WallTime(1e-4)};
    WallTime m_lookTime{};
    Clock::time_point m_lastFrame = Clock::now();
    Clock::time_point m_nextReadings;
    Clock::time_point m_nextSpeed = after(Clock::now(), Readings::interval);
    Clock::time_point m_nextTimeline;
};

}  // namespace flumen
