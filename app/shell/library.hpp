#pragma once
#include <QStringList>

#include "shell/loader.hpp"

namespace flumen {

/// Opens scenes, goes from one to the next, and remembers the files.
class Library {
public:
    /// `current` is the file or lesson that the session starts with.
    Library(Session& session, Loader& loader, const std::string& current);

    /// A scene, a checkpoint, a geometry file or a built-in lesson. The session is told of any refusal.
    void open(const std::string& name);
    /// The next for 1 and the one before for -1: among the built-in lessons, or among the scenes in a file's folder.
    void turn(int direction);
    void reopen();
    void openPlainTunnel(int dimensions);

    static QStringList recentFiles();
    static void remember(const QString& path);

private:
    Session& m_session;
    Loader& m_loader;
    std::string m_current;  ///< empty in a plain tunnel
};

}  // namespace flumen
