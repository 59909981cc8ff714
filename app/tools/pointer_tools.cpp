#include "tools/pointer_tools.hpp"

#include <glm/geometric.hpp>

#include "setup/outline.hpp"

namespace flumen {
namespace {

bool strokes(Tool tool) { return tool == Tool::brush || tool == Tool::eraser; }

}  // namespace

Metres PointerTools::markRadius(Tool tool, glm::dvec3 cells) const {
    // The eraser is twice as wide, so that going over a stroke once removes it.
    const int widths = tool == Tool::brush ? 1 : tool == Tool::eraser ? 2 : 4;
    return {widths * radius / m_viewpoint.pixelsPerCellAt(cells) * m_document.scale().cell.value};
}

std::optional<double> PointerTools::outlineRadius() const {
    const Tool tool = isDragging() ? m_active : chosen;
    if (!m_document.scene() || tool == Tool::pan || tool == Tool::move || (isDragging() && !strokes(tool)))
        return std::nullopt;
    const std::optional<SliceSpot> spot = m_viewpoint.spotAt(m_last);
    if (!spot) return std::nullopt;
    return radiusInCells(markRadius(tool, spot->cells), m_document.scale()) * m_viewpoint.pixelsPerCellAt(spot->cells);
}

Shape PointerTools::shapeUpTo(glm::dvec3 cells) const {
    const Scale& scale = m_document.scale();
    const int normal = m_start.slice.normal;
    const glm::ivec2 axes = m_start.slice.axes();
    // A click, or a drag that has hardly begun, gives the size of the outline.
    const bool isClick = glm::distance(cells, m_start.cells) * m_viewpoint.pixelsPerCellAt(cells) < 4;
    glm::dvec3 half =
        isClick ? glm::dvec3(scale.toLattice(markRadius(m_active, cells))) : glm::abs(cells - m_start.cells);
    const Metres round{scale.cell.value * (isClick ? half.x : glm::length(half))};
    if (m_active == Tool::ball || (m_active == Tool::cylinder && !m_viewpoint.is3d()))
        return Ball{scale.point(m_start.cells), round};

    half[normal] = m_active == Tool::box ? std::min(half[axes.x], half[axes.y]) : 2 * scale.toLattice(round);
    if (goesThrough) half[normal] = m_viewpoint.grid().size()[normal] + 1;
    if (m_active == Tool::box) return Box{scale.point(m_start.cells - half), scale.point(m_start.cells + half)};
    const glm::dvec3 halfAxis = half * glm::dvec3(unitAlong(normal));
    return Cylinder{scale.point(m_start.cells - halfAxis), scale.point(m_start.cells + halfAxis), round};
}

/// Takes hold of the nearest body that can be seen under the pixel.
bool PointerTools::grab(QPointF pixel) {
    const SightLine line = m_viewpoint.lineThrough(pixel);
    std::optional<Chord> seen = Piece{.to = m_viewpoint.grid().size()}.chord(line.origin, line.step);
    if (!seen) return false;
    if (const std::optional<SliceSpot> spot = m_viewpoint.spotAt(pixel))
        seen->exit = glm::distance(line.origin, spot->cells);
    if (m_viewpoint.cutsAway && m_viewpoint.spotAt(pixel)) seen->entry = seen->exit;
    std::optional<std::size_t> nearest;
    const std::vector<Body>& bodies = *m_document.bodies();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (const Piece& piece : piecesOf(bodies[i].shape, m_document.scale())) {
            const std::optional<Chord> chord = piece.chord(line.origin, line.step);
            if (bodies[i].erases || !chord || chord->exit < seen->entry || chord->entry > seen->exit) continue;
            seen->exit = std::max(chord->entry, seen->entry);
            nearest = i;
        }
    }
    if (!nearest) return false;
    m_start = {{m_viewpoint.facedAxis()}, line.at(seen->exit)};
    m_grabbed = bodies[*nearest].shape;
    m_document.holdBody(*nearest);
    return true;
}

void PointerTools::press(Qt::MouseButton button, QPointF pixel) {
    if (isDragging() || !m_document.scene() || button > Qt::MiddleButton) return;
    m_button = button;
    m_last = pixel;
    m_active = button == Qt::RightButton ? Tool::eraser : button == Qt::MiddleButton ? Tool::pan : chosen;
    const std::optional<SliceSpot> spot = m_viewpoint.spotAt(pixel);
    if (m_active == Tool::move ? !grab(pixel) : !spot) m_active = Tool::pan;
    if (!spot || m_active == Tool::pan || m_active == Tool::move) return;
    m_start = *spot;
    if (!strokes(m_active)) return m_document.addBody({.shape = shapeUpTo(spot->cells)});
    const std::optional<int> through =
        goesThrough && m_viewpoint.is3d() ? std::optional(spot->slice.normal) : std::nullopt;
    m_document.addBody(
        {.shape = Stroke{{m_document.scale().point(spot->cells)}, markRadius(m_active, spot->cells), through},
         .erases = m_active == Tool::eraser});
}

void PointerTools::move(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    const QPointF moved = pixel - std::exchange(m_last, pixel);
    if (!isDragging() || moved.isNull()) return;
    if (m_active == Tool::pan) return m_viewpoint.drag(moved, modifiers.testFlag(Qt::ShiftModifier));
    const glm::dvec3 cells = m_viewpoint.levelWith(m_start.cells, m_start.slice.normal, pixel);
    if (strokes(m_active)) return m_document.extendStroke(m_document.scale().point(cells));
    m_document.reshape(m_active == Tool::move ? movedBy(m_grabbed, m_document.scale().point(cells - m_start.cells))
                                              : shapeUpTo(cells));
}

void PointerTools::release(Qt::MouseButton button) {
    if (button != m_button) return;
    m_button = Qt::NoButton;
    m_document.endGesture();
}

}  // namespace flumen
