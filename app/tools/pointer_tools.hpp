#pragma once
#include "document/document.hpp"
#include "render/camera.hpp"

namespace flumen {

enum class Tool { brush, eraser, pan };

/// What dragging on the flow does. The left button uses the chosen tool, the right erases and the middle pans.
class PointerTools {
public:
    static constexpr int smallestRadius = 2;
    static constexpr int largestRadius = 80;

    PointerTools(Document& document, Camera& camera) : m_document(document), m_camera(camera) {}

    void press(Qt::MouseButton button, QPointF pixel);
    void move(QPointF pixel);
    void release(Qt::MouseButton button);

    [[nodiscard]] bool isDragging() const { return m_button != Qt::NoButton; }
    /// The radius of the mark that a click would make, in pixels, or none if it would make none.
    [[nodiscard]] std::optional<double> outlineRadius() const;

    Tool chosen = Tool::brush;
    int radius = 8;  ///< in pixels, so that zooming in makes the brush finer

private:
    [[nodiscard]] Tool active() const;
    [[nodiscard]] Point pointAt(QPointF pixel) const { return m_document.scale().point(m_camera.toCells(pixel)); }
    [[nodiscard]] Metres markRadius() const;

    Document& m_document;
    Camera& m_camera;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_last;
};

}  // namespace flumen
