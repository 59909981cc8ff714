#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace flumen {

/// Which cells of a rectangle are solid.
class SolidMask {
public:
    /// A cell is solid if its centre is in a body. A body thinner than a cell is widened until it blocks the flow.
    SolidMask(const CellRect& rect, const std::vector<Body>& bodies, const Scale& scale);

    [[nodiscard]] const CellRect& rect() const { return m_rect; }
    [[nodiscard]] bool isSolid(int x, int y) const { return m_solid[m_rect.indexOf(x, y)] != 0; }
    [[nodiscard]] bool anySolid(int x, Range rows) const;
    [[nodiscard]] std::vector<Range> fluidRuns(int x) const;

    /// Takes over the cells of `patch`, which lies inside this mask.
    void paste(const SolidMask& patch);

private:
    CellRect m_rect;
    std::vector<std::uint8_t> m_solid;
};

/// A rectangle of `grid` that holds every cell whose state can differ between the two lists of bodies.
CellRect changedCells(const std::vector<Body>& before, const std::vector<Body>& after, const Grid& grid,
                      const Scale& scale);

}  // namespace flumen
