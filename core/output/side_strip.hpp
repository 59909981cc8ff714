#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// The flow in the two layers of cells along a side of the box.
class SideStrip {
public:
    SideStrip(Solver& solver, Side side) : m_side(side), m_flow(solver.readFlow(rectOf(solver.plan().grid, side))) {}

    [[nodiscard]] int length() const { return (normalAxis(m_side) == 0 ? m_flow.rect().y : m_flow.rect().x).size(); }
    /// `depth` is 0 for the cell on the side, and 1 for the one behind it.
    [[nodiscard]] const CellFlow& at(int along, int depth = 0) const {
        const Range across = normalAxis(m_side) == 0 ? m_flow.rect().x : m_flow.rect().y;
        const int index = isUpper(m_side) ? across.end - 1 - depth : depth;
        return normalAxis(m_side) == 0 ? m_flow.at(index, along) : m_flow.at(along, index);
    }

private:
    static CellRect rectOf(const Grid& grid, Side side) {
        CellRect rect = grid.rect();
        Range& across = normalAxis(side) == 0 ? rect.x : rect.y;
        across = isUpper(side) ? Range{across.end - 2, across.end} : Range{0, 2};
        return rect;
    }

    Side m_side;
    FlowField m_flow;
};

}  // namespace flumen
