#pragma once
#include "document/document.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

enum class Tool { brush, eraser, ball, box, cylinder, move, pan };

/// What dragging on the flow does. The left button uses the chosen tool, the right erases and the middle pans or turns.
/// In 3D the tools work on the slice under the pointer, and a drag that starts on nothing turns the view.
class PointerTools {
public:
    static constexpr int smallestRadius = 2;
    static constexpr int largestRadius = 80;

    PointerTools(Document& document, Viewpoint& viewpoint) : m_document(document), m_viewpoint(viewpoint) {}

    void press(Qt::MouseButton button, QPointF pixel);
    void move(QPointF pixel, Qt::KeyboardModifiers modifiers);
    void release(Qt::MouseButton button);

    [[nodiscard]] bool isDragging() const { return m_button != Qt::NoButton; }
    /// The radius of the mark that a click would make, in pixels, or none if it would make none.
    [[nodiscard]] std::optional<double> outlineRadius() const;

    Tool chosen = Tool::brush;
    int radius = 8;            ///< in pixels, so that zooming in makes the brush finer
    bool goesThrough = false;  ///< in 3D, marks reach through the whole box across their slice

private:
    [[nodiscard]] Metres markRadius(Tool tool, glm::dvec3 cells) const;
    /// The shape that is dragged out from the spot where the gesture began to `cells`.
    [[nodiscard]] Shape shapeUpTo(glm::dvec3 cells) const;
    bool grab(QPointF pixel);

    Document& m_document;
    Viewpoint& m_viewpoint;
    Qt::MouseButton m_button = Qt::NoButton;
    Tool m_active = Tool::pan;  ///< in this gesture
    SliceSpot m_start;
    Shape m_grabbed;
    QPointF m_last;
};

}  // namespace flumen
