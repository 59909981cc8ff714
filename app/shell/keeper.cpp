#include "shell/keeper.hpp"

#include "base/files.hpp"
#include "output/checkpoint.hpp"
#include "saving/keepsakes.hpp"
#include "shell/library.hpp"

namespace flumen {

Keeper::Keeper(Session& session, Viewport& viewport)
    : m_session(session),
      m_viewport(viewport),
      m_autosaver(session.document(), viewport.viewpoint(),
                  [&session](const QString& text) { emit session.noticed(text); }) {}

QString Keeper::pathFor(const QString& suffix) const {
    return keepsakePath(m_session.document().scene()->title, suffix);
}

void Keeper::inBackground(const QString& path, std::function<void()> save, std::function<void()> sequel) {
    // In turn, so that of two with one name the later stays.
    m_saving = std::async(std::launch::async, [this, path, save = std::move(save), sequel = std::move(sequel),
                                               earlier = std::move(m_saving)]() mutable {
        if (earlier.valid()) earlier.get();
        try {
            save();
            QMetaObject::invokeMethod(this, [this, path, sequel] {
                sequel();
                emit m_session.wentWell(tr("Saved %1").arg(path));
            });
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(
                this, [this, text = QString::fromStdString(describe(error))] { emit m_session.noticed(text); });
        }
    });
}

void Keeper::keep(const QImage& picture) {
    const QString path = pathFor(".png");
    inBackground(path, [path, picture] { savePicture(path.toStdString(), picture); });
}

void Keeper::keepPicture() { keep(m_viewport.picture()); }

void Keeper::keepPrint(int width) {
    m_viewport.print(width, [this](const QImage& picture) { keep(picture); });
}

void Keeper::keepTable() {
    const QString path = pathFor(".csv");
    inBackground(path, [path, readings = m_session.snapshot().readings, scene = m_session.snapshot().scene] {
        saveFile(path.toStdString(), tableOf(*readings, *scene));
    });
}

void Keeper::keepScene(QString path) {
    if (path.isEmpty()) path = pathFor(".toml");
    inBackground(
        path,
        [path, scene = sceneOf(m_session.document(), m_viewport.viewpoint())] { saveScene(path.toStdString(), scene); },
        [this, path, draft = m_session.document().draft()] {
            Library::remember(path);
            m_autosaver.noteSaved(draft);
        });
}

void Keeper::send(Errand::Kind kind, const QString& path) {
    m_session.save({kind, path.toStdString(),
                    std::make_shared<const Scene>(sceneOf(m_session.document(), m_viewport.viewpoint()))});
}

void Keeper::keepCheckpoint() { send(Errand::Kind::checkpoint, pathFor(checkpointExtension)); }

void Keeper::keepResults() { send(Errand::Kind::results, pathFor("")); }

void Keeper::setRecordingResults(bool isRecording) {
    m_session.recordResultsTo(isRecording ? pathFor("").toStdString() : "");
}

void Keeper::setRecording(bool isRecording) {
    if (std::exchange(m_isRecording, isRecording) == isRecording) return;
    m_viewport.setClip(nullptr);
    if (!isRecording) return m_clip->stop();
    const QString path = pathFor(".mp4");
    m_recordedPath = path;
    m_clip = std::make_unique<Clip>(path, [this, path](const QString& failure) {
        QMetaObject::invokeMethod(this, [this, path, failure] {
            if (path == m_recordedPath) setRecording(false);
            failure.isEmpty() ? emit m_session.wentWell(tr("Saved %1").arg(path))
                              : emit m_session.noticed(tr("The recording to %1 ended early: %2.").arg(path, failure));
        });
    });
    m_viewport.setClip(m_clip.get());
}

}  // namespace flumen
