#pragma once
#include "render/theme.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// The grips that move a 3D view's slices and its rake, and the control of its vortices.
class SpaceHandles {
public:
    SpaceHandles(Viewpoint& viewpoint, const Theme& theme) : m_viewpoint(viewpoint), m_theme(theme) {}
    void layOut();

    /// Where a slice's grip is, in cells: on the edge that is usually uppermost or nearest.
    static glm::dvec3 gripOf(const Slice& slice, const Grid& grid);

private:
    /// While it is dragged, it returns the pixel to which the pointer has taken it.
    std::optional<QPointF> grip(const std::string& name, const std::string& label, glm::dvec3 cells, const char* hint);
    void sliceGrip(const Slice& slice);
    void rakeGrips();
    void vortexSlider();

    Viewpoint& m_viewpoint;
    const Theme& m_theme;
    glm::dvec3 m_heldAt{};  ///< where the grip that is held was taken
};

}  // namespace flumen
