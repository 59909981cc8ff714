#include "runner/live_run.hpp"

namespace flumen {

LiveRun::LiveRun(Machine& machine, TextureLender lend, std::optional<FlowCache> cache)
    : m_machine(machine),
      m_lend(std::move(lend)),
      m_cache(std::move(cache)),
      m_blank{.devices = std::make_shared<const std::vector<Device>>(machine.devices())} {}

bool LiveRun::isBusy() const {
    return m_opening || m_archivist.isWriting() ||
           (isWell() && (!m_applied.paused || m_show->simulation().awaitsTeam()));
}

void LiveRun::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        current().failure = {describe(error), dynamic_cast<const InputError*>(&error) != nullptr};
        // The speed at which it went wrong is no result.
        current().readings = std::make_shared<Readings>();
        if (m_show) current().team = m_show->simulation().describeTeam({});
    }
}

void LiveRun::frame(const Controls& controls) {
    const bool wasWell = isWell();
    // A failure stands until the user does something that might mend it.
    if (controls.restarts != m_applied.restarts || controls.team != m_applied.team) current().failure.reset();
    attempt([&] {
        // First, since the scene may be about to go. A device that has failed must not be tried before its team is
        // replaced.
        if (wasWell) followErrands(controls);
        followScene(controls);
        followTeam(controls.team);
        if (isWell()) m_show->simulation().guarded([&] { m_show->frame(controls); });
    });
    m_applied = controls;
    if (m_show) m_show->pass(controls);
    current().isBuilding = m_opening || (isWell() && m_show->simulation().awaitsTeam());
}

void LiveRun::followErrands(const Controls& controls) {
    if (isWell())
        m_show->simulation().guarded(
            [&] { m_archivist.follow(controls, m_show->snapshot.scene, m_show->simulation()); });
}

void LiveRun::finishSaving(const Controls& controls) {
    attempt([&] { followErrands(controls); });
    m_archivist.finish();
}

void LiveRun::followScene(const Controls& controls) {
    try {
        const bool retries =
            (m_opening && controls.team != m_applied.team) || (!m_show && !m_opening && !m_blank.failure);
        if (controls.scene != m_applied.scene || retries) {
            m_coarsened = controls.carriesOver ? nullptr : coarsenedFor(controls.team, *controls.scene, m_machine);
            m_opening =
                std::make_unique<Simulation>(m_machine, m_coarsened ? *m_coarsened : *controls.scene, controls.team);
        }
        if (m_opening && m_opening->isBuilt()) takeOver(controls);
    } catch (const std::exception& error) {
        m_opening.reset();
        if (!m_show) throw;
        m_notices.push_back({.text = fmt::format("\"{}\" was not opened. {}", controls.scene->title, describe(error))});
    }
}

void LiveRun::takeOver(const Controls& controls) {
    m_opening->guarded([] {});
    auto show = std::make_unique<Show>(m_machine, m_coarsened ? m_coarsened : controls.scene, std::move(m_opening),
                                       m_lend, controls);
    const bool carriesOver = controls.carriesOver && m_show && m_show->snapshot.scene->title == controls.scene->title;
    show->simulation().guarded([&] { carriesOver ? show->carryOver(*m_show) : show->open(m_cache); });
    show->snapshot.devices = m_blank.devices;
    show->snapshot.isCoarsened = m_coarsened != nullptr;
    m_notices = takeNotices();
    m_show = std::move(show);
    m_team = controls.team;
}

void LiveRun::followTeam(const Team& team) {
    // A team that comes with a new scene may not suit the old one.
    if (!m_show || m_opening || std::exchange(m_team, team) == team) return;
    try {
        m_show->simulation().requestTeam(team);
    } catch (const InputError& refusal) {
        m_notices.push_back({.text = refusal.what(), .refusesTeam = true});
    }
}

std::vector<Notice> LiveRun::takeNotices() {
    if (m_show) {
        std::ranges::move(std::exchange(m_show->notices, {}), std::back_inserter(m_notices));
        std::ranges::move(m_show->simulation().takeNotices(), std::back_inserter(m_notices));
    }
    std::ranges::move(m_archivist.takeNotices(), std::back_inserter(m_notices));
    return std::exchange(m_notices, {});
}

std::optional<Report> LiveRun::report() {
    std::optional<Report> report;
    if (isWell()) attempt([&] { m_show->simulation().guarded([&] { report = m_show->simulation().report(); }); });
    return report;
}

}  // namespace flumen
