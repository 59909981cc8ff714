#include "shell/keeper.hpp"

#include "saving/keepsakes.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"
#include "shell/library.hpp"

namespace flumen {

namespace {

/// Without its lesson, if that names a probe which is gone or a grid which no longer suits it.
std::string textThatOpens(Scene scene) {
    try {
        std::string text = writeScene(scene);
        parseScene(text, "");
        return text;
    } catch (const InputError&) {
        scene.lesson.reset();
        return writeScene(scene);
    }
}

}  // namespace

QString Keeper::pathFor(const QString& suffix) const {
    return keepsakePath(m_session.document().scene()->title, suffix);
}

void Keeper::inBackground(const QString& path, std::function<void()> save) {
    std::erase_if(m_saving,
                  [](const std::future<void>& job) { return job.wait_for(WallTime()) == std::future_status::ready; });
    m_saving.push_back(std::async(std::launch::async, [this, path, save = std::move(save)] {
        try {
            save();
            QMetaObject::invokeMethod(this, [this, path] {
                if (path.endsWith(".toml")) Library::remember(path);
                m_viewport.showNews(tr("Saved %1").arg(path));
            });
        } catch (const Error& error) {
            QMetaObject::invokeMethod(this, [this, text = QString(error.what())] { emit m_session.noticed(text); });
        }
    }));
}

void Keeper::keepPicture() {
    const QString path = pathFor("png");
    inBackground(path, [path, picture = m_viewport.picture()] { savePicture(path, picture); });
}

void Keeper::keepTable() {
    const QString path = pathFor("csv");
    inBackground(path, [path, readings = m_session.snapshot().readings, scene = m_session.snapshot().scene] {
        saveText(path, tableOf(*readings, *scene));
    });
}

void Keeper::keepScene(QString path) {
    const Document& document = m_session.document();
    Scene scene = document.draft().laidOver(*document.scene());
    scene.viewing.field = m_viewport.viewpoint().field;
    scene.viewing.layers = m_viewport.viewpoint().layers;
    if (scene.lesson && (!scene.lesson->isAsWritten || isRedrawn(*document.scene(), document.draft())))
        scene.lesson.reset();
    if (path.isEmpty()) path = pathFor("toml");
    inBackground(path, [path, scene] { saveText(path, textThatOpens(scene)); });
}

void Keeper::setRecording(bool isRecording) {
    if (std::exchange(m_isRecording, isRecording) == isRecording) return;
    m_viewport.setClip(nullptr);
    if (!isRecording) return m_clip->stop();
    const QString path = pathFor("mp4");
    m_recordedPath = path;
    m_clip = std::make_unique<Clip>(path, [this, path](const QString& failure) {
        QMetaObject::invokeMethod(this, [this, path, failure] {
            if (path == m_recordedPath) setRecording(false);
            failure.isEmpty() ? m_viewport.showNews(tr("Saved %1").arg(path))
                              : emit m_session.noticed(tr("The recording to %1 ended early: %2.").arg(path, failure));
        });
    });
    m_viewport.setClip(m_clip.get());
}

}  // namespace flumen
