#pragma once
#include <future>

#include "shell/viewport.hpp"

namespace flumen {

/// Saves what is on show, without a question and without holding up the window, and says where it went.
class Keeper : public QObject {
public:
    Keeper(Session& session, Viewport& viewport) : m_session(session), m_viewport(viewport) {}
    ~Keeper() override { m_viewport.setClip(nullptr); }

    void keepPicture();
    void keepTable();
    /// With no path, it goes where the others do.
    void keepScene(QString path = {});
    [[nodiscard]] bool isRecording() const { return m_isRecording; }
    void setRecording(bool isRecording);

private:
    [[nodiscard]] QString pathFor(const QString& suffix) const;
    void inBackground(const QString& path, std::function<void()> save);

    Session& m_session;
    Viewport& m_viewport;
    std::unique_ptr<Clip> m_clip;
    QString m_recordedPath;
    bool m_isRecording = false;
    std::vector<std::future<void>> m_saving;
};

}  // namespace flumen
