#pragma once
#include "balance/splitter.hpp"
#include "runner/report.hpp"

namespace flumen {

/// Long enough that what is done between batches costs nothing, and short enough to balance by.
constexpr WallTime longBatch{0.13};

/// A scene running on a team: it balances the devices, watches the flow's health, and outlives a device that fails.
/// The window and the command line both drive one. For one thread.
class Simulation {
public:
    /// Checks the scene and the team, and starts building kernels. It does not wait for them.
    Simulation(Machine& machine, Scene scene, const Team& team);

    /// Whether guarded() can start without waiting for a build.
    [[nodiscard]] bool isBuilt() const;

    [[nodiscard]] const Scale& scale() const { return m_plan.scale; }

    /// Calls `work`, which may use everything below. When a device fails, it is dropped, the flow goes back to its last
    /// saved state, and `work` is called again. The failure of the last device is thrown.
    void guarded(const std::function<void()>& work);

    [[nodiscard]] Solver& solver() { return *m_solver; }
    [[nodiscard]] std::int64_t step() const { return m_solver->step(); }
    [[nodiscard]] int stepsPerPass() const {
        return m_splitter.team().stepsPerPass.value_or(usualStepsPerPass(m_plan));
    }

    /// Takes one batch of up to `mostSteps`, meant to last `budget`, and returns its steps. Throws Diverged.
    int advance(std::int64_t mostSteps, WallTime budget);
    /// Counts other work that holds up the stepping, such as drawing, against its speed.
    void countDelay(WallTime delay);

    /// Starts building for `team`, while the present one carries on. Throws an InputError if it will not do.
    void requestTeam(const Team& team);
    [[nodiscard]] bool awaitsTeam() const { return m_requested.has_value(); }
    /// Hands the flow over to the requested team, if its kernels are built.
    void adoptTeam();

    void setBodies(const std::vector<Body>& bodies);
    /// The flow gets there over the next batches, by a factor of two or less in each.
    void setViscosity(SquareMetresPerSecond viscosity) { m_wantedViscosity = viscosity; }
    void setAcceleration(Acceleration acceleration);
    void setProbes(const std::vector<Probe>& probes);
    /// From the scene's start, with the viscosity that is wanted at once.
    void restart();
    /// See Solver::resume().
    void resume(FlowField flow, std::int64_t step);
    /// Bodies and viscosity stay as they are.
    void goBackTo(const SavedFlow& saved);
    /// Makes it keep a recent healthy state even with one device.
    void allowRewinding() { m_rewinds = true; }
    /// Goes back to that state, or else to the checkpoint or the start. Bodies and viscosity stay as they are.
    void rewind();

    /// With the speed of the whole run. Throws Diverged.
    [[nodiscard]] Report report();
    [[nodiscard]] TeamReport describeTeam(const Speed& speed) const;
    /// The speed since this was last called, if there have been steps.
    std::optional<Speed> takeRecentSpeed();
    /// The same for a second reader, who writes it down.
    std::optional<Speed> takeSpeedToRecord();
    /// `shown` is this scene, as the user has it. It gets what the flow has now, and the time step that a checkpoint
    /// needs.
    [[nodiscard]] Scene sceneToResume(Scene shown) const;
    /// Throws Diverged.
    Survey survey(bool withChecksum = false);
    /// With the last survey, which is some seconds old at most. Throws Diverged.
    [[nodiscard]] Observation observeFlow();
    std::vector<Notice> takeNotices() { return std::exchange(m_notices, {}); }

    /// Called after each batch with its arrangement, its start and what each slab did.
    std::function<void(const Arrangement&, Clock::time_point, const std::vector<Activity>&)> onBatch;

private:
    void startBuilding(const Team& team);
    void startSolver();
    void rearrange();
    void drop(const DeviceError& error);
    [[nodiscard]] int stepsFor(std::int64_t mostSteps, WallTime budget) const;
    void lookAfterFlow();
    void saveIfDue();

    Machine& m_machine;
    Scene m_scene;  ///< with the bodies and the viscosity that chose the time step
    std::vector<Body> m_bodies = m_scene.bodies;
    Plan m_plan;
    SquareMetresPerSecond m_viscosity;
    SquareMetresPerSecond m_wantedViscosity;
    Acceleration m_pushed = m_scene.acceleration;
    Splitter m_splitter;
    std::optional<Team> m_requested;
    std::optional<Team> m_formerTeam;
    std::vector<SlabPrograms> m_building;
    std::unique_ptr<Solver> m_solver;

    std::optional<WallTime> m_stepTime;
    Meter m_wholeRun;
    Meter m_recent;
    Meter m_unrecorded;
    std::vector<Notice> m_notices;

    std::optional<Survey> m_survey;  ///< none after an edit
    Clock::time_point m_nextSurvey;
    std::optional<SavedFlow> m_saved;
    Clock::time_point m_nextSave;
    bool m_rewinds = false;
};

}  // namespace flumen
