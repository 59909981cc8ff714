#include "desk.hpp"

#include <QProcess>
#include <QScrollArea>
#include <QTest>

#include "scene/catalogue.hpp"
#include "support/waiting.hpp"

namespace flumen::lab {

void startQt() {
    if (QCoreApplication::instance() != nullptr) return;
    static int count = 1;
    static std::string name = "window_tests";
    static char* arguments = name.data();
    prepareQt();
    new QApplication(count, &arguments);
}

Scene emptyTunnel() {
    Scene scene =
        loadLesson("cylinder", {"domain.cells=192", "fluid.viscosity=0.01", "body=[]", "initial.velocity=[1,0]"});
    scene.lesson.reset();
    return scene;
}

Desk::Desk(const Scene& scene, const Team& team, const std::string& name) : window(scene, team, name) {
    window.show();
    EXPECT_TRUE(
        until([&] { return snapshot().sights != Sights{} && window.viewport().meter().framesPerSecond() > 0; }));
    // There is no window manager to hand out the focus.
    xdotool(QString("windowfocus %1").arg(window.winId()));
    EXPECT_TRUE(until([&] { return window.isActiveWindow(); }));
}

bool Desk::until(const std::function<bool()>& holds) {
    return eventually([&] {
        QTest::qWait(5);
        return holds();
    });
}

bool Desk::stepsGoOn() {
    const std::int64_t step = snapshot().step;
    return until([&] { return snapshot().step > step + 100; });
}

void Desk::xdotool(const QString& commands) {
    QProcess process;
    process.start("xdotool", QProcess::splitCommand(commands));
    EXPECT_TRUE(until([&] { return process.state() == QProcess::NotRunning; }));
    EXPECT_EQ(process.exitCode(), 0);
    QGuiApplication::sync();
    QTest::qWait(50);
}

void Desk::click(QPoint onScreen) { xdotool(QString("mousemove %1 %2 click 1").arg(onScreen.x()).arg(onScreen.y())); }

void Desk::drag(QPoint from, QPoint to, int button) {
    xdotool(QString("mousemove %1 %2 mousedown %3").arg(from.x()).arg(from.y()).arg(button));
    for (const QPoint point : {(from + to) / 2, to}) xdotool(QString("mousemove %1 %2").arg(point.x()).arg(point.y()));
    xdotool(QString("mouseup %1").arg(button));
}

QPoint Desk::onScreen(glm::dvec3 cells, QPointF offset) {
    Viewport& viewport = window.viewport();
    return (viewport.mapToGlobal((viewport.viewpoint().toPixel(cells) + offset) * viewport.magnification()) *
            viewport.devicePixelRatio())
        .toPoint();
}

QPoint Desk::widgetOnScreen(const QString& widget) {
    auto& found = *window.findChild<QWidget*>(widget);
    for (QWidget* outer = found.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(&found);
        if (qobject_cast<QDockWidget*>(outer) != nullptr) outer->raise();
    }
    QTest::qWait(50);
    return found.mapToGlobal(QPoint(gap, found.height() / 2)) * window.devicePixelRatio();
}

CellFlow Desk::shownAt(int x, int y) {
    const Picture& picture = *snapshot().sights.slices[2];
    const glm::ivec3 at = glm::ivec3(x, y, 0) - picture.samples.box.first();
    for (const Patch& patch : picture.patches) {
        if (patch.texels && patch.rows.contains(at.x))
            return static_cast<const CellFlow*>(patch.texels.get())[(at.x - patch.rows.first) * picture.width + at.y];
    }
    throw Error("Cell ({}, {}) is not in the picture.", x, y);
}

QColor Desk::colourAt(glm::dvec3 cells) {
    Viewport& viewport = window.viewport();
    return viewport.picture().pixelColor(
        (viewport.viewpoint().toPixel(cells) * viewport.devicePixelRatio() * viewport.magnification()).toPoint());
}

}  // namespace flumen::lab
