#include "runner/simulation.hpp"

#include "base/system.hpp"
#include "output/checkpoint.hpp"
#include "runner/health.hpp"

namespace flumen {
namespace {

constexpr WallTime soonestSurvey{0.1};

/// When to repeat a chore so that it takes half a per cent of the time, or less.
Clock::time_point whenToRepeat(WallTime cost, WallTime soonest, WallTime latest) {
    return after(Clock::now(), std::clamp(200 * cost, soonest, latest));
}

Clock::time_point whenToSave(WallTime cost) { return whenToRepeat(cost, WallTime(0.5), WallTime(3600)); }

std::optional<Speed> takeSpeed(Meter& meter) {
    const Meter taken = std::exchange(meter, {});
    return taken.isEmpty() ? std::nullopt : std::optional(taken.read());
}

Team without(Team team, int device) {
    std::erase_if(team.members, [&](const Member& member) { return member.device == device; });
    if (std::ranges::all_of(team.members, [](const Member& member) { return member.share == 0.0; })) {
        for (Member& member : team.members) member.share.reset();
    }
    return team;
}

}  // namespace

Simulation::Simulation(Machine& machine, Scene scene, const Team& team)
    : m_machine(machine),
      m_scene(std::move(scene)),
      m_plan(sketchPlan(m_scene)),
      m_viscosity(m_scene.viscosity),
      m_wantedViscosity(m_scene.viscosity),
      m_splitter(machine, m_plan) {
    m_splitter.setTeam(team);  // refuses a grid that is too large, before its formulas are worked out
    m_plan = makePlan(m_scene);
    startBuilding(team);
}

void Simulation::startBuilding(const Team& team) {
    m_building.clear();
    for (const Member& member : team.members) {
        const Device& device = m_machine.device(member.device);
        m_building.emplace_back(m_machine, device, m_plan, chooseTiling(device, m_plan, team.stepsPerPass));
    }
}

bool Simulation::isBuilt() const { return std::ranges::all_of(m_building, &SlabPrograms::ready); }

void Simulation::guarded(const std::function<void()>& work) {
    while (true) {
        try {
            if (!m_solver) startSolver();
            return work();
        } catch (const DeviceError& error) {
            if (m_solver && !m_solver->chain().isIntact()) m_solver.reset();
            drop(error);
        }
    }
}

void Simulation::startSolver() {
    if (m_requested) m_splitter.setTeam(*std::exchange(m_requested, std::nullopt));
    // Idle devices' builds too, which would otherwise compete with the first steps.
    for (const SlabPrograms& programs : std::exchange(m_building, {})) programs.wait();

    auto solver = std::make_unique<Solver>(m_machine, m_scene, m_splitter.arrangement(), &m_plan);
    if (m_saved) solver->restore(*m_saved);
    if (!m_saved && m_scene.checkpoint) m_scene.checkpoint->pourInto(*solver);
    solver->setBodies(m_bodies);
    solver->setViscosity(m_viscosity);
    solver->setAcceleration(m_pushed);
    m_solver = std::move(solver);
    m_stepTime.reset();
    m_nextSurvey = after(Clock::now(), soonestSurvey);
    constexpr double usualBytesPerSecond = 2e9;
    m_nextSave = whenToSave(WallTime(static_cast<double>(planeBytes(m_plan)) * m_plan.grid.nx / usualBytesPerSecond));
}

void Simulation::drop(const DeviceError& error) {
    if (m_requested) m_requested = without(*m_requested, error.device());
    if (m_requested && m_requested->members.empty()) m_requested.reset();
    Team rest = without(m_splitter.team(), error.device());
    if (rest.members.empty() && m_formerTeam) rest = without(*m_formerTeam, error.device());
    m_formerTeam.reset();
    if (rest.members.empty())
        throw Error("{} Choose another device, or a smaller grid if it ran out of memory.", error.what());
    try {
        m_splitter.setTeam(rest);
    } catch (const InputError& refusal) {
        throw Error("{} The other devices cannot take over. {}", error.what(), refusal.what());
    }
    const std::int64_t resumed = m_solver             ? step()
                                 : m_saved            ? m_saved->step
                                 : m_scene.checkpoint ? m_scene.checkpoint->step()
                                                      : 0;
    m_notices.push_back(
        {fmt::format("{} It was dropped, and the rest go on from step {}.", error.what(), resumed), error.device()});
}

void Simulation::requestTeam(const Team& team) {
    Splitter(m_splitter).setTeam(team);  // a copy, to hear of any refusal now
    m_requested = team;
    startBuilding(team);
}

void Simulation::adoptTeam() {
    if (!m_requested || !isBuilt()) return;
    m_formerTeam = m_splitter.team();
    m_splitter.setTeam(*std::exchange(m_requested, std::nullopt));
    for (const SlabPrograms& programs : std::exchange(m_building, {})) programs.wait();
    saveIfDue();
    rearrange();
    m_formerTeam.reset();
}

void Simulation::rearrange() {
    // Other slabs may be far slower than anyone guessed, so their first batch is one pass.
    if (m_splitter.arrangement().ids() != m_solver->chain().arrangement().ids()) m_stepTime.reset();
    m_solver->arrange(m_splitter.arrangement());
}

int Simulation::stepsFor(std::int64_t mostSteps, WallTime budget) const {
    // The slabs' own times follow a change of arrangement at once, and the last batch's time includes the exchanges.
    WallTime stepTime = m_stepTime.value_or(budget / stepsPerPass());
    for (const auto& driver : m_solver->chain().drivers()) stepTime = std::max(stepTime, driver->stepTime);
    const int affordable = static_cast<int>(std::min<double>(budget / stepTime, mostStepsPerBatch));
    const int depth = m_splitter.arrangement().haloDepth;
    const int unit = affordable >= depth && depth >= stepsPerPass() ? depth : stepsPerPass();
    // Ending on a whole pass brings the passes back in step with the samples of the loads.
    const int steps = std::max(affordable / unit, 1) * unit - static_cast<int>(step() % stepsPerPass());
    return static_cast<int>(std::min<std::int64_t>(steps, mostSteps));
}

int Simulation::advance(std::int64_t mostSteps, WallTime budget) {
    const Clock::time_point start = Clock::now();
    const WallTime stoodStill = m_solver->chain().stoodStill();
    const Arrangement arrangement = m_splitter.arrangement();
    rearrange();
    m_viscosity =
        std::clamp<SquareMetresPerSecond>(m_wantedViscosity, {m_viscosity.value / 2}, {2 * m_viscosity.value});
    m_solver->setViscosity(m_viscosity);
    const int steps = stepsFor(mostSteps, budget);
    const Clock::time_point batchStart = Clock::now();
    const std::vector<Activity> activities = m_solver->advance(steps);
    const WallTime batchTime = since(batchStart);
    lookAfterFlow();

    if (m_solver->chain().stoodStill() != stoodStill) {
        m_splitter.measureAfresh();
        return steps;
    }
    m_stepTime = batchTime / steps;
    m_splitter.record(steps, batchTime, activities);
    if (onBatch) onBatch(arrangement, start, activities);
    for (Meter* meter : {&m_wholeRun, &m_recent, &m_unrecorded})
        meter->add(arrangement, m_plan.grid.cellsPerPlane(), steps, activities);
    countDelay(since(start));
    return steps;
}

void Simulation::countDelay(WallTime delay) {
    for (Meter* meter : {&m_wholeRun, &m_recent, &m_unrecorded}) meter->addTime(delay);
}

Survey Simulation::survey(bool withChecksum) {
    const Clock::time_point start = Clock::now();
    const Survey now = m_solver->survey(withChecksum);
    m_nextSurvey = whenToRepeat(since(start), soonestSurvey, WallTime(5));
    checkHealth(*m_solver);
    return m_survey.emplace(now);
}

void Simulation::lookAfterFlow() {
    checkHealth(*m_solver);
    if (Clock::now() >= m_nextSurvey) survey();
    saveIfDue();
}

void Simulation::saveIfDue() {
    // A copy is of use only for rewinding, or to a device that is left when another has failed.
    const Clock::time_point start = Clock::now();
    if (start < m_nextSave || !(m_rewinds || m_splitter.team().hasSeveralDevices())) return;
    // Two copies exist for a moment. Running out of memory would lose more than a restart does.
    if (planeBytes(m_plan) * m_plan.grid.nx > hostMemoryBytes() / 5) return;
    survey();
    m_saved = m_solver->save();
    m_nextSave = whenToSave(since(start));
}

void Simulation::setBodies(const std::vector<Body>& bodies) {
    m_bodies = bodies;
    m_survey.reset();
    m_solver->setBodies(bodies);
}

void Simulation::setAcceleration(Acceleration acceleration) {
    m_pushed = acceleration;
    m_solver->setAcceleration(acceleration);
}

void Simulation::setProbes(const std::vector<Probe>& probes) {
    m_scene.probes = probes;
    m_solver->setProbes(probes);
}

void Simulation::restart() {
    m_scene.checkpoint.reset();
    m_saved.reset();
    m_solver->setViscosity(m_viscosity = m_wantedViscosity);
    rewind();
}

void Simulation::resume(FlowField flow, std::int64_t step) {
    m_survey.reset();
    m_saved.reset();
    m_solver->setViscosity(m_viscosity = m_wantedViscosity);
    m_solver->resume(std::move(flow), step);
    m_nextSave = {};
}

void Simulation::goBackTo(const SavedFlow& saved) {
    m_saved = saved;
    rewind();
}

void Simulation::rewind() {
    m_survey.reset();
    if (!m_saved) return m_scene.checkpoint ? m_scene.checkpoint->pourInto(*m_solver) : m_solver->restart();
    m_solver->restore(*m_saved);
    m_solver->setBodies(m_bodies);
}

Observation Simulation::observeFlow() { return observe(*m_solver, m_survey ? *m_survey : survey()); }

std::optional<Speed> Simulation::takeRecentSpeed() { return takeSpeed(m_recent); }

std::optional<Speed> Simulation::takeSpeedToRecord() { return takeSpeed(m_unrecorded); }

Scene Simulation::sceneToResume(Scene shown) const {
    shown.bodies = m_bodies;
    shown.viscosity = m_viscosity;
    shown.acceleration = m_pushed;
    shown.latticeSpeed = m_plan.referenceSpeed;
    shown.lesson.reset();
    return shown;
}

TeamReport Simulation::describeTeam(const Speed& speed) const {
    const Arrangement& arrangement = m_splitter.arrangement();
    const bool exchanges = arrangement.slabs.size() > 1 || m_plan.isPeriodic(0);
    TeamReport team{speed.mlups, speed.idealMlups, exchanges ? arrangement.haloDepth : 0, {}};
    for (const Member& member : m_splitter.team().members) {
        MemberReport line{
            .member = member, .name = m_machine.device(member.device).name, .whyIdle = m_splitter.whyIdle(member)};
        const auto slab = std::ranges::find(arrangement.slabs, member.id, &SlabSpec::id);
        if (slab != arrangement.slabs.end()) line.planes = slab->planes;
        line.share = 1.0 * line.planes.size() / m_plan.grid.nx;
        line.speed = speed.slabs.contains(member.id) ? speed.slabs.at(member.id) : SlabSpeed{.load = {.wait = 1}};
        team.members.push_back(std::move(line));
    }
    return team;
}

Report Simulation::report() {
    const Survey now = survey(true);
    return {
        .steps = step(),
        .time = m_plan.scale.time(static_cast<double>(step())),
        .bytesPerCell = static_cast<double>(m_solver->chain().storedBytes()) / static_cast<double>(m_plan.grid.cells()),
        .survey = now,
        .probes = m_scene.probes,
        .seen = observe(*m_solver, now),
        .team = describeTeam(m_wholeRun.read())};
}

}  // namespace flumen
