#pragma once
#include "render/camera.hpp"
#include "render/orbit.hpp"
#include "runner/viewer.hpp"

namespace flumen {

/// A plane of cells across an axis, as a flat grid.
struct Slice {
    int normal = 2;
    int index = 0;

    /// The axes that run right and up in it.
    [[nodiscard]] glm::ivec2 axes() const { return {normal == 0 ? 2 : 0, normal == 1 ? 2 : 1}; }
    [[nodiscard]] Grid gridIn(const Grid& whole) const { return {whole.size()[axes().x], whole.size()[axes().y]}; }
    [[nodiscard]] double position() const { return index + 0.5; }
    /// Right, up, and away from the slice.
    [[nodiscard]] glm::dvec3 flattened(glm::dvec3 cells) const {
        return {cells[axes().x], cells[axes().y], cells[normal] - position()};
    }
    bool operator==(const Slice&) const = default;
};

/// A point of a slice.
struct SliceSpot {
    Slice slice;
    glm::dvec3 cells{};
};

/// How the user is looking at the scene: through a flat camera in 2D, and in 3D through an orbit, at slices and more.
class Viewpoint {
public:
    void open(const Scene& scene);
    /// For the same scene treated otherwise. What is shown stays so, where it can.
    void carryOver(const Scene& scene);
    void setViewport(QSizeF size);
    void fit();
    void zoomAt(QPointF pixel, double factor);
    /// Pans a 2D view. It turns a 3D one, unless it `slides`.
    void drag(QPointF pixels, bool slides);
    void moveSlice(int axis, double cells);

    [[nodiscard]] bool is3d() const { return m_grid.dimensions() == 3; }
    [[nodiscard]] bool shows(Layer layer) const { return layers[static_cast<int>(layer)]; }
    /// Whether it is near enough to show single cells.
    [[nodiscard]] bool showsLattice() const { return !is3d() && m_camera.pixelsPerCell() >= 14; }
    [[nodiscard]] const Grid& grid() const { return m_grid; }
    [[nodiscard]] QSizeF viewport() const { return m_camera.viewport(); }
    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const Orbit& orbit() const { return m_orbit; }
    [[nodiscard]] std::vector<Slice> slices() const;

    [[nodiscard]] QPointF toPixel(glm::dvec3 cells) const {
        return is3d() ? m_orbit.toPixel(cells) : m_camera.toPixel(cells);
    }
    [[nodiscard]] double pixelsPerCellAt(glm::dvec3 cells) const;
    [[nodiscard]] SightLine lineThrough(QPointF pixel) const;
    /// On the nearest slice under the pixel. A 2D view has one under every pixel.
    [[nodiscard]] std::optional<SliceSpot> spotAt(QPointF pixel) const;
    /// The point under the pixel that is level with `cells` along `axis`. It stays near the box, however flat the view.
    [[nodiscard]] glm::dvec3 levelWith(glm::dvec3 cells, int axis, QPointF pixel) const;
    /// The axis that it looks most nearly along.
    [[nodiscard]] int facedAxis() const;
    /// What the runner is to show.
    [[nodiscard]] View view(double pixelRatio) const;

    bool operator==(const Viewpoint&) const = default;

    Field field = Field::speed;
    Layers layers{};  ///< on a 2D flow, or on slices
    std::optional<glm::ivec3> inspectedCell;
    std::array<bool, 3> showsSlice{};  ///< by the axis that it lies across
    bool showsRake = true;
    bool showsVortices = true;
    bool cutsAway = false;
    double vortexLevel = 1;
    std::array<glm::dvec3, 2> rake{};  ///< in cells

private:
    Grid m_grid{1, 1};
    Camera m_camera;
    Orbit m_orbit;
    glm::ivec3 m_sliceIndices{};
};

}  // namespace flumen
