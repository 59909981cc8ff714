#pragma once
#include <list>
#include "scene/placement.hpp"
#include "setup/outline.hpp"

namespace flumen {

/// An imported shape as a lattice meets it: which cells are solid, and where its surface cuts the links.
/// A cell is solid if the surface winds round its centre. Where that leaves a link along an axis cut between two open
/// cells, the nearer is solid too, so that no plate lets the flow through. So is the nearest to a wire that cuts no
/// link.
class Imprint {
public:
    enum class Links { alongAxes, all };

    /// `toCells` moves the model. If it `isFlat`, only what then lies in the plane z = 0 counts, for cells of any z.
    /// Answers hold for the cells of `limit`, and for the links from them and their neighbours.
    Imprint(const Model& model, const glm::dmat4& toCells, bool isFlat, const CellBox& limit, Links links);

    /// No cell beyond it is solid. A flat one has one layer.
    [[nodiscard]] const CellBox& box() const { return m_box; }
    [[nodiscard]] bool isSolid(glm::ivec3 cell) const { return fillOf(cell) != Fill::open; }
    /// Gives `value` to the solid ones of the cells along y from `first`, which must lie in box().
    void stamp(glm::ivec3 first, std::span<std::uint8_t> cells, std::uint8_t value) const;
    /// Of the link from `cell`, as t runs from 0 to 1.
    [[nodiscard]] std::optional<Chord> chord(glm::ivec3 cell, glm::ivec3 step) const;
    /// For a picture: how far each centre of box() lies outside, up to about a cell either way. Thin parts are made
    /// this thick on each side.
    [[nodiscard]] std::vector<float> distances(float halfThinnest) const;

private:
    enum class Fill : std::uint8_t { open, inside, widened, wire };
    /// Where the surface cuts a link.
    struct Crossing {
        std::uint64_t link = 0;
        float t = 0;
        float slant = 0;  ///< how fast the link leaves the surface; 0 at a cap, which is none
    };
    class Sweep;

    [[nodiscard]] Fill fillOf(glm::ivec3 cell) const {
        if (m_isFlat) cell.z = 0;
        return m_box.contains(cell) ? m_fills[m_box.indexOf(cell)] : Fill::open;
    }
    [[nodiscard]] std::pair<glm::ivec3, glm::ivec3> cellAndStepOf(std::uint64_t link) const;
    void fillByWinding();
    void widenThinParts();

    CellBox m_box;
    bool m_isFlat;
    std::vector<Fill> m_fills;
    std::vector<Crossing> m_crossings;  ///< in the order of their links, and along each
};

/// The imprints of a scene's shapes on one grid, each made when it is first asked for.
class Imprints {
public:
    Imprints(const CellBox& limit, const Scale& scale, Imprint::Links links)
        : m_limit(limit), m_scale(scale), m_links(links) {}

    /// Several threads may ask for one that has been made.
    const Imprint& of(const Import& shape);
    void keepOnly(const std::vector<Body>& bodies);
    [[nodiscard]] const Scale& scale() const { return m_scale; }

private:
    CellBox m_limit;
    Scale m_scale;
    Imprint::Links m_links;
    std::list<std::pair<Import, Imprint>> m_made;
};

}  // namespace flumen
