#pragma once
#include "setup/cell_words.hpp"
#include "setup/imprint.hpp"
#include "setup/wall_links.hpp"

namespace flumen {

/// The bodies as the lattice sees them: which cells are solid, and where the true outlines cut the links.
class Geometry {
public:
    /// It keeps `plan` by reference.
    Geometry(const Plan& plan, std::vector<Body> bodies);

    [[nodiscard]] const Plan& plan() const { return m_plan; }
    [[nodiscard]] const std::vector<Body>& bodies() const { return m_bodies; }
    [[nodiscard]] const SolidMask& mask() const { return m_mask; }
    /// Planes beyond the box wrap round if it is periodic, or else have none.
    [[nodiscard]] std::span<const WallLink> linksOf(int plane) const;
    /// See cellWords(). These also mark the cells that have a link which is not plain.
    [[nodiscard]] std::vector<CellWord> words(const CellBox& box, PlaneLayout layout) const;

    /// `changed` is what changedCells() gives.
    void setBodies(std::vector<Body> bodies, const CellBox& changed);

private:
    void findLinks(Range planes);

    const Plan& m_plan;
    std::vector<Body> m_bodies;
    Imprints m_imprints;
    SolidMask m_mask;
    std::vector<std::vector<WallLink>> m_links;
};

}  // namespace flumen
