#include "runner/live_run.hpp"

#include "runner/health.hpp"

namespace flumen {
namespace {

/// Reference lengths that the flow travels in a second on screen. A cylinder then sheds about one pair of vortices.
constexpr double watchablePace = 6;

MetresPerSecond fastestExpectedIn(const Plan& plan) {
    // Fluid that is pushed in speeds up around whatever is in its way.
    const double headroom = plan.has(SideRule::inlet) ? 2 : 1;
    return {plan.scale.velocity({headroom * plan.topSpeed, 0, 0}).value.x};
}

}  // namespace

LiveRun::LiveRun(Machine& machine, TextureLender lend) : m_machine(machine), m_viewer(std::move(lend)) {
    m_snapshot.devices = std::make_shared<const std::vector<Device>>(machine.devices());
}

bool LiveRun::isBusy() const {
    return m_opening || (m_simulation && !m_snapshot.failure && (!m_applied.paused || m_simulation->awaitsTeam()));
}

void LiveRun::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        m_snapshot.failure = {describe(error), dynamic_cast<const InputError*>(&error) != nullptr};
        // The speed at which it went wrong is no result.
        m_snapshot.readings = std::make_shared<Readings>();
        if (m_simulation) m_snapshot.team = m_simulation->describeTeam({});
    }
}

void LiveRun::frame(const Controls& controls) {
    // A failure stands until the user does something that might mend it.
    if (controls.restarts != m_applied.restarts || controls.team != m_applied.team) m_snapshot.failure.reset();
    attempt([&] {
        followScene(controls);
        followTeam(controls.team);
        if (!m_simulation || m_snapshot.failure) return;
        m_simulation->guarded([&] {
            if (controls.edits.scene == m_snapshot.scene) followEdits(controls.edits);
            if (controls.restarts != m_applied.restarts) {
                m_simulation->restart();
                m_hasDiverged = false;
            }
            m_applied.restarts = controls.restarts;
            stepAndLook(controls);
        });
    });
    m_applied.team = controls.team;
    m_applied.restarts = controls.restarts;
    m_applied.singleSteps = controls.singleSteps;
    m_applied.paused = controls.paused;
    m_snapshot.isBuilding = m_opening || (m_simulation && !m_snapshot.failure && m_simulation->awaitsTeam());
}

void LiveRun::followScene(const Controls& controls) {
    try {
        const bool retries =
            (m_opening && controls.team != m_applied.team) || (!m_simulation && !m_opening && !m_snapshot.failure);
        if (controls.scene != m_applied.scene || retries) {
            m_applied.scene = controls.scene;
            m_opening = std::make_unique<Simulation>(m_machine, *controls.scene, controls.team);
        }
        if (!m_opening || !m_opening->isBuilt()) return;
        m_opening->guarded([] {});
    } catch (const std::exception& error) {
        m_opening.reset();
        if (!m_simulation) throw;
        m_notices.push_back({fmt::format("\"{}\" was not opened. {}", controls.scene->title, describe(error))});
        return;
    }
    m_simulation = std::move(m_opening);
    m_simulation->onBatch = [this](const Arrangement& slabs, Clock::time_point start, const auto& activities) {
        for (Timeline* timeline : {&m_overview, &m_closeUp}) timeline->add(slabs, start, since(start), activities);
    };
    m_simulation->allowRewinding();
    m_hasDiverged = false;
    const Plan& plan = m_simulation->solver().plan();
    m_snapshot = {.devices = m_snapshot.devices,
                  .scene = controls.scene,
                  .scale = plan.scale,
                  .fastestExpected = fastestExpectedIn(plan)};
    m_nextReadings = {};
    m_applied.edits = {};
    m_applied.team = controls.team;
}

void LiveRun::followTeam(const Team& team) {
    if (!m_simulation || team == m_applied.team) return;
    try {
        m_simulation->requestTeam(team);
    } catch (const InputError& refusal) {
        m_notices.push_back({.text = refusal.what(), .refusesTeam = true});
    }
}

