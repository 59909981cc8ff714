#include "solver/tile_planner.hpp"

#include <bit>
#include <numeric>

namespace flumen {
namespace {

enum Ground { open = kernel::OPEN_GROUND, flat = kernel::FLAT_GROUND, hard = kernel::ANY_GROUND };

/// Finds the hardest ground in each strip of a plane. It may overstate.
class GroundSurvey {
public:
    GroundSurvey(const Geometry& geometry, const Tiling& tiling) : m_geometry(geometry) {
        for (const int axis : {1, 2}) {
            const Strips& strips = m_strips[axis] = tiling.stripsAlong(axis, m_plan);
            const int cells = m_plan.grid.size()[axis];
            m_readers[axis].resize(cells);
            for (int strip = 0; strip < strips.count; ++strip) {
                const Range read =
                    m_plan.isPeriodic(axis) ? strips.cellsOf(strip) : strips.cellsOf(strip).within({0, cells});
                for (int i = read.first; i < read.end; ++i) m_readers[axis][wrapped(i, cells)].push_back(strip);
            }
        }
        m_ofSides.assign(static_cast<std::size_t>(m_strips[1].count) * m_strips[2].count, open);
        for (const Side side : {bottomSide, topSide, backSide, frontSide}) {
            if (m_plan.isPeriodic(normalAxis(side))) continue;
            const CellBox rim = layersAlong(side, m_plan.grid, 1).with(0, {0, 1});
            rim.forEach([&](glm::ivec3 cell) { harden(m_ofSides, cell.y, cell.z, flat); });
        }
    }

    [[nodiscard]] std::vector<Ground> groundOf(int x) const {
        std::vector<Ground> ground = m_ofSides;
        if (!m_plan.isPeriodic(0) && (x == 0 || x == m_plan.grid.nx - 1)) {
            std::ranges::fill(ground,
                              m_plan.sides[x == 0 ? leftSide : rightSide].rule == SideRule::stillWall ? flat : hard);
        }
        for (const WallLink& link : m_geometry.linksOf(x)) harden(ground, link.y, link.z, link.isPlain() ? flat : hard);
        for (int z = 0; z < m_plan.grid.nz && !m_geometry.bodies().empty(); ++z) {
            int y = 0;
            const auto solidUpTo = [&](int end) {
                for (; y < end; y += m_strips[1].stride) harden(ground, y, z, flat);
                harden(ground, end - 1, z, flat);
            };
            for (const Range run : m_geometry.mask().fluidRuns(wrapped(x, m_plan.grid.nx), z)) {
                if (run.first > y) solidUpTo(run.first);
                y = run.end;
            }
            if (y < m_plan.grid.ny) solidUpTo(m_plan.grid.ny);
        }
        return ground;
    }

private:
    /// Makes the ground of each strip that reads this cell at least as hard as `kind`.
    void harden(std::vector<Ground>& ground, int y, int z, Ground kind) const {
        for (const int zStrip : m_readers[2][z]) {
            for (const int yStrip : m_readers[1][y]) {
                Ground& ofStrip = ground[zStrip * m_strips[1].count + yStrip];
                ofStrip = std::max(ofStrip, kind);
            }
        }
    }

