#include "shell/main_window.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QPainter>
#include <QScreen>
#include <QToolBar>

#include "render/gl_sharing.hpp"
#include "scene/catalogue.hpp"
#include "shell/activity_panel.hpp"
#include "shell/devices_panel.hpp"
#include "shell/flow_panel.hpp"
#include "shell/styling.hpp"

namespace flumen {
namespace {

std::unique_ptr<QOffscreenSurface> makeSurface() {
    auto surface = std::make_unique<QOffscreenSurface>();
    surface->create();
    return surface;
}

}  // namespace

void prepareGl() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setRenderableType(QSurfaceFormat::OpenGL);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    qputenv("QT_QPA_UPDATE_IDLE_TIME", "0");  // the viewport paces itself, so Qt need not rest 5 ms before each frame
}

MainWindow::MainWindow(Scene scene, const Team& team)
    : m_sharingSurface(makeSurface()),
      m_session(std::move(scene), team, [&surface = *m_sharingSurface] { return makeGlSharing(surface); }),
      m_viewport(new Viewport(m_session, m_theme)),
      m_toolBar(new QToolBar(tr("Tools"))) {
    QWidget* flow = createWindowContainer(m_viewport);
    flow->setMinimumSize(68 * gap, 36 * gap);
    flow->setFocusPolicy(Qt::StrongFocus);
    setCentralWidget(flow);
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({3 * gap, 3 * gap});
    addToolBar(Qt::LeftToolBarArea, m_toolBar);

    addFileMenu();
    addEditMenu();
    addFlowMenu();
    auto* devices = new DevicesPanel(m_session, m_theme, addDevicesMenu());
    auto* settings = new FlowPanel(m_session);
    settings->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    const QList docks{addDock(tr("Devices"), scrolling(devices), Qt::RightDockWidgetArea),
                      addDock(tr("Flow"), settings, Qt::RightDockWidgetArea),
                      addDock(tr("Activity"), new ActivityPanel(m_session, m_theme), Qt::BottomDockWidgetArea)};
    docks.last()->hide();
    docks.last()->toggleViewAction()->setShortcut(Qt::Key_A);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addViewMenu(docks);

    setTheme(m_theme);
    setWindowTitle("Flumen");
    connect(&m_session.document(), &Document::opened, this,
            [this] { setWindowTitle(QString::fromStdString(m_session.document().scene()->title + " — Flumen")); });
    resize(QSize(1440, 810).boundedTo(screen()->availableSize() * 0.95));
    flow->setFocus();
}

MainWindow::~MainWindow() {
    // These use the session, which as a member would otherwise go before them.
    qDeleteAll(findChildren<QDockWidget*>());
    delete centralWidget();
}

/// Every command is made here, so its menu entry, its keys, its tooltip and its button cannot disagree.
QAction* MainWindow::add(QMenu& menu, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                         const std::function<void(bool)>& act, const std::string& icon) {
    QAction* action = menu.addAction(text);
    action->setShortcuts(keys);
    action->setToolTip(keys.empty() ? tip
                                    : QString("%1 (%2)").arg(tip, keys.first().toString(QKeySequence::NativeText)));
    menu.setToolTipsVisible(true);
    connect(action, &QAction::triggered, this, act);
    if (!icon.empty()) {
        m_icons[action] = icon;
        m_toolBar->addAction(action);
    }
    return action;
}

QAction* MainWindow::onlyIn3d(QAction* action) {
    action->setVisible(false);
    connect(&m_session.document(), &Document::opened, action,
            [this, action] { action->setVisible(m_viewport->viewpoint().is3d()); });
    return action;
}

void MainWindow::addFileMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&File"));
    add(menu, tr("&Open Scene…"), {QKeySequence::Open}, tr("Open a scene file"), [this](bool) {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Open Scene"), {}, tr("Scenes (*.toml);;All files (*)"));
        if (!path.isEmpty()) open(path.toStdString());
    });
    menu.addSection(tr("Lessons"));
    for (int key = Qt::Key_1; const Lesson& lesson : lessons()) {
        add(menu, QString::fromStdString(lesson.title), {QKeySequence(Qt::CTRL | static_cast<Qt::Key>(key++))},
            tr("Open this lesson"), [this, lesson](bool) { m_session.open(loadLesson(lesson.name)); });
    }
    menu.addSeparator();
    add(menu, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, tr("Close Flumen"), [this](bool) { close(); });
}

