#include "shell/library.hpp"

#include <QDir>
#include <QSettings>

#include "output/checkpoint.hpp"
#include "scene/catalogue.hpp"
#include "scene/tunnel.hpp"

namespace flumen {
namespace {

constexpr auto recentKey = "recentFiles";

/// A lesson's name, or else the absolute path, which no lesson has.
std::string fullNameOf(const std::string& name) {
    if (!namesAFile(name)) return name;
    const QString path = QFileInfo(QString::fromStdString(name)).absoluteFilePath();
    Library::remember(path);
    return path.toStdString();
}

}  // namespace

Library::Library(Session& session, Loader& loader, const std::string& current)
    : m_session(session), m_loader(loader), m_current(fullNameOf(current)) {}

void Library::open(const std::string& name) {
    m_loader.cancel();
    m_current = namesALesson(name) ? name : fullNameOf(name);  // first, so that the next key goes on past a bad file
    if (namesALesson(name)) return m_session.open(loadLesson(name));
    m_loader.start(QFileInfo(QString::fromStdString(name)).fileName(), [this, name](const Progress& progress) {
        return [this, scene = loadSceneOrCheckpoint(name, {}, progress)] { m_session.open(scene); };
    });
}

void Library::reopen() {
    m_current.empty() ? openPlainTunnel(m_session.controls().scene->grid.dimensions()) : open(m_current);
}

void Library::openPlainTunnel(int dimensions) {
    m_loader.cancel();
    m_current.clear();
    m_session.open(plainTunnel(dimensions));
}

void Library::turn(int direction) {
    std::vector<std::string> names;
    if (const QFileInfo file(QString::fromStdString(m_current)); file.isAbsolute()) {
        for (const QFileInfo& other : file.dir().entryInfoList({"*.toml"}, QDir::Files, QDir::Name))
            names.push_back(other.absoluteFilePath().toStdString());
    }
    if (names.size() < 2) {
        names.clear();
        std::ranges::transform(lessons(), std::back_inserter(names), &BuiltInLesson::name);
    }
    const auto here = std::ranges::find(names, m_current);
    open(here == names.end()
             ? names.front()
             : names[wrapped(static_cast<int>(here - names.begin()) + direction, static_cast<int>(names.size()))]);
}

QStringList Library::recentFiles() { return QSettings().value(recentKey).toStringList(); }

void Library::remember(const QString& path) {
    constexpr int mostKept = 8;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentKey, paths.mid(0, mostKept));
}

}  // namespace flumen
