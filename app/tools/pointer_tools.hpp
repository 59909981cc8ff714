#pragma once
#include <QPolygonF>

#include "document/session.hpp"
#include "tools/selection.hpp"

namespace flumen {

enum class Tool { brush, eraser, line, ball, box, cylinder, airfoil, polygon, stir, dye, probe, select, pan };

/// What dragging on the flow does. The left button uses the chosen tool, the right erases and the middle pans or turns.
/// In 3D the tools work on the slice under the pointer, and a drag that starts on nothing turns the view.
class PointerTools {
public:
    static constexpr int smallestRadius = 2;
    static constexpr int largestRadius = 80;

    PointerTools(Session& session, Viewpoint& viewpoint)
        : m_session(session),
          m_document(session.document()),
          m_viewpoint(viewpoint),
          m_selection(m_document, viewpoint) {}

    void press(Qt::MouseButton button, QPointF pixel, Qt::KeyboardModifiers modifiers);
    void move(QPointF pixel, Qt::KeyboardModifiers modifiers);
    void release(Qt::MouseButton button);

    [[nodiscard]] Tool chosen() const { return m_chosen; }
    void choose(Tool tool);
    /// Ends a polygon that is being drawn, and keeps it if it has three corners.
    void closePolygon();
    /// Drops that polygon, the selection and the inspected cell. Returns whether there was any.
    bool cancel();
    [[nodiscard]] Selection& selection() { return m_selection; }
    [[nodiscard]] const Selection& selection() const { return m_selection; }

    [[nodiscard]] bool isDragging() const { return m_button != Qt::NoButton; }
    /// Whether a press would mark the flow, and not take hold of something.
    [[nodiscard]] bool wouldMark() const;
    /// The outline of what a click would make, or of the polygon so far, in pixels.
    [[nodiscard]] QPolygonF preview() const;

    int radius = 8;            ///< in pixels, so that zooming in makes the brush finer
    bool goesThrough = false;  ///< in 3D, marks reach through the whole box across their slice
    std::string airfoilDigits = "2412";

private:
    [[nodiscard]] Metres markRadius(Tool tool, glm::dvec3 cells) const;
    [[nodiscard]] bool isClick(glm::dvec3 from, glm::dvec3 to) const;
    /// The shape that is dragged out from `start` to `cells`.
    [[nodiscard]] Shape shapeOf(Tool tool, const SliceSpot& start, glm::dvec3 cells) const;
    [[nodiscard]] Point inBox(glm::dvec3 cells) const;
    void addCorner(glm::dvec3 cells);
    void mark(glm::dvec3 cells);
    void placeInstrument(glm::dvec3 cells);

    Session& m_session;
    Document& m_document;
    Viewpoint& m_viewpoint;
    Selection m_selection;
    Tool m_chosen = Tool::brush;
    QPointF m_last;
    std::vector<Point> m_corners;
    bool m_paintsFirstDye = false;

    // Of the gesture under way.
    Qt::MouseButton m_button = Qt::NoButton;
    Tool m_active = Tool::pan;
    bool m_placesRake = false;
    bool m_hasMoved = false;
    int m_leaps = 0;
    Draft m_before;
    SliceSpot m_start;
    std::vector<Point> m_path;
};

}  // namespace flumen
