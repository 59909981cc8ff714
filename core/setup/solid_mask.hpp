#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace flumen {

class Imprints;

/// Which cells of a box are solid.
class SolidMask {
public:
    /// A cell is solid if its centre is in a body. A body thinner than a cell is widened until it blocks the flow.
    SolidMask(const CellBox& box, const std::vector<Body>& bodies, const Scale& scale);
    /// The same, with imprints that reach over the box.
    SolidMask(const CellBox& box, const std::vector<Body>& bodies, Imprints& imprints);

    [[nodiscard]] const CellBox& box() const { return m_box; }
    [[nodiscard]] bool isSolid(glm::ivec3 cell) const { return m_solid[m_box.indexOf(cell)] != 0; }
    /// Among those of `cells` that are in the mask.
    [[nodiscard]] bool anySolid(const CellBox& cells) const;
    /// Along y.
    [[nodiscard]] std::vector<Range> fluidRuns(int x, int z) const { return runsOf(0, x, z, m_box.y); }
    [[nodiscard]] std::vector<Range> solidRuns(int x, int z, Range rows) const {
        return runsOf(1, x, z, rows.within(m_box.y));
    }

    /// Takes over the cells of `patch`, which lies inside this mask.
    void paste(const SolidMask& patch);
    bool operator==(const SolidMask&) const = default;

private:
    [[nodiscard]] std::vector<Range> runsOf(int fill, int x, int z, Range rows) const;
    void draw(const std::vector<Body>& bodies, Imprints& imprints);

    CellBox m_box;
    std::vector<std::uint8_t> m_solid;
};

/// A box of `grid` that holds every cell whose state can differ between the two lists of bodies.
CellBox changedCells(const std::vector<Body>& before, const std::vector<Body>& after, const Grid& grid,
                     const Scale& scale);

}  // namespace flumen
