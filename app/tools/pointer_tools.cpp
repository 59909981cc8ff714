#include "tools/pointer_tools.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "scene/airfoil.hpp"
#include "scene/view_reader.hpp"
#include "setup/outline.hpp"

namespace flumen {
namespace {

bool strokes(Tool tool) { return tool == Tool::brush || tool == Tool::eraser; }

template <class Item>
std::string freeName(std::string_view kind, const std::vector<Item>& items) {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("{} {}", kind, number);
        if (std::ranges::count(items, name, &Item::name) == 0) return name;
    }
}

}  // namespace

Metres PointerTools::markRadius(Tool tool, glm::dvec3 cells) const {
    // The eraser is twice as wide, so that going over a stroke once removes it.
    const double widths = tool == Tool::line                         ? 0.5
                          : tool == Tool::brush || tool == Tool::dye ? 1
                          : tool == Tool::eraser                     ? 2
                                                                     : 4;
    return {widths * radius / m_viewpoint.pixelsPerCellAt(cells) * m_document.scale().cell.value};
}

/// A drag that has hardly begun is one too.
bool PointerTools::isClick(glm::dvec3 from, glm::dvec3 to) const {
    return glm::distance(from, to) * m_viewpoint.pixelsPerCellAt(to) < 4;
}

Point PointerTools::inBox(glm::dvec3 cells) const {
    return m_document.scale().point(glm::clamp(cells, glm::dvec3(0), glm::dvec3(m_viewpoint.grid().size())));
}

Shape PointerTools::shapeOf(Tool tool, const SliceSpot& start, glm::dvec3 cells) const {
    const Scale& scale = m_document.scale();
    const int normal = start.slice.normal;
    const Metres size = markRadius(tool, start.cells);
    const bool isPlaced = isClick(start.cells, cells);
    if (tool == Tool::airfoil) {
        if (isPlaced) return airfoilAt(airfoilDigits, scale.point(start.cells), {6 * size.value}, 0);
        return Airfoil{airfoilDigits, scale.point(start.cells), scale.point(cells)};
    }
    if (strokes(tool) || tool == Tool::line) {
        return Stroke{tool == Tool::line ? std::vector{scale.point(start.cells), scale.point(cells)} : m_path, size,
                      goesThrough && m_viewpoint.is3d() ? std::optional(normal) : std::nullopt};
    }
    glm::dvec3 half = isPlaced ? glm::dvec3(scale.toLattice(size)) : glm::abs(cells - start.cells);
    const Metres round{scale.cell.value * (isPlaced ? half.x : glm::length(half))};
    if (tool == Tool::ball || (tool == Tool::cylinder && !m_viewpoint.is3d()))
        return Ball{scale.point(start.cells), round};

    const glm::ivec2 axes = start.slice.axes();
    half[normal] = tool == Tool::box ? std::min(half[axes.x], half[axes.y]) : 2 * scale.toLattice(round);
    if (goesThrough) half[normal] = m_viewpoint.grid().size()[normal] + 1;
    if (tool == Tool::box) return Box{scale.point(start.cells - half), scale.point(start.cells + half)};
    const glm::dvec3 halfAxis = half * glm::dvec3(unitAlong(normal));
    return Cylinder{scale.point(start.cells - halfAxis), scale.point(start.cells + halfAxis), round};
}

bool PointerTools::wouldMark() const {
    return m_document.scene() && (isDragging() ? m_active : m_chosen) < Tool::select && m_viewpoint.spotAt(m_last);
}

QPolygonF PointerTools::preview() const {
    const Tool tool = isDragging() ? m_active : m_chosen;
    const std::optional<SliceSpot> spot = m_viewpoint.spotAt(m_last);
    const bool isBrushLike = strokes(tool) || tool == Tool::stir || tool == Tool::dye;
    if (!spot || !wouldMark() || tool == Tool::probe || (isDragging() && !isBrushLike && tool != Tool::polygon))
        return {};
    QPolygonF outline;
    if (tool == Tool::polygon || tool == Tool::airfoil) {
        for (const Point& point :
             tool == Tool::polygon ? m_corners : outlineOf(std::get<Airfoil>(shapeOf(tool, *spot, spot->cells))).points)
            outline << m_viewpoint.toPixel(m_document.scale().toLattice(point));
        return tool == Tool::polygon ? outline << m_last : outline;
    }
    const double size =
        radiusInCells(markRadius(tool, spot->cells), m_document.scale()) * m_viewpoint.pixelsPerCellAt(spot->cells);
    const int corners = tool == Tool::box ? 4 : 40;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * (i + 0.5) / corners;
        outline << m_last + size / std::cos(std::numbers::pi / corners) * QPointF(std::cos(angle), std::sin(angle));
    }
    return outline;
}

void PointerTools::choose(Tool tool) {
    closePolygon();
    if (tool != Tool::select) m_selection.clear();
    m_chosen = tool;
    if (tool == Tool::dye) m_viewpoint.field = Field::dye;
}

void PointerTools::closePolygon() {
    const Polygon polygon{std::exchange(m_corners, {})};
    if (polygon.points.size() < 3 || m_leaps != m_document.leaps()) return;
    m_document.changeBodies(Document::tr("Draw"),
                            [&](std::vector<Body>& bodies) { bodies.push_back({.shape = polygon}); });
    m_document.endGesture();
}

