#pragma once
#include <vector>

#include "lattice/grid.hpp"

namespace flumen {

/// The flow in one cell, in lattice units. It is laid out like the kernels' float4 and the display's RGBA.
struct CellFlow {
    float ux = 0;
    float uy = 0;
    float excess = 0;  ///< density - 1
    float fluid = 0;   ///< 1 in fluid and 0 in solid

    [[nodiscard]] bool isFluid() const { return fluid != 0; }
    bool operator==(const CellFlow&) const = default;
};

class FlowField {
public:
    explicit FlowField(const CellRect& rect) : m_rect(rect), m_cells(rect.count()) {}

    [[nodiscard]] const CellRect& rect() const { return m_rect; }
    [[nodiscard]] const std::vector<CellFlow>& cells() const { return m_cells; }
    [[nodiscard]] const CellFlow& at(int x, int y) const { return m_cells[m_rect.indexOf(x, y)]; }
    [[nodiscard]] CellFlow& at(int x, int y) { return m_cells[m_rect.indexOf(x, y)]; }

private:
    CellRect m_rect;
    std::vector<CellFlow> m_cells;
};

/// Every `stride`th cell of a rectangle along both axes, from its first.
struct Sampling {
    CellRect rect;
    int stride = 1;

    [[nodiscard]] int columns() const { return divideUp(rect.x.size(), stride); }
    [[nodiscard]] int rows() const { return divideUp(rect.y.size(), stride); }
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns()) * rows(); }

    /// The samples that fall in `planes`.
    [[nodiscard]] Sampling within(Range planes) const {
        const Range inside = rect.x.within(planes);
        return {{{rect.x.first + roundUp(inside.first - rect.x.first, stride), inside.end}, rect.y}, stride};
    }
    bool operator==(const Sampling&) const = default;
};

}  // namespace flumen
