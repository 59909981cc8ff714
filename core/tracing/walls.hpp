#pragma once
#include <glm/vec2.hpp>

#include "setup/geometry.hpp"

namespace flumen {

/// What stops dye and tracers in a 2D flow: its solid cells. Places are in cells.
class Walls {
public:
    /// It keeps `geometry` by reference, and must be made again when that changes.
    explicit Walls(const Geometry& geometry);

    [[nodiscard]] const Plan& plan() const { return m_geometry.plan(); }
    /// Beyond a periodic side it looks at the far end, and beyond any other at the nearest cell.
    [[nodiscard]] bool isSolid(glm::ivec2 cell) const;
    /// A quick test, which may say yes where there is none.
    [[nodiscard]] bool mayBeWithin(glm::vec2 place, float reach) const;
    /// The part of the way from one place to another that meets no solid cell, and passes between none at a corner.
    [[nodiscard]] float clearPart(glm::vec2 from, glm::vec2 to) const;

private:
    const Geometry& m_geometry;
    int m_blockSize;
    glm::ivec2 m_blocks;
    std::vector<int> m_blocksAway;  ///< from the nearest block with a solid cell, counting diagonal steps as one
};

}  // namespace flumen
