#include "shell/workspace.hpp"

#include <QApplication>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>

#include "panels/activity_panel.hpp"
#include "panels/devices_panel.hpp"
#include "panels/flow_panel.hpp"
#include "panels/styling.hpp"

namespace flumen {

Workspace::Workspace(QMainWindow& window, Session& session, Viewport& viewport, Theme& theme,
                     std::function<void()> onTheme)
    : m_window(window), m_session(session), m_viewport(viewport), m_theme(theme), m_onTheme(std::move(onTheme)) {
    for (const auto& [bar, area] : {std::pair(tools, Qt::LeftToolBarArea), std::pair(views, Qt::TopToolBarArea)}) {
        bar->setObjectName(bar->windowTitle());
        bar->setMovable(false);
        bar->setIconSize({3 * gap, 3 * gap});
        window.addToolBar(area, bar);
    }
    window.setContextMenuPolicy(Qt::NoContextMenu);
    connect(&session.document(), &Document::opened, this, &Workspace::followScene);
    connect(&session.document().history(), &QUndoStack::indexChanged, this, &Workspace::followInstruments);
}

Workspace::~Workspace() {
    qDeleteAll(docks);  // they use the session, which would otherwise go before them
    if (isProjecting()) QApplication::setFont(m_usualFont);
}

void Workspace::addDocks(const QList<QAction*>& deviceCommands) {
    const auto add = [&](Dock which, const QString& title, QWidget* contents) {
        docks[which] = new QDockWidget(title);
        docks[which]->setObjectName(title + " dock");
        docks[which]->setWidget(contents);
        m_window.addDockWidget(which < plotsDock ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea, docks[which]);
        docks[which]->setVisible(which < plotsDock);
    };
    add(lessonDock, tr("Lesson"), m_lesson = new LessonPanel(m_session, m_theme));
    add(devicesDock, tr("Devices"), scrolling(new DevicesPanel(m_session, m_theme, deviceCommands)));
    add(flowDock, tr("Flow"), scrolling(new FlowPanel(m_session)));
    add(plotsDock, tr("Plots"), m_plots = new PlotsPanel(m_session, m_theme));
    add(activityDock, tr("Activity"), new ActivityPanel(m_session, m_theme));
    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_window.tabifyDockWidget(docks[devicesDock], docks[flowDock]);
    m_window.tabifyDockWidget(docks[plotsDock], docks[activityDock]);
    docks[devicesDock]->raise();
    m_window.resizeDocks({docks[lessonDock]}, {46 * gap}, Qt::Horizontal);
    m_window.resizeDocks({docks[lessonDock], docks[devicesDock]}, {64 * gap, 32 * gap}, Qt::Vertical);
    m_window.resizeDocks({docks[plotsDock], docks[activityDock]}, {26 * gap, 26 * gap}, Qt::Vertical);
}

void Workspace::setLight(bool isLight) {
    m_isLight = isLight;
    m_theme = isLight ? lightTheme() : darkTheme();
    applyTheme(m_theme);
    m_window.setWindowIcon(themedIcon("flumen", m_theme));
    m_onTheme();
    m_viewport.refresh();
}

/// Text is 24 pixels on a screen of 1080 lines, and in proportion on others, down to 16.
void Workspace::fitScreen() {
    const QSize screen = m_window.screen()->size();
    const int text = std::max(qRound(24 * std::min(screen.height() / 1080.0, screen.width() / 1440.0)), 16);
    QFont font = m_usualFont;
    if (isProjecting()) font.setPixelSize(text);
    QApplication::setFont(font);
    const int icon = isProjecting() ? std::max(text * 3 / 2 - 1, 3 * gap) : 3 * gap;
    for (QToolBar* bar : {tools, views}) bar->setIconSize({icon, icon});
    m_viewport.setMagnification(isProjecting() ? text / ImGuiLayer::textSize : 1);
    if (isProjecting()) m_window.resizeDocks({docks[lessonDock]}, {qRound(0.27 * screen.width())}, Qt::Horizontal);
}

void Workspace::setProjecting(bool isProjecting) {
    if (isProjecting == m_desk.has_value()) return;
    m_window.menuBar()->setVisible(!isProjecting);
    for (QDockWidget* dock : docks) {
        const std::unique_ptr<QWidget> blank(dock->titleBarWidget());
        dock->setTitleBarWidget(isProjecting ? new QWidget : nullptr);
    }
    if (const std::optional<Desk> desk = std::exchange(m_desk, std::nullopt)) {
        m_screenKeeper.reset();
        m_window.windowHandle()->disconnect(this);
        setLight(desk->isLight);
        fitScreen();
        m_window.showNormal();
        m_window.restoreGeometry(desk->geometry);
        m_window.restoreState(desk->docks);
        return;
    }
    m_desk = {m_window.saveGeometry(), m_window.saveState(), m_isLight};
    m_screenKeeper.emplace();
    for (const Dock dock : {devicesDock, flowDock}) docks[dock]->hide();
    setLight(true);
    m_window.showFullScreen();
    fitScreen();
    // A projector that is plugged in later changes the screen, or its size.
    connect(m_window.windowHandle(), &QWindow::screenChanged, this, &Workspace::fitScreen);
    connect(m_window.windowHandle(), &QWindow::heightChanged, this, &Workspace::fitScreen, Qt::QueuedConnection);
}

void Workspace::setPinned(bool isPinned) {
    m_isPinned = isPinned;
    m_viewport.setPinned(isPinned);
    m_lesson->plotView().setPinned(isPinned);
    for (PlotView* view : m_plots->plotViews()) view->setPinned(isPinned);
}

/// A lesson brings its dock with it, and one about computing the timeline too. They go again when it does.
void Workspace::followScene() {
    const Scene& scene = *m_session.document().scene();
    const bool isTimed = scene.lesson && scene.lesson->team;
    m_window.setWindowTitle(QString::fromStdString(scene.title + " — Flumen"));
    if (scene.lesson ? m_hasHiddenLesson : !docks[lessonDock]->isHidden())
        docks[lessonDock]->setHidden(m_hasHiddenLesson = !scene.lesson);
    QDockWidget& activity = *docks[activityDock];
    if (isTimed ? activity.isHidden() : m_hasOpenedActivity) activity.setVisible(m_hasOpenedActivity = isTimed);
    if (isTimed) activity.raise();
    followInstruments();
}

/// One that has just been placed is plotted at once.
void Workspace::followInstruments() {
    const Document& document = m_session.document();
    if (!document.scene()) return;
    const Instruments& all = document.instruments();
    const auto [probes, lines] = std::exchange(m_instruments, {all.probes.size(), all.profiles.size()});
    if (std::exchange(m_leaps, document.leaps()) != document.leaps() ||
        (all.probes.size() <= probes && all.profiles.size() <= lines))
        return;
    m_plots->turnTo(all.probes.size() > probes ? all.probes.back().name : all.profiles.back().name);
    docks[plotsDock]->show();
    docks[plotsDock]->raise();
}

void Workspace::recall() {
    const QSettings settings;
    m_window.restoreGeometry(settings.value("geometry").toByteArray());
    m_window.restoreState(settings.value("docks").toByteArray());
    setLight(settings.value("light").toString() == "true");
}

void Workspace::remember() const {
    if (m_hasHiddenLesson) docks[lessonDock]->show();
    if (m_hasOpenedActivity) docks[activityDock]->hide();
    const Desk desk = m_desk.value_or(Desk{m_window.saveGeometry(), m_window.saveState(), m_isLight});
    QSettings settings;
    settings.setValue("geometry", desk.geometry);
    settings.setValue("docks", desk.docks);
    settings.setValue("light", desk.isLight);
}

}  // namespace flumen
