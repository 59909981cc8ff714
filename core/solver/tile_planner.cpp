#include "solver/tile_planner.hpp"

#include <bit>

namespace flumen {
namespace {

enum Ground { open = kernel::OPEN_GROUND, flat = kernel::FLAT_GROUND, hard = kernel::ANY_GROUND };

/// Makes the ground of each strip that reads one of `rows` at least as hard as `kind`.
void harden(std::vector<Ground>& ground, Range rows, Ground kind, const Plan& plan, const Tiling& tiling) {
    const int strips = static_cast<int>(ground.size());
    const int stride = tiling.width - 2 * tiling.rim;
    const int below = plan.isPeriodic(1) ? tiling.rim : 0;
    const Range touched{divideUp(std::max(rows.first + below - tiling.width + 1, 0), stride),
                        (rows.end - 1 + below) / stride + 1};
    for (int strip = touched.first; strip < std::min(touched.end, strips); ++strip)
        ground[strip] = std::max(ground[strip], kind);
    // Rims wrap round a periodic side.
    const bool wraps = plan.isPeriodic(1) && (rows.first < tiling.rim || rows.end > plan.grid.ny - tiling.rim);
    if (!wraps) return;
    for (const int strip : {0, std::max(strips - 2, 0), strips - 1}) ground[strip] = std::max(ground[strip], kind);
}

/// The hardest ground in each strip of one plane. It may overstate.
std::vector<Ground> groundOf(const Geometry& geometry, int x, const Tiling& tiling, int strips) {
    const Plan& plan = geometry.plan();
    std::vector<Ground> ground(strips, open);
    if (!plan.isPeriodic(0) && (x == 0 || x == plan.grid.nx - 1)) {
        ground.assign(strips, plan.sides[x == 0 ? leftSide : rightSide].rule == SideRule::stillWall ? flat : hard);
    }
    const auto mark = [&](Range rows, Ground kind) { harden(ground, rows, kind, plan, tiling); };
    if (!plan.isPeriodic(1)) {
        mark({0, 1}, flat);
        mark({plan.grid.ny - 1, plan.grid.ny}, flat);
    }
    for (const WallLink& link : geometry.linksOf(x)) mark({link.y, link.y + 1}, link.isPlain() ? flat : hard);
    if (geometry.bodies().empty()) return ground;
    int solidFrom = 0;
    for (const Range run : geometry.mask().fluidRuns(wrapped(x, plan.grid.nx))) {
        if (run.first > solidFrom) mark({solidFrom, run.first}, flat);
        solidFrom = run.end;
    }
    if (solidFrom < plan.grid.ny) mark({solidFrom, plan.grid.ny}, flat);
    return ground;
}

}  // namespace

TilePlanner::TilePlanner(const Geometry& geometry, Range reach, const Tiling& tiling)
    : m_tiling(tiling), m_reach(reach) {
    if (tiling.schedule == Schedule::oneStep) return;
    const int strips = tiling.strips(geometry.plan().grid.ny, geometry.plan().isPeriodic(1));
    // A whole plane of inlet or outlet runs code that nothing else keeps in the cache.
    constexpr float sideCost = 15;
    m_strips.assign(strips, std::vector<Sums>(reach.size() + 1));
    for (int i = 0; i < reach.size(); ++i) {
        // A CPU's march treats all ground alike.
        const std::vector<Ground> ground = tiling.schedule == Schedule::gpuMarch
                                               ? groundOf(geometry, reach.first + i, tiling, strips)
                                               : std::vector(strips, open);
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
    constexpr float flatOverOpenLoop = 1.15F;
    return m_isFlat && sums.flatPlanes > 0 ? flatOverOpenLoop * sums.cost : sums.cost;
}

std::vector<kernel::TilePlace> TilePlanner::cut(Range planes, double mostCost) const {
    std::vector<kernel::TilePlace> tiles;
    for (int strip = 0; strip < std::ssize(m_strips); ++strip) {
        for (int first = planes.first; first < planes.end;) {
            // Much shorter tiles would be nearly all filling.
            int end = std::min(first + divideUp(m_tiling.steps, 2), planes.end);
            for (int leap = static_cast<int>(std::bit_floor(static_cast<unsigned>(mostCost))); leap > 0; leap /= 2) {
                if (end + leap <= planes.end && costOf(strip, {first, end + leap}) <= mostCost) end += leap;
            }
            tiles.push_back({strip, first, end, sumsOver(strip, {first, end}).ground()});
            first = end;
        }
    }
    return tiles;
}

std::vector<kernel::TilePlace> TilePlanner::plan(Range planes) const {
    // Tiles run in waves. Take the fewest waves in which they are short enough, and the least cost that fits in those.
    const int waves = divideUp<int>(static_cast<int>(cut(planes, m_tiling.longestTile).size()), m_tiling.tilesAtOnce);
    double tooLittle = 1;
    double enough = m_tiling.longestTile;
    while (enough - tooLittle > 0.5) {
        const double tried = (tooLittle + enough) / 2;
        (std::ssize(cut(planes, tried)) <= std::ptrdiff_t{waves} * m_tiling.tilesAtOnce ? enough : tooLittle) = tried;
    }
    std::vector<kernel::TilePlace> tiles = cut(planes, enough);
    // Those whose cost is least certain go first. Neighbours across a rim then follow each other, and share it in the
    // cache.
    std::ranges::stable_sort(tiles, {},
                             [](const kernel::TilePlace& tile) { return std::pair(-tile.ground, tile.first); });
    return tiles;
}

}  // namespace flumen
