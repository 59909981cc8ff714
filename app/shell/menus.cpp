
#include <QLineEdit>
#include <QMenu>

#include "scene/airfoil.hpp"
#include "shell/dialogs.hpp"
#include "shell/main_window.hpp"

namespace flumen {

using Needs = Command::Needs;

void MainWindow::addLessonMenu() {
    m_commands.beginGroup(tr("&Lesson"), m_workspace.views);
    m_commands.add({tr("&Previous Lesson"),
                    {Qt::Key_PageUp},
                    tr("Open the lesson before"),
                    [this] { m_library.turn(-1); },
                    "previous",
                    Needs::nothing});
    m_commands.add({tr("&Gallery…"),
                    {Qt::Key_F2},
                    tr("Choose a lesson"),
                    [this] {
                        showGallery(*this, m_session.controls().scene->title,
                                    [this](const std::string& name) { m_library.open(name); });
                    },
                    "gallery",
                    Needs::nothing});
    m_commands.add({tr("&Next Lesson"),
                    {Qt::Key_PageDown},
                    tr("Open the next lesson"),
                    [this] { m_library.turn(1); },
                    "next",
                    Needs::nothing});
    m_commands.add(
        {tr("&Reset Lesson"), {Qt::Key_Backspace}, tr("Open it afresh. Undo brings the drawing back"), [this] {
             m_library.reopen();
         }});
    m_commands.separate(nullptr);
    m_commands.add({tr("Control &Up"), {Qt::Key_Up}, tr("Raise the control to its next stop"), [this] {
                        m_session.stepSetting(1);
                    }});
    m_commands.add({tr("Control &Down"), {Qt::Key_Down}, tr("Lower the control to its next stop"), [this] {
                        m_session.stepSetting(-1);
                    }});
    m_commands.add({tr("&Hide the Answer"),
                    {Qt::Key_F3},
                    tr("Hide the number and its plot while the class guesses"),
                    [this] { m_session.setHidesAnswer(!m_session.hidesAnswer()); },
                    "",
                    Needs::scene,
                    [this] { return m_session.hidesAnswer(); }});
    m_commands.separate(nullptr);
    m_commands.add({tr("&Check Before Class…"),
                    {},
                    tr("Prepare every lesson, and report any that lags"),
                    [this] {
                        m_session.setPaused(true);
                        showLessonCheck(*this, m_session.roster().team());
                    },
                    "",
                    Needs::nothing});
}

void MainWindow::addToolsMenu() {
    m_commands.beginGroup(tr("&Tools"), m_workspace.tools);
    PointerTools& tools = m_viewport->tools();
    const auto add = [&](Tool tool, const QString& text, Qt::Key key, const QString& tip, const std::string& icon,
                         Needs needs = Needs::scene) {
        return m_commands.add({text,
                               {key},
                               tip,
                               [&tools, tool] { tools.choose(tool); },
                               icon,
                               needs,
                               [&tools, tool] { return tools.chosen() == tool; }});
    };
    add(Tool::select, tr("Select and &Move"), Qt::Key_M,
        tr("Drag a body or an instrument. Its grips turn and resize a body"), "select");
    add(Tool::brush, tr("&Brush"), Qt::Key_B, tr("Draw obstacles. [ and ] change the size"), "brush");
    add(Tool::eraser, tr("&Eraser"), Qt::Key_E, tr("Erase obstacles, as the right button always does"), "eraser");
    add(Tool::line, tr("&Line"), Qt::Key_L, tr("Drag out a straight wall"), "line");
    add(Tool::ball, tr("Circle or &Sphere"), Qt::Key_O, tr("Click to place a circle or a sphere, or drag out its size"),
        "ball");
    add(Tool::box, tr("Bo&x"), Qt::Key_Q, tr("Click to place a box, or drag out its size"), "box");
    add(Tool::cylinder, tr("C&ylinder"), Qt::Key_I,
        tr("Click to place a cylinder across the slice, or drag out its size"), "cylinder", Needs::space);
    add(Tool::polygon, tr("Poly&gon"), Qt::Key_G, tr("Click each corner, and then the first or the last again"),
        "polygon", Needs::plane);
    QAction* airfoil = add(Tool::airfoil, tr("&NACA Airfoil"), Qt::Key_N,
                           tr("Click to place an airfoil, or drag from its nose to its tail"), "airfoil", Needs::plane);

    auto* digits = new QLineEdit(QString::fromStdString(tools.airfoilDigits));
    digits->setObjectName("digits");
    digits->setToolTip(tr("The four NACA digits of the next airfoil, and of one that is selected"));
    digits->setAlignment(Qt::AlignCenter);
    digits->setTextMargins(-2, 0, -2, 0);
    digits->setFrame(false);
    digits->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    digits->setFocusPolicy(Qt::ClickFocus);
    QAction* field = m_workspace.tools->addWidget(digits);
    const auto fitDigits = [digits](QSize icon) {
        QFont fitting;
        fitting.setPixelSize(icon.width() * 4 / 9);
        digits->setFont(fitting);
    };
    fitDigits(m_workspace.tools->iconSize());
    connect(m_workspace.tools, &QToolBar::iconSizeChanged, digits, fitDigits);
    connect(airfoil, &QAction::visibleChanged, field, [=] { field->setVisible(airfoil->isVisible()); });
    connect(digits, &QLineEdit::editingFinished, this, [this, digits, &tools] {
        const std::string typed = digits->text().trimmed().toStdString();
        if (const std::optional<std::string> fault = faultOfDigits(typed)) {
            m_viewport->showNotice(QString::fromStdString(fmt::format("NACA {} {}", typed, *fault)));
        } else if (digits->isModified()) {
            tools.selection().setDigits(tools.airfoilDigits = typed);
        }
        digits->setText(QString::fromStdString(tools.airfoilDigits));
        digits->clearFocus();
    });

    m_commands.separate(m_workspace.tools);
    add(Tool::stir, tr("S&tir"), Qt::Key_W, tr("Drag the fluid along with the pointer"), "stir");
    add(Tool::dye, tr("&Dye"), Qt::Key_J, tr("Paint dye. With Shift, drag out a rake that lets it out"), "dye",
        Needs::plane);
    add(Tool::probe, tr("P&robe or Profile"), Qt::Key_H, tr("Click to place a probe, or drag out a line to plot along"),
        "probe");
    add(Tool::pan, tr("&Pan or Turn"), Qt::Key_P,
        tr("Drag the view, as the middle button always does. In 3D it turns, and with Shift it slides"), "pan");
    connect(&m_session.document(), &Document::opened, this, [this, &tools] {
        const Tool tool = tools.chosen();
        if (m_viewport->viewpoint().is3d() && (tool == Tool::polygon || tool == Tool::airfoil || tool == Tool::dye))
            tools.choose(Tool::brush);
    });

    m_commands.add({tr("Through the Dept&h"),
                    {Qt::Key_D},
                    tr("Draw right through the box, and not just at the slice"),
                    [&tools] { tools.goesThrough = !tools.goesThrough; },
                    "through",
                    Needs::space,
                    [&tools] { return tools.goesThrough; }});
    const auto resizeBrush = [&tools](double factor) {
        return [&tools, factor] {
            tools.radius =
                std::clamp(qRound(tools.radius * factor), PointerTools::smallestRadius, PointerTools::largestRadius);
        };
    };
    m_commands.add(
        {tr("L&arger Brush"), {Qt::Key_BracketRight}, tr("Widen the brush and the other tools"), resizeBrush(1.4)});
    m_commands.add({tr("Smaller Br&ush"),
                    {Qt::Key_BracketLeft},
                    tr("Narrow the brush and the other tools"),
                    resizeBrush(1 / 1.4)});
}

void MainWindow::addEditMenu() {
    m_commands.beginGroup(tr("&Edit"), m_workspace.tools);
    Document& document = m_session.document();
    QAction* undo = m_commands.add({tr("&Undo"),
                                    {QKeySequence::Undo},
                                    tr("Undo a whole stroke, or a whole drag of the control"),
                                    [&] { document.undo(); },
                                    "undo"});
    QAction* redo = m_commands.add({tr("&Redo"),
                                    {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                                    tr("Redo"),
                                    [&] { document.redo(); },
                                    "redo"});
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(&document.history(), &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(&document.history(), &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    m_commands.add({tr("&Delete"), {Qt::Key_Delete}, tr("Delete what is selected"), [this] {
                        m_viewport->tools().selection().remove();
                    }});
    m_commands.add(
        {tr("Tip Mesh About &x"), {Qt::SHIFT | Qt::Key_X}, tr("Give the selected mesh a quarter turn about x"), [this] {
             m_importer.tip(0);
         }});
    m_commands.add(
        {tr("Tip Mesh About &y"), {Qt::SHIFT | Qt::Key_Y}, tr("Give the selected mesh a quarter turn about y"), [this] {
             m_importer.tip(1);
         }});
    m_commands.add({tr("Cut Mesh Further &Front"),
                    {Qt::CTRL | Qt::Key_Up},
                    tr("Move the plane that cuts the selected mesh"),
                    [this] { m_importer.moveCut(1); },
                    "",
                    Needs::plane});
    m_commands.add({tr("Cut Mesh Further &Back"),
                    {Qt::CTRL | Qt::Key_Down},
                    tr("Move the plane that cuts the selected mesh"),
                    [this] { m_importer.moveCut(-1); },
                    "",
                    Needs::plane});
    m_commands.add({tr("&Clear Drawing"), {Qt::Key_C}, tr("Leave only the scene's own bodies"), [this] {
                        m_session.clearDrawing();
                    }});
    m_commands.add(
        {tr("Ca&ncel"),
         {Qt::Key_Escape},
         tr("Stop reading a file, drop a polygon or a selection, skip a lesson's development, or leave projector mode"),
         [this] {
             if (m_loader.cancel() || m_viewport->tools().cancel()) return;
             m_session.snapshot().developed ? m_session.skipDevelopment() : m_workspace.setProjecting(false);
         },
         "",
         Needs::nothing});
}

void MainWindow::addFlowMenu() {
    m_commands.beginGroup(tr("Fl&ow"), m_workspace.views);
    const Controls& controls = m_session.controls();
    m_commands.add({tr("&Restart Flow"),
                    {Qt::Key_R},
                    tr("Start the flow again, and keep the drawing"),
                    [this] { m_session.restart(); },
                    "reset",
                    Needs::nothing});
    m_commands.add({tr("Re&wind"),
                    {Qt::Key_Left},
                    tr("Go back a moment, and pause"),
                    [this] { m_session.rewindBy(-1); },
                    "rewind"});
    m_commands.add(
        {tr("Wind &On"), {Qt::Key_Right}, tr("Go forward again after rewinding"), [this] { m_session.rewindBy(1); }});
    m_commands.add({tr("&Pause"),
                    {Qt::Key_Space},
                    tr("Pause, or run on"),
                    [&] { m_session.setPaused(!controls.paused); },
                    "pause",
                    Needs::nothing,
                    [&] { return controls.paused; }});
    m_commands.add({tr("&Step"), {Qt::Key_Period}, tr("Take one step"), [this] { m_session.stepOnce(); }, "step"});
    m_commands.add({tr("Slow &Motion"),
                    {Qt::Key_Comma},
                    tr("Run at an eighth of the pace"),
                    [&] { m_session.setPace(controls.pace < 1 ? 1 : 0.125); },
                    "slow",
                    Needs::scene,
                    [&] { return controls.pace < 1 && !controls.fullSpeed; }});
    m_commands.add({tr("Slowe&r"), {Qt::SHIFT | Qt::Key_Down}, tr("Halve the pace"), [&] {
                        m_session.setPace(controls.pace / 2);
                    }});
    m_commands.add({tr("F&aster"), {Qt::SHIFT | Qt::Key_Up}, tr("Double the pace"), [&] {
                        m_session.setPace(controls.pace * 2);
                    }});
    m_commands.add({tr("&Full Speed"),
                    {Qt::Key_F},
                    tr("Run flat out, and not at a pace for the eye"),
                    [&] { m_session.setFullSpeed(!controls.fullSpeed); },
                    "fast",
                    Needs::nothing,
                    [&] { return controls.fullSpeed; }});
}

void MainWindow::addViewMenu() {
    m_commands.beginGroup(tr("&View"), m_workspace.views);
    Viewpoint& viewpoint = m_viewport->viewpoint();
    const auto addField = [&](Field field, const QString& text, Qt::Key key, const QString& tip,
                              Needs needs = Needs::scene) {
        m_workspace.views->addAction(m_commands.add({text,
                                                     {key},
                                                     tip,
                                                     [&viewpoint, field] { viewpoint.field = field; },
                                                     "",
                                                     needs,
                                                     [&viewpoint, field] { return viewpoint.field == field; }}));
    };
    addField(Field::speed, tr("&Speed"), Qt::Key_1, tr("Colour the flow by its speed"));
    addField(Field::vorticity, tr("&Vorticity"), Qt::Key_2,
             tr("Colour it by how fast it turns: orange is anticlockwise"));
    addField(Field::pressure, tr("&Pressure"), Qt::Key_3,
             tr("Colour it by its pressure, with a manometer at each probe"));
    addField(Field::dye, tr("&Dye"), Qt::Key_4, tr("Show the dye from rakes, and what you paint"), Needs::plane);

    m_commands.separate(m_workspace.views);
    const auto addLayer = [&](Layer layer, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                              Needs needs = Needs::scene) {
        bool& isOn = viewpoint.layers[static_cast<int>(layer)];
        m_commands.add({text, keys, tip, [&isOn] { isOn = !isOn; }, std::string(layerNames[static_cast<int>(layer)]),
                        needs, [&isOn] { return isOn; }});
    };
    addLayer(Layer::streamlines, tr("Stream&lines"), {Qt::Key_5, Qt::Key_S},
             tr("Show streamlines, in 3D on the slices"));
    addLayer(Layer::tracers, tr("&Tracers"), {Qt::Key_6}, tr("Show specks that drift with the flow"), Needs::plane);
    addLayer(Layer::texture, tr("Flow Te&xture"), {Qt::Key_7}, tr("Show noise that is smeared along the flow"));
    addLayer(Layer::arrows, tr("&Arrows"), {Qt::Key_8}, tr("Show the velocity as arrows"));
    addLayer(Layer::forces, tr("&Forces"), {Qt::Key_9}, tr("Show each body's drag and lift"));
    addSpaceSwitches();

    m_commands.separate(m_workspace.views);
    m_commands.add({tr("Zoom &In"),
                    {Qt::Key_Plus, Qt::Key_Equal},
                    tr("Zoom in, as the wheel does. Near enough, the lattice shows"),
                    [this] { m_viewport->zoom(1.4); }});
    m_commands.add(
        {tr("Zoom &Out"), {Qt::Key_Minus}, tr("Zoom out, as the wheel does"), [this] { m_viewport->zoom(1 / 1.4); }});
    m_commands.add({tr("&Reset Camera"),
                    {Qt::Key_0, Qt::Key_Home},
                    tr("Put the camera back"),
                    [this] { m_viewport->fit(); },
                    "fit"});
    m_commands.add({tr("Pi&n"),
                    {Qt::Key_F4},
                    tr("Keep this picture and these plots beside what comes next"),
                    [this] { m_workspace.setPinned(!m_workspace.isPinned()); },
                    "pin",
                    Needs::scene,
                    [this] { return m_workspace.isPinned(); }});
}

void MainWindow::addSpaceSwitches() {
    Viewpoint& viewpoint = m_viewport->viewpoint();
    const auto add = [&](const QString& text, Qt::Key key, const QString& tip, bool& isOn,
                         const std::string& icon = "") {
        m_commands.add({text, {key}, tip, [&isOn] { isOn = !isOn; }, icon, Needs::space, [&isOn] { return isOn; }});
    };
    add(tr("Ra&ke"), Qt::Key_K, tr("Show the streamlines that start from the rake"), viewpoint.showsRake, "rake");
    add(tr("Vorti&ces"), Qt::Key_V, tr("Show vortex surfaces, coloured by speed"), viewpoint.showsVortices, "vortices");
    for (const int axis : allAxes) {
        const QChar name(axisNames[axis].front());
        add(tr("Slice Across %1").arg(name), static_cast<Qt::Key>(Qt::Key_X + axis),
            tr("Show a slice across %1, to look at and to draw on").arg(name), viewpoint.showsSlice[axis]);
    }
    add(tr("C&utaway"), Qt::Key_U, tr("Leave out what lies in front of the slices"), viewpoint.cutsAway);
}

QList<QAction*> MainWindow::addDevicesMenu() {
    m_commands.beginGroup(tr("&Devices"), nullptr);
    Roster& roster = m_session.roster();
    return {
        m_commands.add({tr("&Balance"), {}, tr("Make every share automatic"), [&] { roster.balanceAutomatically(); }}),
        m_commands.add(
            {tr("&Add Slab"), {}, tr("Give the first ticked device one more slab"), [&] { roster.addSlab(); }}),
        m_commands.add(
            {tr("&Simulate Two"), {}, tr("Make one device pass for a fast one and a slow one, with equal shares"), [&] {
                 roster.simulateUnlikeDevices();
             }})};
}

void MainWindow::addWindowMenu() {
    m_commands.beginGroup(tr("&Window"), m_workspace.views);
    m_commands.add({tr("&Projector Mode"),
                    {Qt::Key_F5, Qt::Key_F11},
                    tr("Full screen, with large text and light colours"),
                    [this] { m_workspace.setProjecting(!m_workspace.isProjecting()); },
                    "projector",
                    Needs::nothing,
                    [this] { return m_workspace.isProjecting(); }});
    m_commands.add({tr("Light &Theme"),
                    {Qt::Key_T},
                    tr("Light colours, for a bright room"),
                    [this] { m_workspace.setLight(!m_workspace.isLight()); },
                    "",
                    Needs::nothing,
                    [this] { return m_workspace.isLight(); }});
    m_commands.add({tr("&Keys"),
                    {Qt::Key_F1, Qt::Key_Question},
                    tr("List all the keys"),
                    [this] { showKeySheet(*this, m_commands); },
                    "keys",
                    Needs::nothing});
    m_commands.separate(nullptr);
    for (QDockWidget* dock : m_workspace.docks) {
        const auto isInSight = [dock] { return !dock->visibleRegion().isEmpty(); };
        const QString name = dock->windowTitle();
        m_commands.add({tr("%1 Dock").arg(name),
                        {QKeySequence("Shift+" + name.left(1))},
                        tr("Show or hide it"),
                        [=] {
                            dock->setVisible(!isInSight());
                            dock->raise();
                        },
                        "",
                        Needs::nothing,
                        [dock] { return !dock->isHidden(); }});
    }
}

}  // namespace flumen
