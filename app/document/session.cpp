#include "document/session.hpp"
#include <fmt/ranges.h>

namespace flumen {
namespace {

bool hasTeam(const Scene& scene) { return scene.lesson && scene.lesson->team; }

/// Finding the devices takes a moment, so the window waits for it only where the scene rules some of them out.
Team firstTeamFor(const Scene& scene, const Team& users) {
    Team wanted = hasTeam(scene) ? teamFor(*scene.lesson->team, users) : users;
    if (scene.method.precision != Precision::fp64) return wanted;
    Roster roster(wanted);
    roster.setDevices(findDevices());
    roster.require(scene.method.precision);
    return roster.team();
}

}  // namespace

Session::Session(Scene scene, const Team& team, Runner::SharingMaker makeSharing)
    : m_usersTeam(hasTeam(scene) ? std::optional(team) : std::nullopt),
      m_roster(firstTeamFor(scene, team)),
      m_controls{.scene = std::make_shared<const Scene>(std::move(scene)), .team = m_roster.team()},
      m_runner(
          m_controls,
          [this] {
              if (!m_collectIsQueued.exchange(true))
                  QMetaObject::invokeMethod(this, &Session::collect, Qt::QueuedConnection);
          },
          std::move(makeSharing)) {
    connect(&m_document, &Document::changed, this, &Session::post);
    connect(&m_roster, &Roster::changed, this, &Session::post);
}

void Session::post() {
    m_controls.team = m_roster.team();
    if (m_document.scene()) m_controls.edits = {m_document.scene(), m_document.draft(), m_controls.edits.view};
    m_runner.post(m_controls);
    emit updated();
}

void Session::collect() {
    m_collectIsQueued = false;
    m_snapshot = m_runner.latest();
    if (m_snapshot->scene != m_document.scene()) {
        m_controls.edits = {};
        m_roster.setDevices(*m_snapshot->devices);
        m_snapshot->wasCarriedOver ? m_document.carryOver(m_snapshot->scene, m_snapshot->scale)
                                   : m_document.open(m_snapshot->scene, m_snapshot->scale);
        m_roster.require(m_controls.scene->method.precision);
        if (const auto& warnings = m_snapshot->scene->warnings; !warnings.empty() && !m_snapshot->wasCarriedOver)
            emit noticed(QString::fromStdString(fmt::format("{}", fmt::join(warnings, "\n"))));
    } else if (m_snapshot->devices && m_roster.devices().empty() && m_snapshot->failure &&
               !m_snapshot->failure->isBadInput) {
        m_roster.setDevices(*m_snapshot->devices);  // so that another can be ticked
    }
    for (const Notice& notice : m_runner.takeNotices()) {
        m_roster.follow(notice);
        if (notice.pauses) setPaused(true);
        if (notice.endsRecording) recordResultsTo({});
        emit(this->*(notice.isGoodNews ? &Session::wentWell : &Session::noticed))(QString::fromStdString(notice.text));
    }
    emit updated();
}

void Session::open(Scene scene) {
    m_controls.scene = std::make_shared<const Scene>(std::move(scene));
    m_controls.carriesOver = m_controls.paused = false;
    m_controls.pace = 1;
    // Both at once, since a lesson's team is not for the scene that is leaving.
    const QSignalBlocker quiet(m_roster);
    if (const auto users = std::exchange(m_usersTeam, std::nullopt)) m_roster.adopt(*users);
    if (hasTeam(*m_controls.scene))
        m_roster.adopt(teamFor(*m_controls.scene->lesson->team, m_usersTeam.emplace(m_roster.team())));
    m_roster.require(m_controls.scene->method.precision);
    post();
}

Treatment Session::treatment() const {
    return Treatment::of(m_controls.carriesOver && m_snapshot->isBuilding ? *m_controls.scene : *m_document.scene());
}

void Session::treat(const Treatment& treatment) {
    if (treatment == this->treatment() || obstacleTo(treatment, *m_document.scene())) return;
    m_controls.scene = std::make_shared<const Scene>(treated(*m_document.scene(), treatment));
    m_controls.carriesOver = true;
    m_roster.require(treatment.method.precision);
    post();
}

std::optional<double> Session::setting() const {
    const std::optional<double> set = settingOf(control(), *m_document.scene(), choices());
    if (set || !control().isOfComputing() || m_snapshot->team.members.empty()) return set;
    // What is automatic has a value too.
    return control().kind == ControlKind::share ? m_snapshot->team.members.front().share
                                                : std::max(m_snapshot->team.haloDepth, 1);
}

void Session::setSetting(double value) {
    Choices turned = choices();
    turn(control(), value, *m_document.scene(), turned);
    m_document.change(QString::fromStdString(control().label), turned.draft);
    if (turned.team != m_roster.team()) m_roster.adopt(turned.team);
    treat(turned.treatment);
}

void Session::stepSetting(int direction) {
    const Control dial = control();
    const double now = setting().value_or(dial.lowest);
    double next =
        dial.isLogarithmic() ? now * std::pow(2, direction) : now + direction * (dial.highest - dial.lowest) / 10;
    std::vector<double> stops = dial.stops;
    if (direction < 0) std::ranges::reverse(stops);
    const auto stop = std::ranges::find_if(
        stops, [&](double value) { return direction * (value - now) > 1e-4 * std::abs(now) + 1e-12; });
    if (stop != stops.end()) next = *stop;
    setSetting(next);
    m_document.endGesture();
}

void Session::clearDrawing() {
    const Scene& scene = *m_document.scene();
    Choices cleared = choices();
    cleared.draft.bodies = Draft::of(scene).bodies;
    if (const std::optional<double> value = setting(); value && !control().bodies.empty())
        turn(control(), *value, scene, cleared);
    m_document.endGesture();
    m_document.change(tr("Clear Drawing"), cleared.draft);
    m_document.endGesture();
}

void Session::touch(Touch touch) {
    constexpr std::size_t mostWaiting = 256;
    touch.number = m_controls.touches.empty() ? 1 : m_controls.touches.back().number + 1;
    m_controls.touches.push_back(touch);
    if (m_controls.touches.size() > mostWaiting) m_controls.touches.pop_front();
    post();
}

void Session::setPace(double pace) {
    m_controls.pace = std::clamp(pace, 1.0 / 64, 16.0);
    m_controls.fullSpeed = false;
    post();
}

void Session::rewindTo(std::int64_t step) {
    m_controls.rewindStep = step;
    ++m_controls.rewinds;
    setPaused(true);
}

void Session::rewindBy(int direction) {
    const std::vector<std::int64_t>& moments = m_snapshot->moments;
    const auto later = std::ranges::upper_bound(moments, m_snapshot->step);
    const auto notEarlier = std::ranges::lower_bound(moments, m_snapshot->step);
    if (direction > 0 && later != moments.end()) rewindTo(*later);
    if (direction < 0 && notEarlier != moments.begin()) rewindTo(notEarlier[-1]);
    if (direction < 0 && moments.empty())
        emit noticed(tr("There is nothing to go back to yet, or the grid is too large to keep copies of."));
}

void Session::skipDevelopment() {
    ++m_controls.skips;
    post();
}

void Session::save(Errand errand) {
    if (m_snapshot->failure) return emit noticed(tr("There is no flow to save."));
    constexpr std::size_t mostWaiting = 16;
    errand.number = m_controls.errands.empty() ? 1 : m_controls.errands.back().number + 1;
    m_controls.errands.push_back(std::move(errand));
    if (m_controls.errands.size() > mostWaiting) m_controls.errands.pop_front();
    post();
}

void Session::recordResultsTo(const std::string& folder) {
    m_controls.recordsTo = folder;
    post();
}

void Session::setHidesAnswer(bool hides) {
    m_hidesAnswer = hides;
    emit updated();
}

void Session::setView(const View& view) {
    if (std::exchange(m_controls.edits.view, view) != view) post();
}

void Session::setPaused(bool paused) {
    m_controls.paused = paused;
    post();
}

void Session::setFullSpeed(bool fullSpeed) {
    m_controls.fullSpeed = fullSpeed;
    post();
}

void Session::stepOnce() {
    ++m_controls.singleSteps;
    setPaused(true);
}

void Session::restart() {
    ++m_controls.restarts;
    post();
}

std::optional<Report> Session::finish() {
    std::optional<Report> report = m_runner.finish();
    m_snapshot = m_runner.latest();
    for (const Notice& notice : m_runner.takeNotices()) {
        if (!notice.isGoodNews) emit noticed(QString::fromStdString(notice.text));
    }
    return report;
}

}  // namespace flumen
