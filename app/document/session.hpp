#pragma once
#include <atomic>

#include "document/document.hpp"
#include "document/roster.hpp"
#include "lesson/control.hpp"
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
    /// Goes on with the open scene, its drawing and its flow, treated so.
    void treat(const Treatment& treatment);
    /// The one that the open scene has, or is being given.
    [[nodiscard]] Treatment treatment() const;

    /// These need an open scene. A change of the setting is a gesture of the document.
    [[nodiscard]] Control control() const { return controlOf(*m_document.scene(), m_document.scale()); }
    [[nodiscard]] std::optional<double> setting() const;
    void setSetting(double value);
    /// To the next of the control's stops, up for 1 and down for -1.
    void stepSetting(int direction);
    /// Leaves only the scene's own bodies, as the control has them.
    void clearDrawing();

    void touch(Touch touch);
    void setView(const View& view);
    void setPaused(bool paused);
    void setFullSpeed(bool fullSpeed);
    void stepOnce();
    void restart();
    void setPace(double pace);
    /// Pauses at one of the snapshot's moments.
    void rewindTo(std::int64_t step);
    /// To the next moment, back for -1 and on for 1.
    void rewindBy(int direction);
    void skipDevelopment();
    void save(Errand errand);
    /// An empty name ends the recording.
    void recordResultsTo(const std::string& folder);

    [[nodiscard]] bool hidesAnswer() const { return m_hidesAnswer; }
    void setHidesAnswer(bool hides);

    /// See Runner::finish().
    std::optional<Report> finish();

signals:
    /// The snapshot or the controls are new.
    void updated();
    void noticed(const QString& text);
    void wentWell(const QString& text);

private:
    [[nodiscard]] Choices choices() const { return {m_document.draft(), m_roster.team(), treatment()}; }
    void post();
    void collect();

    Document m_document;
    std::optional<Team> m_usersTeam;  ///< while a lesson has put its own in place
    bool m_hidesAnswer = false;
    Roster m_roster;
    Controls m_controls;
    std::atomic<bool> m_collectIsQueued = false;
    Runner m_runner;
    std::shared_ptr<const Snapshot> m_snapshot = m_runner.latest();
};

}  // namespace flumen