bool PointerTools::cancel() {
    const bool wasAny = !m_corners.empty() || m_selection.frame() || m_viewpoint.inspectedCell;
    m_corners.clear();
    m_selection.clear();
    m_viewpoint.inspectedCell.reset();
    return wasAny;
}

/// A click on the first corner or the last closes it.
void PointerTools::addCorner(glm::dvec3 cells) {
    const auto isAt = [&](Point corner) {
        return glm::distance(m_document.scale().toLattice(corner), cells) * m_viewpoint.pixelsPerCellAt(cells) < 8;
    };
    if (!m_corners.empty() && (isAt(m_corners.front()) || isAt(m_corners.back()))) return closePolygon();
    m_corners.push_back(m_document.scale().point(cells));
    if (m_corners.size() == mostCorners) closePolygon();
}

/// A click gives a probe, and a drag a line.
void PointerTools::placeInstrument(glm::dvec3 cells) {
    const Point from = inBox(m_start.cells);
    const Point to = inBox(cells);
    Instruments all = *m_before.instruments;
    const bool isLine = !isClick(m_document.scale().toLattice(from), m_document.scale().toLattice(to));
    if (m_placesRake && all.dyeRakes.size() < mostProfilesOrRakes) {
        const double pixels = glm::distance(m_start.cells, cells) * m_viewpoint.pixelsPerCellAt(cells);
        all.dyeRakes.push_back({from, to, std::clamp(static_cast<int>(pixels / 22), 1, 200)});
    } else if (!m_placesRake && isLine && all.profiles.size() < mostProfilesOrRakes) {
        all.profiles.push_back({freeName("line", all.profiles), from, to});
    } else if (!m_placesRake && !isLine && !m_viewpoint.showsLattice()) {
        all.probes.push_back({freeName("probe", all.probes), from});
    }
    m_document.changeInstruments(Document::tr("Place"), [&](Instruments& instruments) { instruments = all; });
}

void PointerTools::mark(glm::dvec3 cells) {
    if (m_active == Tool::probe || m_placesRake) return placeInstrument(cells);
    const Scale& scale = m_document.scale();
    const Point point = scale.point(cells);
    const Point previous = m_path.empty() ? point : m_path.back();
    if (!m_path.empty() && glm::distance(scale.toLattice(previous), cells) < 0.25) return;
    m_path.push_back(point);
    if (m_active == Tool::stir || m_active == Tool::dye) {
        const Touch::Kind dye = m_paintsFirstDye ? Touch::Kind::firstDye : Touch::Kind::secondDye;
        return m_session.touch(
            {m_active == Tool::stir ? Touch::Kind::stir : dye, previous, point, markRadius(m_active, cells)});
    }
    m_document.changeBodies(
        m_active == Tool::eraser ? Document::tr("Erase") : Document::tr("Draw"), [&](std::vector<Body>& bodies) {
            bodies.resize(m_before.bodies->size());
            bodies.push_back({.shape = shapeOf(m_active, m_start, cells), .erases = m_active == Tool::eraser});
        });
}

void PointerTools::press(Qt::MouseButton button, QPointF pixel, Qt::KeyboardModifiers modifiers) {
    if (isDragging() || !m_document.scene() || button > Qt::MiddleButton) return;
    m_document.endGesture();
    if (std::exchange(m_leaps, m_document.leaps()) != m_document.leaps()) m_corners.clear();
    m_button = button;
    m_last = pixel;
    m_active = button == Qt::RightButton ? Tool::eraser : button == Qt::MiddleButton ? Tool::pan : m_chosen;
    m_placesRake = m_active == Tool::dye && modifiers.testFlag(Qt::ShiftModifier);
    m_hasMoved = false;
    m_before = m_document.draft();
    m_path.clear();
    const std::optional<SliceSpot> spot = m_viewpoint.spotAt(pixel);
    if (spot) m_start = *spot;
    if (m_active == Tool::select ? !m_selection.press(pixel) : !spot) m_active = Tool::pan;
    if (m_active == Tool::dye) m_paintsFirstDye = !m_paintsFirstDye;
    if (m_active < Tool::select) m_active == Tool::polygon ? addCorner(m_start.cells) : mark(m_start.cells);
}

void PointerTools::move(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    const QPointF moved = pixel - std::exchange(m_last, pixel);
    if (!isDragging() || moved.isNull()) return;
    if (m_leaps != m_document.leaps()) return release(m_button);  // an undo or another scene has ended the gesture
    const glm::dvec3 cells = m_viewpoint.levelWith(m_start.cells, m_start.slice.normal, pixel);
    m_hasMoved = m_hasMoved || m_active == Tool::pan || !isClick(m_start.cells, cells);
    if (m_active == Tool::pan) return m_viewpoint.drag(moved, modifiers.testFlag(Qt::ShiftModifier));
    if (m_active == Tool::select) return m_selection.drag(pixel);
    if (m_active != Tool::polygon) mark(cells);
}

void PointerTools::release(Qt::MouseButton button) {
    if (button != m_button) return;
    m_button = Qt::NoButton;
    m_document.endGesture();
    const glm::ivec3 cell = glm::floor(m_start.cells);
    if (!m_hasMoved && (m_active == Tool::probe || m_active == Tool::pan) && m_viewpoint.showsLattice() &&
        m_viewpoint.grid().box().contains(cell))
        m_viewpoint.inspectedCell = cell;
}

}  // namespace flumen