    const Geometry& m_geometry;
    const Plan& m_plan = m_geometry.plan();
    std::array<Strips, 3> m_strips;
    std::array<std::vector<std::vector<int>>, 3> m_readers;  ///< by axis and cell, the strips that read it
    std::vector<Ground> m_ofSides;
};

}  // namespace

TilePlanner::TilePlanner(const Geometry& geometry, Range reach, const Tiling& tiling)
    : m_tiling(tiling),
      m_reach(reach),
      m_hasLoopPerGround(tiling.schedule == Schedule::gpuMarch && geometry.plan().grid.dimensions() == 3) {
    if (tiling.schedule == Schedule::oneStep) return;
    m_yStrips = tiling.stripsAlong(1, geometry.plan()).count;
    const int strips = m_yStrips * tiling.stripsAlong(2, geometry.plan()).count;
    std::optional<GroundSurvey> survey;  // a CPU's march treats all ground alike
    if (tiling.schedule == Schedule::gpuMarch) survey.emplace(geometry, tiling);
    // A whole plane of inlet or outlet runs code that nothing else keeps in the cache.
    constexpr float sideCost = 15;
    m_strips.assign(strips, std::vector<Sums>(reach.size() + 1));
    for (int i = 0; i < reach.size(); ++i) {
        const std::vector<Ground> ground = survey ? survey->groundOf(reach.first + i) : std::vector(strips, open);
        const bool isSide = reach.first + i == 0 || reach.first + i == geometry.plan().grid.nx - 1;
        for (int strip = 0; strip < strips; ++strip) {
            const Sums& before = m_strips[strip][i];
            m_strips[strip][i + 1] = {
                before.cost + tiling.groundCosts[ground[strip]] + (isSide && ground[strip] == hard ? sideCost : 0),
                before.flatPlanes + (ground[strip] == flat ? 1 : 0),
                before.hardPlanes + (ground[strip] == hard ? 1 : 0)};
        }
    }
    m_isFlat =
        tiling.canBeFlat && std::ranges::all_of(m_strips, [](const auto& sums) { return sums.back().hardPlanes == 0; });
}

TilePlanner::Sums TilePlanner::sumsOver(int strip, Range planes) const {
    const Range read = planes.grown(m_tiling.steps).within(m_reach).shifted(-m_reach.first);
    const Sums& before = m_strips[strip][read.first];
    const Sums& after = m_strips[strip][read.end];
    return {after.cost - before.cost, after.flatPlanes - before.flatPlanes, after.hardPlanes - before.hardPlanes};
}

float TilePlanner::costOf(int strip, Range planes) const {
    const Sums sums = sumsOver(strip, planes);
    if (m_hasLoopPerGround)
        return m_tiling.groundCosts[sums.ground()] * static_cast<float>(planes.grown(m_tiling.steps).size());
    constexpr float flatOverOpenLoop = 1.15F;
    return m_isFlat && sums.flatPlanes > 0 ? flatOverOpenLoop * sums.cost : sums.cost;
}

kernel::TilePlace TilePlanner::tileOf(int strip, Range planes) const {
    return {strip % m_yStrips, strip / m_yStrips, planes.first, planes.end, sumsOver(strip, planes).ground()};
}

std::vector<kernel::TilePlace> TilePlanner::stretchesOf(int strip, Range planes) const {
    if (!m_hasLoopPerGround) return {tileOf(strip, planes)};
    std::vector<kernel::TilePlace> stretches;
    for (Range run{planes.first, planes.first + 1}; run.first < planes.end; run = {run.end, run.end + 1}) {
        const int ground = sumsOver(strip, run).ground();
        while (run.end < planes.end && sumsOver(strip, {run.end, run.end + 1}).ground() == ground) ++run.end;
        for (; !stretches.empty(); stretches.pop_back()) {
            const Range before{stretches.back().first, run.first};
            if (costOf(strip, {before.first, run.end}) > costOf(strip, before) + costOf(strip, run)) break;
            run.first = before.first;
        }
        stretches.push_back(tileOf(strip, run));
    }
    return stretches;
}

std::vector<kernel::TilePlace> TilePlanner::cut(const std::vector<kernel::TilePlace>& stretches,
                                                double mostCost) const {
    std::vector<kernel::TilePlace> tiles;
    for (const kernel::TilePlace& stretch : stretches) {
        const int strip = stripOf(stretch);
        for (int first = stretch.first; first < stretch.end; first = tiles.back().end) {
            // Much shorter tiles would be nearly all filling.
            int end = std::min(first + divideUp(m_tiling.steps, 2), stretch.end);
            for (int leap = static_cast<int>(std::bit_floor(static_cast<unsigned>(mostCost))); leap > 0; leap /= 2) {
                if (end + leap <= stretch.end && costOf(strip, {first, end + leap}) <= mostCost) end += leap;
            }
            tiles.push_back(tileOf(strip, {first, end}));
        }
    }
    return tiles;
}

/// Over several waves the tiles fall out of step, and units would stand idle while the last long ones run.
void TilePlanner::halveTheLast(std::vector<kernel::TilePlace>& tiles) const {
    const auto isLong = [&](const kernel::TilePlace& tile) { return tile.end - tile.first > 8 * m_tiling.steps; };
    const std::size_t count = std::min<std::size_t>(m_tiling.tilesAtOnce / 2, tiles.size());
    for (std::size_t i = tiles.size() - count, end = tiles.size(); i < end; ++i) {
        if (!isLong(tiles[i])) continue;
        kernel::TilePlace second = tiles[i];
        tiles[i].end = second.first = std::midpoint(second.first, second.end);
        tiles.push_back(second);
    }
}

std::vector<kernel::TilePlace> TilePlanner::plan(Range planes) const {
    std::vector<kernel::TilePlace> stretches;
    for (int strip = 0; strip < std::ssize(m_strips); ++strip)
        std::ranges::copy(stretchesOf(strip, planes), std::back_inserter(stretches));
    // Tiles run in waves. Take the fewest waves in which they are short enough, and the least cost that fits in those.
    const int waves =
        divideUp<int>(static_cast<int>(cut(stretches, m_tiling.longestTile).size()), m_tiling.tilesAtOnce);
    const bool fallsOutOfStep = m_hasLoopPerGround && waves >= 3;
    double tooLittle = 1;
    double enough = m_tiling.longestTile;
    while (enough - tooLittle > 0.5 && !fallsOutOfStep) {
        const double tried = (tooLittle + enough) / 2;
        (std::ssize(cut(stretches, tried)) <= std::ptrdiff_t{waves} * m_tiling.tilesAtOnce ? enough : tooLittle) =
            tried;
    }
    std::vector<kernel::TilePlace> tiles = cut(stretches, enough);
    // Those whose cost is least certain go first, and in 3D the short ones fill the last wave. Neighbours across a rim
    // follow each other, and share it in the cache.
    std::ranges::stable_sort(tiles, {}, [&](const kernel::TilePlace& tile) {
        return std::tuple(m_hasLoopPerGround && tile.end - tile.first <= 2 * m_tiling.steps, -tile.ground, tile.first);
    });
    if (fallsOutOfStep) halveTheLast(tiles);
    return tiles;
}

}  // namespace flumen
