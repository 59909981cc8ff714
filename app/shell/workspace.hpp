#pragma once
#include <QDockWidget>
#include <QMainWindow>
#include <QToolBar>

#include "panels/lesson_panel.hpp"
#include "panels/plots_panel.hpp"
#include "shell/screen_keeper.hpp"
#include "shell/viewport.hpp"

namespace flumen {

/// Where everything lies in the window and how it looks: bars, docks, the theme and projector mode.
class Workspace : public QObject {
public:
    /// It keeps `theme` by reference, and changes it. `onTheme` is then called.
    Workspace(QMainWindow& window, Session& session, Viewport& viewport, Theme& theme, std::function<void()> onTheme);
    ~Workspace() override;

    /// The Devices dock shows each of `deviceCommands` as a button.
    void addDocks(const QList<QAction*>& deviceCommands);

    [[nodiscard]] bool isLight() const { return m_isLight; }
    void setLight(bool isLight);
    [[nodiscard]] bool isProjecting() const { return m_desk.has_value(); }
    void setProjecting(bool isProjecting);
    [[nodiscard]] bool isPinned() const { return m_isPinned; }
    /// The picture and every plot.
    void setPinned(bool isPinned);

    /// From and to the user's settings. What is damaged there is left out.
    void recall();
    void remember() const;

    QToolBar* tools = new QToolBar(tr("Tools"));
    QToolBar* views = new QToolBar(tr("Views"));
    enum Dock { lessonDock, devicesDock, flowDock, plotsDock, activityDock, dockCount };
    std::array<QDockWidget*, dockCount> docks{};

private:
    /// What projector mode goes back to.
    struct Desk {
        QByteArray geometry;
        QByteArray docks;
        bool isLight = false;
    };

    void fitScreen();
    void followScene();
    void followInstruments();

    QMainWindow& m_window;
    Session& m_session;
    Viewport& m_viewport;
    Theme& m_theme;
    std::function<void()> m_onTheme;
    LessonPanel* m_lesson = nullptr;
    PlotsPanel* m_plots = nullptr;
    QFont m_usualFont = m_window.font();
    bool m_isLight = false;
    bool m_isPinned = false;
    bool m_hasHiddenLesson = false;
    bool m_hasOpenedActivity = false;
    std::optional<Desk> m_desk;
    std::optional<ScreenKeeper> m_screenKeeper;
    std::pair<std::size_t, std::size_t> m_instruments;  ///< probes and lines
    int m_leaps = 0;
};

}  // namespace flumen
