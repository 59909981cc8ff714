#include "setup/gaps.hpp"

#include <set>
#include <utility>

namespace flumen {
namespace {

struct InOrder {
    bool operator()(glm::ivec3 a, glm::ivec3 b) const { return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y); }
};
using Cells = std::set<glm::ivec3, InOrder>;
using Steps = std::vector<glm::ivec3>;

bool isSolid(const Geometry& geometry, glm::ivec3 cell) { return isWall(geometry.plan(), geometry.mask(), cell); }

/// Whether no square or cube of fluid as wide as a trusted gap covers the cell. `around` leads to all of such a cube.
bool isNarrow(const Geometry& geometry, const Steps& around, glm::ivec3 cell) {
    static_assert(narrowestTrustedGap == 3);
    return std::ranges::all_of(around, [&](glm::ivec3 toMiddle) {
        return isSolid(geometry, cell + toMiddle) ||
               std::ranges::any_of(around, [&](glm::ivec3 step) { return isSolid(geometry, cell + toMiddle + step); });
    });
}

/// Takes the first cell out of `cells`, with all that `steps` join to it.
std::vector<glm::ivec3> takeGroup(Cells& cells, const Steps& steps) {
    std::vector<glm::ivec3> group{cells.extract(cells.begin()).value()};
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const glm::ivec3 step : steps) {
            if (cells.erase(group[i] + step) > 0) group.push_back(group[i] + step);
        }
    }
    return group;
}

}  // namespace

bool isWall(const Plan& plan, const SolidMask& mask, glm::ivec3 cell) {
    for (const int axis : allAxes) {
        const int count = plan.grid.size()[axis];
        if (cell[axis] >= 0 && cell[axis] < count) continue;
        const SideRule rule = plan.sides[sideOn(axis, cell[axis] > 0)].rule;
        if (rule == SideRule::stillWall || slides(rule)) return true;
        cell[axis] = rule == SideRule::periodic ? wrapped(cell[axis], count) : std::clamp(cell[axis], 0, count - 1);
    }
    return mask.isSolid(cell);
}

std::vector<glm::ivec3> findNarrowGaps(const Geometry& geometry) {
    const Grid& grid = geometry.plan().grid;
    const Steps faces(grid.faceSteps().begin(), grid.faceSteps().end());
    Steps around;
    CellBox::of({}).grown(1, grid.dimensions()).forEach([&](glm::ivec3 step) { around.push_back(step); });

    Cells narrow;
    for (int x = 0; x < grid.nx; ++x) {
        for (glm::ivec3 last(-1); const WallLink& link : geometry.linksOf(x)) {
            if (std::exchange(last, link.cell(x)) != link.cell(x) && isNarrow(geometry, around, last))
                narrow.insert(last);
        }
    }
    std::vector<glm::ivec3> gaps;
    while (!narrow.empty()) {
        const std::vector<glm::ivec3> passage = takeGroup(narrow, faces);
        Cells mouths;
        for (const glm::ivec3 cell : passage) {
            for (const glm::ivec3 step : faces) {
                if (!isSolid(geometry, cell + step) && !isNarrow(geometry, around, cell + step))
                    mouths.insert(cell + step);
            }
        }
        if (!mouths.empty()) takeGroup(mouths, around);
        if (!mouths.empty()) gaps.push_back(passage[passage.size() / 2]);
    }
    return gaps;
}

}  // namespace flumen
