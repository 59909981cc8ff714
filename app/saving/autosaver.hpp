#pragma once
#include <QTimer>
#include <future>
#include "document/document.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// Saves a scene a moment after each change to its drawing, in a folder of the last few. Each opening has its own file.
class Autosaver : public QObject {
public:
    /// `onFailure` hears of the first of a row of failures.
    Autosaver(const Document& document, const Viewpoint& viewpoint, std::function<void(const QString&)> onFailure);
    ~Autosaver() override;

    /// The user has saved `draft` themselves.
    void noteSaved(const Draft& draft);

    /// Newest first.
    static QStringList files();
    /// The newest, or none if the user has answered an offer of it.
    static QString fileToOffer();
    static void noteAnswer(const QString& path);

private:
    void followDrawing();
    /// Unless the last is still being written. With no scene, the file goes.
    void save();
    void finish();

    const Document& m_document;
    const Viewpoint& m_viewpoint;
    std::function<void(const QString&)> m_onFailure;
    QString m_path;
    Draft m_draft;
    std::optional<Scene> m_unsaved;
    bool m_isBehind = false;
    bool m_hasFailed = false;
    QTimer m_timer;
    std::future<void> m_saving;
};

}  // namespace flumen
