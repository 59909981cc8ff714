#include "saving/autosaver.hpp"
#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include "base/system.hpp"
#include "lesson/control.hpp"
#include "saving/keepsakes.hpp"

namespace flumen {
namespace {

constexpr auto answeredKey = "answeredAutosave";
constexpr int mostKept = 20;

QDir folder() { return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/flumen/autosave"; }

}  // namespace

Autosaver::Autosaver(const Document& document, const Viewpoint& viewpoint,
                     std::function<void(const QString&)> onFailure)
    : m_document(document), m_viewpoint(viewpoint), m_onFailure(std::move(onFailure)) {
    m_timer.setInterval(1000);
    connect(&m_timer, &QTimer::timeout, this, [this] { m_isBehind ? save() : m_timer.stop(); });
    connect(&document, &Document::changed, this, &Autosaver::followDrawing);
    connect(&document, &Document::opened, this, [this](bool wasCarriedOver) {
        if (wasCarriedOver) return;
        finish();
        m_path = folder().filePath(datedName(m_document.scene()->title) + ".toml");
        m_draft = m_document.draft();
    });
}

Autosaver::~Autosaver() { finish(); }

void Autosaver::followDrawing() {
    if (std::exchange(m_draft, m_document.draft()) == m_document.draft()) return;
    const Scene& scene = *m_document.scene();
    const bool isDrawnIn = (scene.lesson ? isRedrawn(scene, m_draft) : *m_draft.bodies != scene.bodies) ||
                           *m_draft.instruments != *Draft::of(scene).instruments;
    if (!isDrawnIn && !m_unsaved) return;
    m_unsaved = isDrawnIn ? std::optional(sceneOf(m_document, m_viewpoint)) : std::nullopt;
    m_isBehind = true;
    if (!m_timer.isActive()) m_timer.start();
}

void Autosaver::noteSaved(const Draft& draft) {
    if (draft != m_draft) return;
    m_unsaved.reset();
    m_isBehind = true;
    m_timer.start();
}

void Autosaver::save() {
    if (m_saving.valid() && m_saving.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    m_isBehind = false;
    m_saving = std::async(std::launch::async, [this, path = m_path, scene = m_unsaved] {
        yieldToTheWindow();
        try {
            if (!scene) return static_cast<void>(QFile::remove(path));
            saveScene(path.toStdString(), *scene);
            m_hasFailed = false;
            for (const QString& old : files().mid(mostKept)) QFile::remove(old);
        } catch (const std::exception& error) {
            if (!std::exchange(m_hasFailed, true))
                QMetaObject::invokeMethod(this,
                                          [this, text = tr("Autosave failed. ") + error.what()] { m_onFailure(text); });
        }
    });
}

void Autosaver::finish() {
    if (m_isBehind && m_saving.valid()) m_saving.wait();
    if (m_isBehind) save();
    m_unsaved.reset();
}

QStringList Autosaver::files() {
    QStringList paths;
    for (const QFileInfo& file : folder().entryInfoList({"*.toml"}, QDir::Files, QDir::Time))
        paths << file.absoluteFilePath();
    return paths;
}

QString Autosaver::fileToOffer() {
    const QFileInfo newest(files().value(0));
    return newest.exists() && newest.lastModified().toMSecsSinceEpoch() > QSettings().value(answeredKey).toLongLong()
               ? newest.filePath()
               : QString();
}

void Autosaver::noteAnswer(const QString& path) {
    QSettings().setValue(answeredKey, QFileInfo(path).lastModified().toMSecsSinceEpoch());
}

}  // namespace flumen