void MainWindow::addEditMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&Edit"));
    auto* tools = new QActionGroup(this);
    const auto addTool = [&](Tool tool, const QString& text, Qt::Key key, const QString& tip, const std::string& icon) {
        QAction* action = tools->addAction(add(
            menu, text, {key}, tip,
            [this, tool](bool) {
                m_viewport->tools().chosen = tool;
                m_viewport->refresh();
            },
            icon));
        action->setCheckable(true);
        action->setChecked(tool == m_viewport->tools().chosen);
        return action;
    };
    addTool(Tool::brush, tr("&Brush"), Qt::Key_B, tr("Draw obstacles. [ and ] change the size"), "brush");
    addTool(Tool::eraser, tr("&Eraser"), Qt::Key_E, tr("Erase obstacles, as the right button always does"), "eraser");
    addTool(Tool::ball, tr("Circle or &Sphere"), Qt::Key_O,
            tr("Click to place a circle or a sphere, or drag out its size"), "ball");
    addTool(Tool::box, tr("Bo&x"), Qt::Key_Q, tr("Click to place a box, or drag out its size"), "box");
    onlyIn3d(addTool(Tool::cylinder, tr("C&ylinder"), Qt::Key_I,
                     tr("Click to place a cylinder across the slice, or drag out its size"), "cylinder"));
    addTool(Tool::move, tr("&Move"), Qt::Key_M, tr("Drag a body"), "move");
    addTool(Tool::pan, tr("&Pan or Turn"), Qt::Key_P,
            tr("Drag the view, as the middle button always does. In 3D it turns, and with Shift it slides"), "pan");
    onlyIn3d(add(
                 menu, tr("&Through the Depth"), {Qt::Key_D},
                 tr("Draw right through the box, and not just at the slice"),
                 [this](bool on) { m_viewport->tools().goesThrough = on; }, "through"))
        ->setCheckable(true);
    const auto resizeBrush = [this](double factor) {
        return [this, factor](bool) {
            int& radius = m_viewport->tools().radius;
            radius = std::clamp(qRound(radius * factor), PointerTools::smallestRadius, PointerTools::largestRadius);
            m_viewport->refresh();
        };
    };
    add(menu, tr("&Larger Brush"), {Qt::Key_BracketRight}, tr("Widen the brush and the eraser"), resizeBrush(1.4));
    add(menu, tr("&Smaller Brush"), {Qt::Key_BracketLeft}, tr("Narrow the brush and the eraser"), resizeBrush(1 / 1.4));
    menu.addSeparator();
    m_toolBar->addSeparator();

    Document& document = m_session.document();
    QAction* undo = add(
        menu, tr("&Undo"), {QKeySequence::Undo}, tr("Undo a stroke or a change of Re"), [&](bool) { document.undo(); },
        "undo");
    QAction* redo = add(
        menu, tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, tr("Redo"),
        [&](bool) { document.redo(); }, "redo");
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(&document.history(), &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(&document.history(), &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    add(menu, tr("&Clear Drawing"), {Qt::Key_C}, tr("Leave only the scene's own bodies"), [&](bool) {
        if (document.scene()) document.clearDrawing();
    });
    m_toolBar->addSeparator();
}

void MainWindow::addFlowMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("F&low"));
    QAction* pause = add(
        menu, tr("&Pause"), {Qt::Key_Space}, tr("Pause, or run on"), [this](bool on) { m_session.setPaused(on); },
        "pause");
    add(
        menu, tr("&Step"), {Qt::Key_Period}, tr("Take one step"), [this](bool) { m_session.stepOnce(); }, "step");
    add(
        menu, tr("&Reset"), {Qt::Key_R}, tr("Start the flow again, and keep the drawing"),
        [this](bool) { m_session.restart(); }, "reset");
    QAction* fullSpeed = add(
        menu, tr("&Full Speed"), {Qt::Key_F}, tr("Run flat out, and not at a pace for the eye"),
        [this](bool on) { m_session.setFullSpeed(on); }, "fast");
    pause->setCheckable(true);
    fullSpeed->setCheckable(true);
    connect(&m_session, &Session::updated, pause, [=, this] {
        pause->setChecked(m_session.controls().paused);
        fullSpeed->setChecked(m_session.controls().fullSpeed);
    });
    m_toolBar->addSeparator();
}

