#include "setup/pockets.hpp"

#include <map>

namespace flumen {
namespace {

/// Disjoint sets of runs. Set 0 stands for the world outside the box.
class Sets {
public:
    int add() { return m_parents.emplace_back(static_cast<int>(m_parents.size())); }
    int rootOf(int set) {
        while (m_parents[set] != set) set = m_parents[set] = m_parents[m_parents[set]];
        return set;
    }
    void join(int a, int b) {
        a = rootOf(a);
        b = rootOf(b);
        m_parents[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> m_parents{0};
};

/// The runs of fluid along y at one x and z, each with its set.
using Line = std::vector<std::pair<Range, int>>;

/// Runs that meet only at an edge are not joined, since that link is closed.
void joinNeighbours(const Line& left, const Line& right, Sets& sets) {
    for (auto a = left.begin(), b = right.begin(); a != left.end() && b != right.end();) {
        if (!a->first.within(b->first).empty()) sets.join(a->second, b->second);
        ++(a->first.end < b->first.end ? a : b);
    }
}

Line lineAt(const Plan& plan, const SolidMask& mask, int x, int z, Sets& sets) {
    const Grid& grid = plan.grid;
    Line line;
    for (const Range run : mask.fluidRuns(x, z)) {
        const int set = line.emplace_back(run, sets.add()).second;
        const PerSide<bool> touches{x == 0, x == grid.nx - 1, run.first == 0, run.end == grid.ny,
                                    z == 0, z == grid.nz - 1};
        for (const Side side : allSides) {
            if (touches[side] && isOpen(plan.sides[side].rule)) sets.join(set, 0);
        }
    }
    if (plan.isPeriodic(1) && !mask.isSolid({x, 0, z}) && !mask.isSolid({x, grid.ny - 1, z})) {
        sets.join(line.front().second, line.back().second);
    }
    return line;
}

}  // namespace

std::vector<Pocket> findPockets(const Plan& plan, const SolidMask& mask) {
    const CellBox starts = plan.grid.box().with(1, {0, 1});
    Sets sets;
    std::vector<Line> lines;
    starts.forEach([&](glm::ivec3 start) { lines.push_back(lineAt(plan, mask, start.x, start.z, sets)); });
    starts.forEach([&](glm::ivec3 start) {
        for (const int axis : {0, 2}) {
            if (start[axis] == 0 && !plan.isPeriodic(axis)) continue;
            joinNeighbours(lines[starts.indexOf(plan.grid.wrap(start - unitAlong(axis)))], lines[starts.indexOf(start)],
                           sets);
        }
    });

    std::map<int, Pocket> byRoot;
    starts.forEach([&](glm::ivec3 start) {
        for (const auto& [run, set] : lines[starts.indexOf(start)]) {
            if (const int root = sets.rootOf(set); root != 0)
                byRoot[root].push_back({start.x, start.z, run.first, run.end, 0});
        }
    });
    std::vector<Pocket> pockets;
    pockets.reserve(byRoot.size());
    for (auto& [root, pocket] : byRoot) pockets.push_back(std::move(pocket));
    return pockets;
}

}  // namespace flumen
