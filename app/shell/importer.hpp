#pragma once
#include "shell/library.hpp"

namespace flumen {

/// Brings shapes from files into the open scene, and takes the files that are dropped on the window.
class Importer : public QObject {
public:
    Importer(Session& session, Viewport& viewport, Loader& loader, Library& library)
        : m_session(session), m_viewport(viewport), m_loader(loader), m_library(library) {}

    /// Each is fitted to the tunnel, and the last is selected. With a `pixel` of the viewpoint's, they go there.
    void bringIn(const QStringList& paths, std::optional<QPointF> pixel = {});
    /// These act on the mesh that is selected. Tipping is a quarter turn about x or y.
    void tip(int axis);
    void moveCut(int direction);

    /// For a file dialog.
    static QString kindsOfFile();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place(const std::vector<Import>& shapes, std::optional<QPointF> pixel, QStringList warnings);
    void changeMesh(const QString& name, const std::function<void(Import&)>& change);

    Session& m_session;
    Viewport& m_viewport;
    Loader& m_loader;
    Library& m_library;
};

}  // namespace flumen