QList<QAction*> MainWindow::addDevicesMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&Devices"));
    Roster& roster = m_session.roster();
    QList buttons{
        add(menu, tr("&Balance"), {}, tr("Make every share automatic"), [&](bool) { roster.balanceAutomatically(); }),
        add(menu, tr("&Add Slab"), {}, tr("Give the first ticked device one more slab"),
            [&](bool) { roster.addSlab(); }),
        add(menu, tr("&Simulate Two"), {}, tr("Make one device pass for a fast one and a slow one, with equal shares"),
            [&](bool) { roster.simulateUnlikeDevices(); })};
    return buttons;
}

void MainWindow::addViewMenu(const QList<QDockWidget*>& docks) {
    QMenu& menu = *menuBar()->addMenu(tr("&View"));
    Viewpoint& viewpoint = m_viewport->viewpoint();
    // A scene opens with its own view, which the ticks then follow.
    const auto addSwitch = [&](const QString& text, Qt::Key key, const QString& tip, bool& isOn,
                               const std::string& icon = {}) {
        QAction* action = add(
            menu, text, {key}, tip,
            [this, &isOn](bool on) {
                isOn = on;
                m_viewport->refresh();
            },
            icon);
        action->setCheckable(true);
        connect(&m_session.document(), &Document::opened, action, [action, &isOn] { action->setChecked(isOn); });
        return action;
    };
    addSwitch(tr("&Streamlines"), Qt::Key_S, tr("Show streamlines, in 3D on the slices"), viewpoint.showsStreamlines,
              "streamlines");
    onlyIn3d(addSwitch(tr("Ra&ke"), Qt::Key_K, tr("Show the streamlines that start from the rake"), viewpoint.showsRake,
                       "rake"));
    onlyIn3d(addSwitch(tr("&Vortices"), Qt::Key_V, tr("Show vortex surfaces, coloured by speed"),
                       viewpoint.showsVortices, "vortices"));
    for (const int axis : allAxes) {
        const QChar name(axisNames[axis].front());
        onlyIn3d(addSwitch(tr("Slice Across &%1").arg(name), static_cast<Qt::Key>(Qt::Key_X + axis),
                           tr("Show a slice across %1, to look at and to draw on").arg(name),
                           viewpoint.showsSlice[axis]));
    }
    onlyIn3d(
        addSwitch(tr("C&utaway"), Qt::Key_U, tr("Leave out what lies in front of the slices"), viewpoint.cutsAway));
    menu.addSeparator();
    add(menu, tr("Zoom &In"), {Qt::Key_Plus, Qt::Key_Equal}, tr("Zoom in, as the wheel does"),
        [this](bool) { m_viewport->zoom(1.4); });
    add(menu, tr("Zoom &Out"), {Qt::Key_Minus}, tr("Zoom out, as the wheel does"),
        [this](bool) { m_viewport->zoom(1 / 1.4); });
    add(
        menu, tr("&Whole Flow"), {Qt::Key_0, Qt::Key_Home}, tr("Show the whole flow"),
        [this](bool) { m_viewport->fit(); }, "fit");
    menu.addSeparator();
    for (QDockWidget* dock : docks) menu.addAction(dock->toggleViewAction());
    menu.addSeparator();
    add(menu, tr("&Light Theme"), {Qt::Key_T}, tr("Light colours, for a bright room"), [this](bool on) {
        setTheme(on ? lightTheme() : darkTheme());
    })->setCheckable(true);
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* contents, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setWidget(contents);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::open(const std::string& path) {
    try {
        m_session.open(loadScene(path));
    } catch (const InputError& error) {
        m_viewport->showNotice(error.what());
    }
}

void MainWindow::setTheme(const Theme& theme) {
    m_theme = theme;
    applyTheme(theme);
    setWindowIcon(themedIcon("flumen", theme));
    for (const auto& [action, icon] : m_icons) action->setIcon(themedIcon(icon, theme));
    m_viewport->refresh();
}

QImage MainWindow::picture() {
    QImage whole = grab().toImage();
    QPainter(&whole).drawImage(centralWidget()->geometry(), m_viewport->picture());
    return whole;
}

}  // namespace flumen
