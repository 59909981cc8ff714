#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// The flow in the two layers of cells along a side of the box.
class SideStrip {
public:
    SideStrip(Solver& solver, Side side)
        : m_inwards(kernel::inwardSign(side) * unitAlong(normalAxis(side))),
          m_cells(layersAlong(side, solver.plan().grid, 1)),
          m_flow(solver.readFlow(layersAlong(side, solver.plan().grid, 2))) {}

    /// Those that lie on the side.
    [[nodiscard]] const CellBox& cells() const { return m_cells; }
    [[nodiscard]] const CellFlow& at(glm::ivec3 cell) const { return m_flow.at(cell); }
    [[nodiscard]] const CellFlow& behind(glm::ivec3 cell) const { return m_flow.at(cell + m_inwards); }

private:
    glm::ivec3 m_inwards;
    CellBox m_cells;
    FlowField m_flow;
};

}  // namespace flumen
