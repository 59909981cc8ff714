#pragma once
#include <QRectF>
#include <glm/vec2.hpp>

#include "lattice/flow_field.hpp"

namespace flumen {

/// The part of a viewport that the readouts leave free.
QRectF stageIn(QSizeF viewport);

/// Where a flat grid lies in the viewport. Pixels are Qt's: independent of the screen's scale, with y down.
class Camera {
public:
    /// One under which the grid fills the whole of `size`.
    static Camera filling(Grid grid, QSizeF size);

    /// Starts with `frame`, in cells, in view, or else the whole grid.
    void setGrid(Grid grid, const QRectF& frame = {});
    void setViewport(QSizeF size) { m_viewport = size; }
    void fit();
    void zoomAt(QPointF pixel, double factor);
    void pan(QPointF pixels);

    [[nodiscard]] QSizeF viewport() const { return m_viewport; }
    [[nodiscard]] double pixelsPerCell() const;
    [[nodiscard]] QPointF toPixel(glm::dvec2 cells) const;
    [[nodiscard]] glm::dvec2 toCells(QPointF pixel) const;
    [[nodiscard]] QRectF gridRect() const;
    /// The cells in and just around the view, no finer than the screen can show.
    [[nodiscard]] Sampling sampling(double pixelRatio) const;

    bool operator==(const Camera&) const = default;

private:
    [[nodiscard]] QRectF stage() const;

    Grid m_grid{1, 1};
    QRectF m_frame{0, 0, 1, 1};
    QSizeF m_viewport;
    glm::dvec2 m_centre{};
    double m_zoom = 1;
    bool m_fills = false;
};

}  // namespace flumen
