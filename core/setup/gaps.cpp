#include "setup/gaps.hpp"

#include <set>
#include <utility>

namespace flumen {
namespace {

using Cell = std::pair<int, int>;
using Cells = std::set<Cell>;

/// Beyond a side that is no wall, the cells go on as they are at that side, or wrap round.
bool isSolid(const Geometry& geometry, glm::ivec2 cell) {
    const Plan& plan = geometry.plan();
    for (const Side side : allSides) {
        const int count = normalAxis(side) == 0 ? plan.grid.nx : plan.grid.ny;
        int& index = cell[normalAxis(side)];
        if (isUpper(side) ? index < count : index >= 0) continue;
        const SideRule rule = plan.sides[side].rule;
        if (rule == SideRule::stillWall || slides(rule)) return true;
        index = rule == SideRule::periodic ? wrapped(index, count) : std::clamp(index, 0, count - 1);
    }
    return geometry.mask().isSolid(cell.x, cell.y);
}

/// Whether no square of fluid as wide as a trusted gap covers the cell.
bool isNarrow(const Geometry& geometry, Cell cell) {
    constexpr int side = narrowestTrustedGap;
    const auto offset = [](int index) { return glm::ivec2(index / side, index % side); };
    for (int square = 0; square < side * side; ++square) {
        const glm::ivec2 corner = glm::ivec2(cell.first, cell.second) - offset(square);
        int fluid = 0;
        while (fluid < side * side && !isSolid(geometry, corner + offset(fluid))) ++fluid;
        if (fluid == side * side) return false;
    }
    return true;
}

/// Takes the first cell out of `cells`, with all that are joined to it, by corners too if `byCorners`.
std::vector<Cell> takeGroup(Cells& cells, bool byCorners) {
    std::vector<Cell> group{cells.extract(cells.begin()).value()};
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const int dx : {-1, 0, 1}) {
            for (const int dy : {-1, 0, 1}) {
                const Cell next{group[i].first + dx, group[i].second + dy};
                if ((byCorners || dx * dy == 0) && cells.erase(next) > 0) group.push_back(next);
            }
        }
    }
    return group;
}

}  // namespace

std::vector<glm::ivec2> findNarrowGaps(const Geometry& geometry) {
    const CellRect all = geometry.plan().grid.rect();
    Cells narrow;
    for (int x = 0; x < all.x.end; ++x) {
        for (int row = -1; const WallLink& link : geometry.linksOf(x)) {
            if (std::exchange(row, link.y) != link.y && isNarrow(geometry, {x, row})) narrow.emplace(x, row);
        }
    }
    std::vector<glm::ivec2> gaps;
    while (!narrow.empty()) {
        const std::vector<Cell> passage = takeGroup(narrow, false);
        Cells mouths;
        for (const auto& [x, y] : passage) {
            for (const Cell& next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
                if (!isSolid(geometry, {next.first, next.second}) && !isNarrow(geometry, next)) mouths.insert(next);
            }
        }
        if (!mouths.empty()) takeGroup(mouths, true);
        if (!mouths.empty()) gaps.emplace_back(passage[passage.size() / 2].first, passage[passage.size() / 2].second);
    }
    return gaps;
}

}  // namespace flumen
