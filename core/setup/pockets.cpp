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

using Column = std::vector<std::pair<Range, int>>;

/// Runs that meet only at a corner are not joined, since that link is closed.
void joinNeighbours(const Column& left, const Column& right, Sets& sets) {
    for (auto a = left.begin(), b = right.begin(); a != left.end() && b != right.end();) {
        if (!a->first.within(b->first).empty()) sets.join(a->second, b->second);
        ++(a->first.end < b->first.end ? a : b);
    }
}

}  // namespace

std::vector<Pocket> findPockets(const Plan& plan, const SolidMask& mask) {
    const Grid& grid = plan.grid;
    Sets sets;
    std::vector<Column> columns(grid.nx);
    for (int x = 0; x < grid.nx; ++x) {
        Column& column = columns[x];
        for (const Range run : mask.fluidRuns(x)) {
            const int set = column.emplace_back(run, sets.add()).second;
            const PerSide<bool> touches{x == 0, x == grid.nx - 1, run.first == 0, run.end == grid.ny};
            for (const Side side : allSides) {
                if (touches[side] && isOpen(plan.sides[side].rule)) sets.join(set, 0);
            }
        }
        if (plan.isPeriodic(1) && !mask.isSolid(x, 0) && !mask.isSolid(x, grid.ny - 1)) {
            sets.join(column.front().second, column.back().second);
        }
        if (x > 0) joinNeighbours(columns[x - 1], column, sets);
    }
    if (plan.isPeriodic(0)) joinNeighbours(columns.back(), columns.front(), sets);

    std::map<int, Pocket> byRoot;
    for (int x = 0; x < grid.nx; ++x) {
        for (const auto& [run, set] : columns[x]) {
            if (const int root = sets.rootOf(set); root != 0) byRoot[root].push_back({x, run.first, run.end, 0});
        }
    }
    std::vector<Pocket> pockets;
    pockets.reserve(byRoot.size());
    for (auto& [root, pocket] : byRoot) pockets.push_back(std::move(pocket));
    return pockets;
}

}  // namespace flumen