void LiveRun::followEdits(const Edits& edits) {
    if (edits.bodies != m_applied.edits.bodies || edits.viscosity != m_applied.edits.viscosity) m_hasDiverged = false;
    if (edits.bodies != m_applied.edits.bodies) m_simulation->setBodies(*edits.bodies);
    m_simulation->setViscosity(edits.viscosity);
    m_applied.edits = edits;
}

void LiveRun::stepAndLook(const Controls& controls) {
    m_awaitsPause = m_awaitsPause && !controls.paused;
    try {
        m_simulation->adoptTeam();
        takeSteps(controls);
        look(controls);
    } catch (const Diverged& diverged) {
        m_simulation->rewind();
        m_awaitsPause = std::exchange(m_hasDiverged, true);
        m_notices.push_back(
            {.text = fmt::format("{} It was rewound to step {}{}.", diverged.what(), m_simulation->step(),
                                 m_awaitsPause ? ", and paused since this is the second time" : ""),
             .pauses = m_awaitsPause});
        look(controls);
    }
}

void LiveRun::takeSteps(const Controls& controls) {
    for (; m_applied.singleSteps < controls.singleSteps; ++m_applied.singleSteps) m_simulation->advance(1, framePeriod);
    m_snapshot.isPaced = false;
    if (controls.paused || m_awaitsPause) return;

    const double rate = watchablePace * m_snapshot.scale.toLattice(m_snapshot.scene->referenceTime());
    const std::int64_t due =
        controls.fullSpeed ? mostStepsPerBatch : m_pacer.due(rate, m_simulation->stepsPerPass(), Clock::now());
    // Where a picture takes most of a frame, it is the frames that give way.
    const WallTime budget = std::max(framePeriod - m_lookTime, 3 * m_lookTime);
    const int taken = due > 0 ? m_simulation->advance(due, budget) : 0;
    m_pacer.taken(taken);
    m_snapshot.isPaced = !controls.fullSpeed && taken == due;
    if (!m_snapshot.isPaced) m_simulation->countDelay(m_lookTime);
}

void LiveRun::look(const Controls& controls) {
    const Clock::time_point start = Clock::now();
    Solver& solver = m_simulation->solver();
    m_snapshot.sights = m_viewer.look(solver, m_applied.edits.view);
    m_snapshot.step = solver.step();
    if (start >= m_nextTimeline) {
        m_snapshot.overview = std::make_shared<const Timeline>(m_overview);
        m_nextTimeline = after(start, 3 * framePeriod);
    }
    // The least of two frames, so that one slow picture does not stretch the next batch.
    m_lookTime = std::min(since(start), 2 * m_lookTime + WallTime(1e-4));
    if (start >= m_nextReadings || controls.paused) updateReadings();
    m_snapshot.team = m_simulation->describeTeam(m_snapshot.readings->speed);
}

void LiveRun::updateReadings() {
    Readings readings = *m_snapshot.readings;
    readings.seen = m_simulation->observeFlow();
    if (const std::optional<Speed> speed = m_simulation->takeRecentSpeed()) {
        readings.speed = *speed;
        if (const auto& slabs = m_simulation->solver().chain().arrangement().slabs;
            slabs.size() == 1 && speed->slabs.size() == 1) {
            readings.mlupsAlone[{slabs[0].device, slabs[0].throttle}] = speed->mlups;
        }
        readings.history.emplace_back(speed->mlups, speed->idealMlups);
        if (readings.history.size() > Readings::historyLength) readings.history.pop_front();
    }
    m_snapshot.readings = std::make_shared<const Readings>(std::move(readings));
    m_snapshot.closeUp = std::make_shared<const Timeline>(m_closeUp);
    m_nextReadings = after(Clock::now(), Readings::interval);
}

std::vector<Notice> LiveRun::takeNotices() {
    if (m_simulation) std::ranges::move(m_simulation->takeNotices(), std::back_inserter(m_notices));
    return std::exchange(m_notices, {});
}

std::optional<Report> LiveRun::report() {
    std::optional<Report> report;
    if (m_simulation && !m_snapshot.failure)
        attempt([&] { m_simulation->guarded([&] { report = m_simulation->report(); }); });
    return report;
}

}  // namespace flumen
