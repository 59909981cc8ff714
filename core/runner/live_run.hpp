#pragma once
#include "runner/archivist.hpp"
#include "runner/show.hpp"

namespace flumen {

/// Follows the user's controls from scene to scene, one frame at a time. This is all that the runner's thread does.
class LiveRun {
public:
    LiveRun(Machine& machine, TextureLender lend, std::optional<FlowCache> cache = {});

    /// Applies what has changed, steps for about a frame unless paused, and updates the snapshot. It never throws.
    void frame(const Controls& controls);
    /// Whether the next frame has work to do even if the controls stay as they are.
    [[nodiscard]] bool isBusy() const;
    /// Whether the next frame should follow with no rest.
    [[nodiscard]] bool isFlatOut() const { return isWell() && m_show->isFlatOut(); }

    [[nodiscard]] const Snapshot& snapshot() const { return m_show ? m_show->snapshot : m_blank; }
    /// Null until a scene runs.
    [[nodiscard]] Simulation* simulation() { return m_show ? &m_show->simulation() : nullptr; }
    std::vector<Notice> takeNotices();
    /// Saves what was last asked for, and waits until all is written.
    void finishSaving(const Controls& controls);
    /// There is none if nothing runs, and the snapshot's failure then says why.
    std::optional<Report> report();

private:
    [[nodiscard]] bool isWell() const { return m_show && !m_show->snapshot.failure; }
    [[nodiscard]] Snapshot& current() { return m_show ? m_show->snapshot : m_blank; }
    void followScene(const Controls& controls);
    void takeOver(const Controls& controls);
    void followErrands(const Controls& controls);
    void followTeam(const Team& team);
    void attempt(const std::function<void()>& work);

    Machine& m_machine;
    TextureLender m_lend;
    std::optional<FlowCache> m_cache;
    Controls m_applied;
    Team m_team;  ///< that the show was last asked to run on
    std::shared_ptr<const Scene>
        m_coarsened;  ///< what is opening in place of the scene that was asked for, if anything
    std::unique_ptr<Simulation> m_opening;
    std::unique_ptr<Show> m_show;
    Archivist m_archivist;
    Snapshot m_blank;
    std::vector<Notice> m_notices;
};

}  // namespace flumen
