#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// The flow in the two layers of cells along a side of the box.
class SideStrip {
public:
    SideStrip(Solver& solver, Side side)
        : m_inwards(kernel::inwardSign(side) * unitAlong(normalAxis(side))),
          m_cells(layersOf(solver.plan().grid, side, 1)),
          m_flow(solver.readFlow(layersOf(solver.plan().grid, side, 2))) {}

    /// Those that lie on the side.
    [[nodiscard]] const CellBox& cells() const { return m_cells; }
    [[nodiscard]] const CellFlow& at(glm::ivec3 cell) const { return m_flow.at(cell); }
    [[nodiscard]] const CellFlow& behind(glm::ivec3 cell) const { return m_flow.at(cell + m_inwards); }

private:
    static CellBox layersOf(const Grid& grid, Side side, int count) {
        return grid.box().with(normalAxis(side),
                               Range{0, count}.shifted(isUpper(side) ? grid.size()[normalAxis(side)] - count : 0));
    }

    glm::ivec3 m_inwards;
    CellBox m_cells;
    FlowField m_flow;
};

}  // namespace flumen
