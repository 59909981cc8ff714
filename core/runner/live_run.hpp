#pragma once
#include "runner/pacer.hpp"
#include "runner/simulation.hpp"
#include "runner/snapshot.hpp"

namespace flumen {

/// Follows the user's controls, one frame at a time. This is all that the runner's thread does.
class LiveRun {
public:
    LiveRun(Machine& machine, TextureLender lend);

    /// Applies what has changed, steps for about a frame unless paused, and updates the snapshot. It never throws.
    void frame(const Controls& controls);
    /// Whether the next frame has work to do even if the controls stay as they are.
    [[nodiscard]] bool isBusy() const;
    /// Whether the next frame should follow with no rest.
    [[nodiscard]] bool isFlatOut() const {
        return m_simulation && !m_snapshot.failure && !m_applied.paused && !m_awaitsPause && !m_snapshot.isPaced;
    }

    [[nodiscard]] const Snapshot& snapshot() const { return m_snapshot; }
    /// Null until a scene runs.
    [[nodiscard]] Simulation* simulation() { return m_simulation.get(); }
    std::vector<Notice> takeNotices();
    /// There is none if nothing runs, and the snapshot's failure then says why.
    std::optional<Report> report();

private:
    void followScene(const Controls& controls);
    void followTeam(const Team& team);
    void followEdits(const Edits& edits);
    void stepAndLook(const Controls& controls);
    void takeSteps(const Controls& controls);
    void look(const Controls& controls);
    void updateReadings();
    void attempt(const std::function<void()>& work);

    Machine& m_machine;
    Viewer m_viewer;
    Controls m_applied;
    std::unique_ptr<Simulation> m_opening;
    std::unique_ptr<Simulation> m_simulation;
    bool m_hasDiverged = false;  ///< since the user last changed the flow
    bool m_awaitsPause = false;  ///< it has asked for one, and takes no step until the controls have it
    Pacer m_pacer;
    Timeline m_overview{WallTime(0.02)};
    Timeline m_closeUp{WallTime(1e-4)};
    WallTime m_lookTime{};
    Clock::time_point m_nextReadings;
    Clock::time_point m_nextTimeline;
    Snapshot m_snapshot;
    std::vector<Notice> m_notices;
};

}  // namespace flumen
