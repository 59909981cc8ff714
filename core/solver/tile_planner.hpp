#pragma once
#include "kernels/contract.h"
#include "setup/geometry.hpp"
#include "solver/tiling.hpp"

namespace flumen {

/// Cuts the strips of a march into tiles that all take about as long, which makes them shorter where there are walls.
class TilePlanner {
public:
    TilePlanner() = default;
    /// For tiles within `reach`.
    TilePlanner(const Geometry& geometry, Range reach, const Tiling& tiling);

    /// Whether the kernel for flat ground will do.
    [[nodiscard]] bool isFlat() const { return m_isFlat; }
    /// The tiles with which a launch over `planes` ends soonest, in the order to start them.
    [[nodiscard]] std::vector<kernel::TilePlace> plan(Range planes) const;

private:
    /// Running sums along a strip, from the start of the reach.
    struct Sums {
        float cost = 0;
        int flatPlanes = 0;
        int hardPlanes = 0;

        [[nodiscard]] int ground() const {
            return hardPlanes > 0 ? kernel::ANY_GROUND : flatPlanes > 0 ? kernel::FLAT_GROUND : kernel::OPEN_GROUND;
        }
    };

    /// What lies in a tile and in the planes that it reads either side.
    [[nodiscard]] Sums sumsOver(int strip, Range planes) const;
    [[nodiscard]] float costOf(int strip, Range planes) const;
    /// Cuts a strip where its ground changes, as far as that gains more than it costs to fill the stages again.
    [[nodiscard]] std::vector<kernel::TilePlace> stretchesOf(int strip, Range planes) const;
    [[nodiscard]] std::vector<kernel::TilePlace> cut(const std::vector<kernel::TilePlace>& stretches,
                                                     double mostCost) const;
    void halveTheLast(std::vector<kernel::TilePlace>& tiles) const;
    [[nodiscard]] kernel::TilePlace tileOf(int strip, Range planes) const;
    [[nodiscard]] int stripOf(const kernel::TilePlace& tile) const { return tile.zStrip * m_yStrips + tile.yStrip; }

    Tiling m_tiling;
    Range m_reach;
    bool m_isFlat = false;
    bool m_hasLoopPerGround = false;  ///< so that a tile runs at the pace of its hardest plane
    int m_yStrips = 1;
    std::vector<std::vector<Sums>> m_strips;  ///< by z and then y
};

}  // namespace flumen
