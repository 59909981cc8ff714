#include "document/session.hpp"

namespace flumen {
namespace {

/// Finding the devices takes a moment, so the window waits for it only where the scene rules some of them out.
Team teamFor(const Scene& scene, const Team& wanted) {
    if (scene.method.precision != Precision::fp64) return wanted;
    Roster roster(wanted);
    roster.setDevices(findDevices());
    roster.require(scene.method.precision);
    return roster.team();
}

}  // namespace

Session::Session(Scene scene, const Team& team, Runner::SharingMaker makeSharing)
    : m_roster(teamFor(scene, team)),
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
    if (m_document.scene())
        m_controls.edits = {m_document.scene(), m_document.bodies(), m_document.viscosity(), m_controls.edits.view};
    m_runner.post(m_controls);
    emit updated();
}

void Session::collect() {
    m_collectIsQueued = false;
    m_snapshot = m_runner.latest();
    if (m_snapshot->scene != m_document.scene()) {
        m_controls.edits.view = {};
        m_roster.setDevices(*m_snapshot->devices);
        m_document.open(m_snapshot->scene, m_snapshot->scale);
        m_roster.require(m_controls.scene->method.precision);
    } else if (m_snapshot->devices && m_roster.devices().empty() && m_snapshot->failure &&
               !m_snapshot->failure->isBadInput) {
        m_roster.setDevices(*m_snapshot->devices);  // so that another can be ticked
    }
    for (const Notice& notice : m_runner.takeNotices()) {
        m_roster.follow(notice);
        if (notice.pauses) setPaused(true);
        emit noticed(QString::fromStdString(notice.text));
    }
    emit updated();
}

void Session::open(Scene scene) {
    m_controls.scene = std::make_shared<const Scene>(std::move(scene));
    m_roster.require(m_controls.scene->method.precision);
    post();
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
    return report;
}

}  // namespace flumen
