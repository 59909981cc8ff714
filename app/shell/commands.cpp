#include "shell/commands.hpp"

#include <QMenuBar>

#include "panels/styling.hpp"

namespace flumen {

Commands::Commands(QMainWindow& window, Session& session, std::function<void()> afterEach)
    : m_window(window), m_session(session), m_afterEach(std::move(afterEach)) {
    connect(&session, &Session::updated, this, &Commands::follow);
}

QMenu& Commands::beginGroup(const QString& title, QToolBar* bar) {
    m_groups.push_back({m_window.menuBar()->addMenu(title)});
    m_groups.back().menu->setToolTipsVisible(true);
    separate(bar);
    return *m_groups.back().menu;
}

void Commands::separate(QToolBar* bar) {
    m_groups.back().menu->addSeparator();
    m_bar = bar;
    if (bar != nullptr && !bar->actions().empty() && !bar->actions().last()->isSeparator()) bar->addSeparator();
}

QAction* Commands::add(const Command& command) {
    QAction* action = m_groups.back().menu->addAction(command.text);
    m_window.addAction(action);  // so that its keys work while the menus are hidden
    action->setShortcuts(command.keys);
    action->setToolTip(command.keys.empty() ? command.tip
                                            : QString("%1 (%2)").arg(command.tip, command.keys.first().toString(
                                                                                      QKeySequence::NativeText)));
    action->setCheckable(command.isOn != nullptr);
    action->setAutoRepeat(!action->isCheckable());
    action->setVisible(command.needs != Command::Needs::space);
    connect(action, &QAction::triggered, this, [this, command] {
        if (command.needs == Command::Needs::nothing || m_session.document().scene()) command.act();
        follow();
        m_afterEach();
    });
    if (m_bar != nullptr && !command.icon.empty()) m_bar->addAction(action);
    m_groups.back().actions << action;
    m_all.emplace_back(action, command);
    return action;
}

void Commands::setTheme(const Theme& theme) {
    for (const auto& [action, command] : m_all) {
        if (!command.icon.empty()) action->setIcon(themedIcon(command.icon, theme));
    }
    follow();
}

void Commands::follow() {
    const std::shared_ptr<const Scene>& scene = m_session.document().scene();
    const Command::Needs otherKind =
        scene && scene->grid.dimensions() == 3 ? Command::Needs::plane : Command::Needs::space;
    for (const auto& [action, command] : m_all) {
        if (action->isVisible() == (command.needs == otherKind)) action->setVisible(command.needs != otherKind);
        if (command.isOn) action->setChecked(command.isOn());
    }
}

}  // namespace flumen
