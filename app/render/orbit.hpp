#pragma once
#include <QRectF>
#include <glm/mat4x4.hpp>

#include "lattice/grid.hpp"

namespace flumen {

/// A line of sight, in cells.
struct SightLine {
    glm::dvec3 origin{};
    glm::dvec3 step{};

    [[nodiscard]] glm::dvec3 at(double t) const { return origin + t * step; }
    /// The t at which its coordinate along `axis` has this value.
    [[nodiscard]] double reaching(int axis, double value) const { return (value - origin[axis]) / step[axis]; }
};

/// A camera that circles a point of a 3D grid, with y up. Pixels are Qt's.
class Orbit {
public:
    /// Starts with the whole grid in view.
    void setGrid(Grid grid);
    void setViewport(QSizeF size) { m_viewport = size; }
    void fit();
    void zoom(double factor);
    void turn(QPointF pixels);
    void pan(QPointF pixels);

    [[nodiscard]] QRectF stage() const;
    [[nodiscard]] glm::dvec3 eye() const { return m_target + distance() * backwards(); }
    /// From the point that it circles towards the eye, and one long.
    [[nodiscard]] glm::dvec3 backwards() const;
    /// From cells to GL's clip space.
    [[nodiscard]] glm::dmat4 projection() const;
    [[nodiscard]] QPointF toPixel(glm::dvec3 cells) const;
    [[nodiscard]] SightLine lineThrough(QPointF pixel) const;
    [[nodiscard]] double pixelsPerCellAt(glm::dvec3 cells) const;

    bool operator==(const Orbit&) const = default;

private:
    [[nodiscard]] double distance() const;
    [[nodiscard]] double focalLength() const;  ///< in pixels

    Grid m_grid{1, 1};
    QSizeF m_viewport;
    glm::dvec3 m_target{};
    double m_yaw = 0;
    double m_pitch = 0;
    double m_zoom = 1;
};

}  // namespace flumen
