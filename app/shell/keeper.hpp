#pragma once
#include <future>

#include "saving/autosaver.hpp"
#include "shell/viewport.hpp"

namespace flumen {

/// Saves what is on show, without a question and without holding up the window, and says where it went.
class Keeper : public QObject {
public:
    Keeper(Session& session, Viewport& viewport);
    ~Keeper() override { m_viewport.setClip(nullptr); }

    void keepPicture();
    void keepTable();
    /// With no path, it goes where the others do.
    void keepScene(QString path = {});
    void keepCheckpoint();
    /// Of the flow alone.
    void keepPrint(int width);
    /// Fields and tables, in a folder of their own.
    void keepResults();
    void setRecordingResults(bool isRecording);
    [[nodiscard]] bool isRecording() const { return m_isRecording; }
    void setRecording(bool isRecording);

private:
    [[nodiscard]] QString pathFor(const QString& suffix) const;
    /// `sequel` follows on this thread, if it goes well.
    void inBackground(
        const QString& path, std::function<void()> save, std::function<void()> sequel = [] {});
    void keep(const QImage& picture);
    void send(Errand::Kind kind, const QString& path);

    Session& m_session;
    Viewport& m_viewport;
    Autosaver m_autosaver;
    std::unique_ptr<Clip> m_clip;
    QString m_recordedPath;
    bool m_isRecording = false;
    std::future<void> m_saving;
};

}  // namespace flumen
