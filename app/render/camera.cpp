#include "render/camera.hpp"

#include <QMarginsF>
#include <cmath>
#include <glm/common.hpp>

namespace flumen {

void Camera::setGrid(Grid grid, const QRectF& frame) {
    m_grid = grid;
    m_frame = frame.width() >= 4 && frame.height() >= 4 ? frame : QRectF(0, 0, grid.nx, grid.ny);
    fit();
}

void Camera::fit() {
    m_centre = {m_frame.center().x(), m_frame.center().y()};
    m_zoom = 1;
}

Camera Camera::filling(Grid grid, QSizeF size) {
    Camera camera;
    camera.setGrid(grid);
    camera.setViewport(size);
    camera.m_fills = true;
    return camera;
}

QRectF Camera::stage() const { return m_fills ? QRectF({}, m_viewport) : stageIn(m_viewport); }

QRectF stageIn(QSizeF viewport) {
    constexpr QMarginsF readouts(16, 126, 16, 80);
    const QRectF free = QRectF({}, viewport).marginsRemoved(readouts);
    return {free.topLeft(), free.size().expandedTo({16, 16})};
}

double Camera::pixelsPerCell() const {
    return m_zoom * std::min(stage().width() / m_frame.width(), stage().height() / m_frame.height());
}

QPointF Camera::toPixel(glm::dvec2 cells) const {
    const glm::dvec2 offset = (cells - m_centre) * pixelsPerCell();
    return stage().center() + QPointF(offset.x, -offset.y);
}

glm::dvec2 Camera::toCells(QPointF pixel) const {
    const QPointF offset = (pixel - stage().center()) / pixelsPerCell();
    return m_centre + glm::dvec2(offset.x(), -offset.y());
}

QRectF Camera::gridRect() const { return {toPixel({0, m_grid.ny}), toPixel({m_grid.nx, 0})}; }

void Camera::zoomAt(QPointF pixel, double factor) {
    constexpr double mostPixelsPerCell = 96;
    const glm::dvec2 held = toCells(pixel);
    m_zoom = std::clamp(m_zoom * factor, 0.5 * std::min(m_frame.width() / m_grid.nx, m_frame.height() / m_grid.ny),
                        std::max(m_zoom * mostPixelsPerCell / pixelsPerCell(), 1.0));
    pan(pixel - toPixel(held));
}

void Camera::pan(QPointF pixels) {
    m_centre = glm::clamp(toCells(stage().center() - pixels), glm::dvec2(0), glm::dvec2(m_grid.nx, m_grid.ny));
}

Sampling Camera::sampling(double pixelRatio) const {
    const int stride = static_cast<int>(std::ceil(1 / (pixelsPerCell() * pixelRatio)));
    // A margin lets streamlines leave the view, and a pan go on, before the next picture arrives.
    constexpr double margin = 96;
    const glm::dvec2 low = toCells({-margin, m_viewport.height() + margin});
    const glm::dvec2 high = toCells({m_viewport.width() + margin, -margin});
    const auto range = [stride](double from, double to, int cells) {
        const int first = static_cast<int>(std::clamp<double>(from, 0, cells - 1)) / stride * stride;
        return Range{first, static_cast<int>(std::clamp<double>(to + 1, first + 1, cells))};
    };
    return {{range(low.x, high.x, m_grid.nx), range(low.y, high.y, m_grid.ny)}, stride};
}

}  // namespace flumen
