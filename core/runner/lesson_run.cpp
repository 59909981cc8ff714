#include "runner/lesson_run.hpp"

#include "compute/bandwidth.hpp"
#include "runner/headless_run.hpp"
#include "runner/quantities.hpp"

namespace flumen {

std::shared_ptr<const Scene> coarsenedFor(const Team& team, const Scene& scene, const Machine& machine) {
    if (!scene.lesson || !scene.lesson->isAsWritten) return nullptr;
    double updatesPerSecond = 0;
    for (const Member& member : team.members)
        updatesPerSecond =
            std::max(updatesPerSecond, member.throttle * guessSpeed(machine.device(member.device), scene.grid));
    std::shared_ptr<const Scene> coarser;
    for (const int cells : scene.lesson->coarserCells) {
        const Scene& tried = coarser ? *coarser : scene;
        const double stepsPerSecond = tried.viewing.pace * makePlan(tried).scale.toLattice(tried.referenceTime());
        if (2 * updatesPerSecond >= stepsPerSecond * static_cast<double>(tried.grid.cells())) break;
        coarser = std::make_shared<const Scene>(treated(scene, {scene.method, cells, scene.grid.dimensions()}));
    }
    return coarser;
}

LessonRun::LessonRun(Machine& machine, std::shared_ptr<const Scene> scene, std::optional<FlowCache> cache)
    : m_machine(machine), m_scene(std::move(scene)), m_cache(std::move(cache)), m_tutor(m_scene->lesson) {}

void LessonRun::open(Simulation& simulation) {
    const auto steps = roundUp<std::int64_t>(stepsIn(lesson().development, simulation.scale()), mostStepsPerPass);
    if (steps == 0 || !lesson().isAsWritten) return;
    std::optional<FlowField> flow = m_cache ? m_cache->load(*m_scene) : std::nullopt;
    if (flow) return simulation.resume(std::move(*flow), steps);
    m_developsUntil = steps;
}

void LessonRun::carryOver(std::shared_ptr<const Scene> scene) {
    m_scene = std::move(scene);
    disturb();
}

std::optional<double> LessonRun::developed(const Simulation& simulation) const {
    if (!m_developsUntil) return std::nullopt;
    return static_cast<double>(simulation.step()) / static_cast<double>(*m_developsUntil);
}

/// A slope needs several readings in its time, however fast the device.
std::int64_t LessonRun::stepsBetweenReadings(const Simulation& simulation) const {
    const auto& slope = lesson().number.slope;
    if (!slope || simulation.step() > stepsIn(slope->second, simulation.scale())) return HeadlessRun::endless;
    return 1 + stepsIn({(slope->second.value - slope->first.value) / 16}, simulation.scale());
}

/// Somebody who is playing with the flow would not want it to start again.
std::int64_t LessonRun::repeatStep(const Simulation& simulation) const {
    const std::optional<Seconds>& repeat = lesson().repeat;
    return repeat && !m_isSpoiled && lesson().isAsWritten ? stepsIn(*repeat, simulation.scale()) : HeadlessRun::endless;
}

std::int64_t LessonRun::stepsAllowed(const Simulation& simulation) const {
    if (m_developsUntil) return *m_developsUntil - simulation.step();
    const std::int64_t untilRepeat = repeatStep(simulation) - simulation.step();
    return std::clamp<std::int64_t>(untilRepeat, 1, stepsBetweenReadings(simulation));
}

bool LessonRun::follow(Simulation& simulation) {
    if (m_developsUntil && simulation.step() >= *m_developsUntil) {
        m_developsUntil.reset();
        simulation.survey();  // a ruined flow is never kept
        if (m_cache) m_cache->store(*m_scene, simulation.solver().readFlow(m_scene->grid.box()));
    }
    return simulation.step() >= repeatStep(simulation);
}

bool LessonRun::needsReading(const Simulation& simulation) const {
    return std::abs(simulation.step() - m_lastRead) >= stepsBetweenReadings(simulation);
}

void LessonRun::disturb() {
    m_developsUntil.reset();
    m_tutor.unsettle();
}

void LessonRun::spoil() {
    disturb();
    m_isSpoiled = lesson().repeat.has_value();
}

void LessonRun::restart() {
    disturb();
    m_isSpoiled = false;
}

LessonReading LessonRun::read(Simulation& simulation, const Choices& choices, const Readings& readings) {
    m_lastRead = simulation.step();
    Tutor::Sample sample{.quantities = quantitiesOf(simulation, lesson(), readings)};
    Quantities& quantities = sample.quantities;
    const bool isTimed = lesson().team.has_value();
    sample.clock = isTimed ? (m_timed += Readings::interval).count() : quantities.at("t");
    if (const auto setting = settingOf(lesson().control, *m_scene, choices))
        quantities.try_emplace(lesson().control.name(), *setting);
    quantities.try_emplace(lesson().control.name(), lesson().control.lowest);
    if (lesson().uses("bandwidth") && quantities.contains("mlups")) {
        const int device = choices.team.members.front().device;
        if (!m_bandwidths.contains(device))
            m_bandwidths[device] = measureCopyBandwidth(m_machine, m_machine.device(device)) / 1e6;
        quantities["bandwidth"] = m_bandwidths[device];
    }
    if (!readings.profiles.empty()) sample.alongProfile = quantitiesAlong(readings.profiles.front());
    sample.isSceneChanged = !isTimed && (m_isSpoiled || !lesson().isAsWritten || isRedrawn(*m_scene, choices.draft));
    return m_tutor.read(std::move(sample));
}

}  // namespace flumen
