#pragma once
#include <QMainWindow>
#include <QToolBar>

#include "document/session.hpp"
#include "render/theme.hpp"

namespace flumen {

/// Something that the user can do.
struct Command {
    enum class Needs { nothing, scene, plane, space };

    QString text;
    QList<QKeySequence> keys;
    QString tip;
    std::function<void()> act;
    std::string icon;
    Needs needs = Needs::scene;  ///< in the other kind of scene it is hidden
    std::function<bool()> isOn;  ///< for one that is shown as ticked
};

/// The one list of commands, from which the menus, the tool bars, the keys and the key sheet all come.
class Commands : public QObject {
public:
    struct Group {
        QMenu* menu;
        QList<QAction*> actions;
    };

    /// `afterEach` is called when a command has acted.
    Commands(QMainWindow& window, Session& session, std::function<void()> afterEach);

    /// What is added next goes into a new menu, and onto `bar` where it has an icon.
    QMenu& beginGroup(const QString& title, QToolBar* bar);
    void separate(QToolBar* bar);
    QAction* add(const Command& command);

    void setTheme(const Theme& theme);
    [[nodiscard]] const std::vector<Group>& groups() const { return m_groups; }

private:
    void follow();

    QMainWindow& m_window;
    Session& m_session;
    std::function<void()> m_afterEach;
    QToolBar* m_bar = nullptr;
    std::vector<Group> m_groups;
    std::vector<std::pair<QAction*, Command>> m_all;
};

}  // namespace flumen
