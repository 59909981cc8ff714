#pragma once
#include <gmock/gmock.h>

#include <QApplication>

#include "shell/main_window.hpp"

namespace flumen::lab {

/// The real window on the X display, worked with real mouse and key events from xdotool.
class Desk {
public:
    Desk(const Scene& scene, const Team& team, const std::string& name = "");

    /// Handles events until `holds` is true.
    [[nodiscard]] static bool until(const std::function<bool()>& holds);
    [[nodiscard]] bool stepsGoOn();
    /// Runs xdotool, and handles the events that it made.
    static void xdotool(const QString& commands);

    static void click(QPoint onScreen);
    static void drag(QPoint from, QPoint to, int button = 1);
    /// Where a point of the grid, or the left end of a named widget, is on the screen. The widget is brought into
    /// sight.
    [[nodiscard]] QPoint onScreen(glm::dvec3 cells, QPointF offset = {});
    [[nodiscard]] QPoint widgetOnScreen(const QString& widget);

    /// A cell of the slice across z, as the window was last sent it.
    [[nodiscard]] CellFlow shownAt(int x, int y);
    [[nodiscard]] QColor colourAt(glm::dvec3 cells);
    [[nodiscard]] const Snapshot& snapshot() { return window.session().snapshot(); }
    [[nodiscard]] Document& document() { return window.session().document(); }

    MainWindow window;
};

/// An even stream of 0.07 cells a step, through 192 by 96 cells.
Scene emptyTunnel();

/// Makes the application object, the first time.
void startQt();

}  // namespace flumen::lab
