#pragma once
#include <bit>
#include <vector>

#include "lattice/grid.hpp"

namespace flumen {

/// The flow in one cell, in lattice units. It is laid out like the kernels' float4 and the display's RGBA.
/// By default it is that of a solid cell, which an excess of -0 marks, since a texture blends that like 0.
struct CellFlow {
    glm::vec3 u{};
    float excess = -0.F;  ///< density - 1

    static CellFlow fluid(glm::dvec3 velocity, double excess) { return {velocity, static_cast<float>(excess) + 0.F}; }
    [[nodiscard]] bool isFluid() const {
        return std::bit_cast<std::uint32_t>(excess) != std::bit_cast<std::uint32_t>(-0.F);
    }
    bool operator==(const CellFlow& other) const {
        return u == other.u && excess == other.excess && isFluid() == other.isFluid();
    }
};

class FlowField {
public:
    explicit FlowField(const CellBox& box) : m_box(box), m_cells(box.count()) {}
    FlowField(const CellBox& box, std::vector<CellFlow> cells) : m_box(box), m_cells(std::move(cells)) {}

    [[nodiscard]] const CellBox& box() const { return m_box; }
    [[nodiscard]] const std::vector<CellFlow>& cells() const { return m_cells; }
    [[nodiscard]] const CellFlow& at(glm::ivec3 cell) const { return m_cells[m_box.indexOf(cell)]; }
    [[nodiscard]] CellFlow& at(glm::ivec3 cell) { return m_cells[m_box.indexOf(cell)]; }

private:
    CellBox m_box;
    std::vector<CellFlow> m_cells;
};

/// Every `stride`th cell of a box along each axis, from its first. Samples are listed in the order of cells.
struct Sampling {
    CellBox box;
    int stride = 1;

    [[nodiscard]] int columns() const { return divideUp(box.x.size(), stride); }
    [[nodiscard]] int rows() const { return divideUp(box.y.size(), stride); }
    [[nodiscard]] int layers() const { return divideUp(box.z.size(), stride); }
    [[nodiscard]] glm::ivec3 size() const { return {columns(), rows(), layers()}; }
    [[nodiscard]] int perColumn() const { return rows() * layers(); }
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns()) * perColumn(); }

    /// The samples that fall in `planes`.
    [[nodiscard]] Sampling within(Range planes) const {
        const Range inside = box.x.within(planes);
        return {box.with(0, {box.x.first + roundUp(inside.first - box.x.first, stride), inside.end}), stride};
    }
    bool operator==(const Sampling&) const = default;
};

}  // namespace flumen
