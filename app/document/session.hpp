#pragma once
#include <atomic>

#include "document/document.hpp"
#include "document/roster.hpp"
#include "runner/runner.hpp"

namespace flumen {

/// Joins the document and the roster to the runner: their changes go out as controls, and snapshots come back.
class Session : public QObject {
    Q_OBJECT

public:
    Session(Scene scene, const Team& team, Runner::SharingMaker makeSharing = {});

    [[nodiscard]] Document& document() { return m_document; }
    [[nodiscard]] Roster& roster() { return m_roster; }
    [[nodiscard]] const Snapshot& snapshot() const { return *m_snapshot; }
    [[nodiscard]] const Controls& controls() const { return m_controls; }
    [[nodiscard]] bool isRunning() const { return m_snapshot->scene && !m_snapshot->failure && !m_controls.paused; }

    /// The present scene carries on until the new one runs.
    void open(Scene scene);
    void setView(const View& view);
    void setPaused(bool paused);
    void setFullSpeed(bool fullSpeed);
    void stepOnce();
    void restart();

    /// See Runner::finish().
    std::optional<Report> finish();

signals:
    /// The snapshot or the controls are new.
    void updated();
    void noticed(const QString& text);

private:
    void post();
    void collect();

    Document m_document;
    Roster m_roster;
    Controls m_controls;
    std::atomic<bool> m_collectIsQueued = false;
    Runner m_runner;
    std::shared_ptr<const Snapshot> m_snapshot = m_runner.latest();
};

}  // namespace flumen
