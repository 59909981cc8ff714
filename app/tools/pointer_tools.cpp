#include "tools/pointer_tools.hpp"

#include "setup/outline.hpp"

namespace flumen {

Tool PointerTools::active() const {
    return m_button == Qt::RightButton ? Tool::eraser : m_button == Qt::MiddleButton ? Tool::pan : chosen;
}

Metres PointerTools::markRadius() const {
    // The eraser is twice as wide, so that going over a stroke once removes it.
    return {(active() == Tool::eraser ? 2 : 1) * radius / m_camera.pixelsPerCell() * m_document.scale().cell.value};
}

std::optional<double> PointerTools::outlineRadius() const {
    if (!m_document.scene() || active() == Tool::pan) return std::nullopt;
    return radiusInCells(markRadius(), m_document.scale()) * m_camera.pixelsPerCell();
}

void PointerTools::press(Qt::MouseButton button, QPointF pixel) {
    if (isDragging() || !m_document.scene() || button > Qt::MiddleButton) return;
    m_button = button;
    m_last = pixel;
    if (active() != Tool::pan) m_document.beginStroke(pointAt(pixel), markRadius(), active() == Tool::eraser);
}

void PointerTools::move(QPointF pixel) {
    if (!isDragging()) return;
    const QPointF moved = pixel - std::exchange(m_last, pixel);
    active() == Tool::pan ? m_camera.pan(moved) : m_document.extendStroke(pointAt(pixel));
}

void PointerTools::release(Qt::MouseButton button) {
    if (button != m_button) return;
    m_button = Qt::NoButton;
    m_document.endGesture();
}

}  // namespace flumen
