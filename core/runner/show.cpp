#include "runner/show.hpp"

#include "runner/headless_run.hpp"
#include "runner/health.hpp"
#include "runner/stirring.hpp"
#include "setup/resampling.hpp"

namespace flumen {

Show::Show(Machine& machine, std::shared_ptr<const Scene> scene, std::unique_ptr<Simulation> simulation,
           TextureLender lend, Controls controls)
    : snapshot{.scene = std::move(scene),
               .scale = simulation->scale(),
               .fastestExpected = simulation->solver().plan().fastestExpected()},
      m_machine(machine),
      m_simulation(std::move(simulation)),
      m_applied(std::move(controls)),
      m_viewer(std::move(lend)),
      m_drift(*snapshot.scene),
      m_rewinder(m_simulation->solver().plan()) {
    m_applied.edits = {snapshot.scene, Draft::of(*snapshot.scene)};
    m_simulation->allowRewinding();
    m_simulation->onBatch = [this](const Arrangement& slabs, Clock::time_point start, const auto& activities) {
        for (Timeline* timeline : {&m_overview, &m_closeUp}) timeline->add(slabs, start, since(start), activities);
    };
}

void Show::open(const std::optional<FlowCache>& cache) {
    if (!snapshot.scene->lesson) return;
    m_lesson = std::make_unique<LessonRun>(m_machine, snapshot.scene, cache);
    m_lesson->open(*m_simulation);
}

void Show::carryOver(Show& former) {
    snapshot.wasCarriedOver = true;
    followDraft(former.m_applied.edits.draft.carriedOver(*former.snapshot.scene, *snapshot.scene));
    if (snapshot.scene->lesson) {
        m_lesson = former.m_lesson ? std::make_unique<LessonRun>(*former.m_lesson)
                                   : std::make_unique<LessonRun>(m_machine, snapshot.scene, std::nullopt);
        m_lesson->carryOver(snapshot.scene);
    }
    constexpr std::int64_t mostCellsCarried = 1 << 25;
    const Plan& plan = m_simulation->solver().plan();
    if (former.snapshot.failure ||
        std::max(plan.grid.cells(), former.snapshot.scene->grid.cells()) > mostCellsCarried) {
        notices.push_back({fmt::format("The flow starts again, since {}.",
                                       former.snapshot.failure ? "it had failed" : "it is too large to carry over")});
        return restart();
    }
    former.m_simulation->guarded([&] {
        Solver& old = former.m_simulation->solver();
        const std::int64_t step = stepsIn(old.plan().scale.time(static_cast<double>(old.step())), plan.scale);
        m_simulation->resume(resampled(old.readFlow(old.plan().grid.box()), old.plan(), plan), step);
    });
    if (plan.grid == former.snapshot.scene->grid) m_drift.dye = former.m_drift.dye;
}

void Show::frame(const Controls& controls) {
    m_awaitsPause = m_awaitsPause && !controls.paused;
    if (controls.edits.scene == snapshot.scene) {
        followDraft(controls.edits.draft);
        m_applied.edits.view = controls.edits.view;
    }
    try {
        followRequests(controls);
        m_simulation->adoptTeam();
        takeSteps(controls);
        look(controls);
    } catch (const Diverged& diverged) {
        m_simulation->rewind();
        if (m_lesson) m_lesson->disturb();
        m_awaitsPause = std::exchange(m_hasDiverged, true);
        notices.push_back({.text = fmt::format("{} It was rewound to step {}{}.", diverged.what(), m_simulation->step(),
                                               m_awaitsPause ? ", and paused since this is the second time" : ""),
                           .pauses = m_awaitsPause});
        look(controls);
    }
}

void Show::pass(const Controls& controls) {
    Edits edits = std::move(m_applied.edits);
    m_applied = controls;
    m_applied.edits = std::move(edits);
}

void Show::followDraft(const Draft& draft) {
    Draft& applied = m_applied.edits.draft;
    const bool redraws = draft.bodies != applied.bodies && *draft.bodies != *applied.bodies;
    const bool changesFluid = draft.viscosity != applied.viscosity || draft.acceleration != applied.acceleration;
    if (redraws) m_simulation->setBodies(*draft.bodies);
    if (draft.instruments != applied.instruments) {
        m_simulation->setProbes(draft.instruments->probes);
        m_nextReadings = {};
    }
    m_simulation->setViscosity(draft.viscosity);
    m_simulation->setAcceleration(draft.acceleration);
    applied = draft;
    if (!redraws && !changesFluid) return;
    m_hasDiverged = false;
    if (!m_lesson) return;
    // The theory of a start holds for one fluid.
    changesFluid && m_lesson->lesson().repeat ? restart() : m_lesson->spoil();
}

void Show::restart() {
    m_simulation->restart();
    m_drift.restart();
    m_rewinder.forget();
    if (m_lesson) m_lesson->restart();
    m_hasDiverged = false;
    m_nextReadings = {};
}

void Show::followRequests(const Controls& controls) {
    const auto isAskedFor = [&](int Controls::*count) {
        return std::exchange(m_applied.*count, controls.*count) != controls.*count;
    };
    if (isAskedFor(&Controls::restarts)) restart();
    if (isAskedFor(&Controls::skips) && m_lesson) m_lesson->disturb();
    if (isAskedFor(&Controls::rewinds)) {
        m_rewinder.goTo(controls.rewindStep, *m_simulation, m_drift.dye);
        if (m_lesson && m_lesson->developed(*m_simulation)) m_lesson->disturb();
    }
    if (isTimed() && controls.team != m_applied.team) {
        m_lesson->disturb();
        m_simulation->takeRecentSpeed();
    }
    const std::int64_t lastDone = m_applied.touches.empty() ? 0 : m_applied.touches.back().number;
    m_applied.touches = controls.touches;
    for (const Touch& touch : controls.touches) {
        if (touch.number <= lastDone) continue;
        if (touch.kind != Touch::Kind::stir) {
            m_drift.paint(touch);
            continue;
        }
        stir(m_simulation->solver(), touch);
        if (m_lesson) m_lesson->spoil();
    }
}

void Show::afterSteps(WallTime shown) {
    if (m_lesson && m_lesson->follow(*m_simulation)) return restart();
    if (!m_lesson || !m_lesson->developed(*m_simulation)) m_rewinder.follow(*m_simulation, m_drift.dye, shown);
}

void Show::takeSteps(const Controls& controls) {
    for (; m_applied.singleSteps < controls.singleSteps; ++m_applied.singleSteps) {
        m_simulation->advance(1, framePeriod);
        afterSteps(framePeriod);
    }
    const WallTime shown = m_applied.paused ? framePeriod : std::min(since(m_lastFrame), WallTime(1));
    m_lastFrame = Clock::now();
    snapshot.isPaced = false;
    if (controls.paused || m_awaitsPause) return;

    const bool isFree = controls.fullSpeed || isTimed() || (m_lesson && m_lesson->developed(*m_simulation));
    const double rate =
        controls.pace * snapshot.scene->viewing.pace * snapshot.scale.toLattice(snapshot.scene->referenceTime());
    std::int64_t due = isFree ? mostStepsPerBatch : m_pacer.due(rate, m_simulation->stepsPerPass(), Clock::now());
    if (m_lesson) due = std::min(due, m_lesson->stepsAllowed(*m_simulation));
    // Where a picture takes most of a frame, it is the frames that give way.
    const WallTime budget = std::max(framePeriod - m_lookTime, 3 * m_lookTime);
    const int taken = due > 0 ? m_simulation->advance(due, budget) : 0;
    m_pacer.taken(taken);
    snapshot.isPaced = !isFree && taken == due;
    if (!snapshot.isPaced && !isTimed()) m_simulation->countDelay(m_lookTime);
    if (taken > 0) afterSteps(shown);
}

void Show::look(const Controls& controls) {
    const Clock::time_point start = Clock::now();
    Solver& solver = m_simulation->solver();
    snapshot.sights = m_viewer.look(solver, m_applied.edits.view);
    m_recorder.readProbes(solver);
    snapshot.step = solver.step();
    snapshot.moments = m_rewinder.steps();
    snapshot.developed = m_lesson ? m_lesson->developed(*m_simulation) : std::nullopt;
    if (start >= m_nextTimeline) {
        snapshot.overview = std::make_shared<const Timeline>(m_overview);
        m_nextTimeline = after(start, 3 * framePeriod);
    }
    // The least of two frames, so that one slow picture does not stretch the next batch.
    m_lookTime = std::min(since(start), 2 * m_lookTime + WallTime(1e-4));
    m_drift.look(solver, m_applied.edits, snapshot.sights);
    if (start >= m_nextReadings || controls.paused || (m_lesson && m_lesson->needsReading(*m_simulation)))
        updateReadings(controls);
    snapshot.team = m_simulation->describeTeam(snapshot.readings->speed);
}

/// Returns whether there is a new one.
bool Show::readSpeed(Readings& readings) {
    if (Clock::now() < m_nextSpeed) return false;
    m_nextSpeed = after(Clock::now(), Readings::interval);
    snapshot.closeUp = std::make_shared<const Timeline>(m_closeUp);
    const std::optional<Speed> speed = m_simulation->takeRecentSpeed();
    if (!speed) return false;
    readings.speed = *speed;
    if (const auto& slabs = m_simulation->solver().chain().arrangement().slabs;
        slabs.size() == 1 && speed->slabs.size() == 1)
        readings.mlupsAlone[{slabs[0].device, slabs[0].throttle}] = speed->mlups;
    readings.history.emplace_back(speed->mlups, speed->idealMlups);
    if (readings.history.size() > Readings::historyLength) readings.history.pop_front();
    return true;
}

void Show::updateReadings(const Controls& controls) {
    const Clock::time_point start = Clock::now();
    Solver& solver = m_simulation->solver();
    const Edits& edits = m_applied.edits;
    Readings readings = *snapshot.readings;
    readings.seen = m_simulation->observeFlow();
    readings.probes = solver.scene().probes;
    readings.profiles.clear();
    for (const ProfileLine& line : edits.draft.instruments->profiles)
        readings.profiles.push_back(readProfile(solver, line, readings.seen.gauge));
    m_recorder.readLoads(solver, readings.seen);
    readings.histories = m_recorder.histories(readings.seen.dimensions);
    readings.cell.reset();
    if (const std::optional<glm::ivec3> cell = edits.view.inspectedCell)
        readings.cell = {
            *cell, solver.geometry().mask().isSolid(*cell) ? std::vector<double>() : solver.readPopulations(*cell)};

    const bool hasNewSpeed = readSpeed(readings) && !m_simulation->awaitsTeam();
    if (m_lesson && (hasNewSpeed || !isTimed()))
        readings.lesson =
            m_lesson->read(*m_simulation, {edits.draft, controls.team, Treatment::of(*snapshot.scene)}, readings);
    snapshot.readings = std::make_shared<const Readings>(std::move(readings));
    m_nextReadings = after(Clock::now(), std::clamp(40 * since(start), WallTime(0.1), Readings::interval));
}

}  // namespace flumen
