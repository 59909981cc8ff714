#pragma once
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flumen {

template <std::integral T>
constexpr T divideUp(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

template <std::integral T>
constexpr T roundUp(T value, T multiple) {
    return divideUp(value, multiple) * multiple;
}

/// `index` brought into [0, count), from either direction.
constexpr int wrapped(int index, int count) { return (index % count + count) % count; }

/// The indices [first, end) along one axis. Along x these are planes: a plane is all the cells with one x.
struct Range {
    int first = 0;
    int end = 0;

    [[nodiscard]] constexpr int size() const { return std::max(end - first, 0); }
    [[nodiscard]] constexpr bool empty() const { return end <= first; }
    [[nodiscard]] constexpr bool contains(int index) const { return index >= first && index < end; }
    [[nodiscard]] constexpr bool contains(Range other) const { return other.first >= first && other.end <= end; }
    [[nodiscard]] constexpr Range grown(int by) const { return {first - by, end + by}; }
    [[nodiscard]] constexpr Range shifted(int by) const { return {first + by, end + by}; }
    [[nodiscard]] constexpr Range within(Range other) const {
        return {std::max(first, other.first), std::min(end, other.end)};
    }
    bool operator==(const Range&) const = default;
};

constexpr std::array allAxes{0, 1, 2};
constexpr std::array<std::string_view, 3> axisNames{"x", "y", "z"};
/// From a cell to those that share a face with it. The first four stay in a 2D grid.
constexpr std::array<glm::ivec3, 6> allFaceSteps{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// One step along an axis.
inline glm::ivec3 unitAlong(int axis) { return {axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0}; }
inline glm::dvec3 centreOf(glm::ivec3 cell) { return glm::dvec3(cell) + 0.5; }

/// A box of cells. Values for one are stored plane after plane, and in a plane layer after layer, so y runs fastest.
struct CellBox {
    Range x;
    Range y;
    Range z{0, 1};

    static CellBox of(glm::ivec3 cell) { return {{cell.x, cell.x + 1}, {cell.y, cell.y + 1}, {cell.z, cell.z + 1}}; }

    [[nodiscard]] Range& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    [[nodiscard]] const Range& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    [[nodiscard]] glm::ivec3 first() const { return {x.first, y.first, z.first}; }
    [[nodiscard]] glm::ivec3 size() const { return {x.size(), y.size(), z.size()}; }
    [[nodiscard]] bool empty() const { return x.empty() || y.empty() || z.empty(); }
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(x.size()) * y.size() * z.size(); }
    [[nodiscard]] bool contains(glm::ivec3 cell) const {
        return x.contains(cell.x) && y.contains(cell.y) && z.contains(cell.z);
    }
    [[nodiscard]] std::size_t indexOf(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.x - x.first) * z.size() + (cell.z - z.first)) * y.size() +
               (cell.y - y.first);
    }
    /// Along the first `axes` axes.
    [[nodiscard]] CellBox grown(int by, int axes) const {
        return {x.grown(by), y.grown(by), axes == 3 ? z.grown(by) : z};
    }
    [[nodiscard]] CellBox shifted(glm::ivec3 by) const { return {x.shifted(by.x), y.shifted(by.y), z.shifted(by.z)}; }
    [[nodiscard]] CellBox within(const CellBox& other) const {
        return {x.within(other.x), y.within(other.y), z.within(other.z)};
    }
    /// The same, but for its range along one axis.
    [[nodiscard]] CellBox with(int axis, Range range) const {
        CellBox changed = *this;
        changed[axis] = range;
        return changed;
    }
    [[nodiscard]] CellBox joined(CellBox other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        for (const int axis : allAxes) {
            other[axis] = {std::min((*this)[axis].first, other[axis].first),
                           std::max((*this)[axis].end, other[axis].end)};
        }
        return other;
    }
    /// In the order in which values are stored.
    template <class Visit>
    void forEach(Visit visit) const {
        for (glm::ivec3 cell = first(); cell.x < x.end; ++cell.x) {
            for (cell.z = z.first; cell.z < z.end; ++cell.z) {
                for (cell.y = y.first; cell.y < y.end; ++cell.y) visit(glm::ivec3(cell));
            }
        }
    }
    bool operator==(const CellBox&) const = default;
};

/// Cell (x, y, z) reaches from there to one further along each axis, so the sides of the box lie half-way along the
/// links that they cut. A 2D grid is one cell deep.
struct Grid {
    int nx = 0;
    int ny = 0;
    int nz = 1;

    [[nodiscard]] int dimensions() const { return nz > 1 ? 3 : 2; }
    [[nodiscard]] glm::ivec3 size() const { return {nx, ny, nz}; }
    [[nodiscard]] CellBox box() const { return {{0, nx}, {0, ny}, {0, nz}}; }
    [[nodiscard]] int cellsPerPlane() const { return ny * nz; }
    [[nodiscard]] std::int64_t cells() const { return std::int64_t{nx} * cellsPerPlane(); }
    [[nodiscard]] glm::ivec3 wrap(glm::ivec3 cell) const {
        return box().contains(cell) ? cell : glm::ivec3(wrapped(cell.x, nx), wrapped(cell.y, ny), wrapped(cell.z, nz));
    }
    [[nodiscard]] std::span<const glm::ivec3> faceSteps() const {
        return std::span(allFaceSteps).first(2 * static_cast<std::size_t>(dimensions()));
    }
    /// The grid in runs of planes, each small enough to hold on the host however large the grid is.
    [[nodiscard]] std::vector<CellBox> bands() const {
        constexpr int cellsPerBand = 1 << 20;
        const int planes = divideUp(cellsPerBand, cellsPerPlane());
        std::vector<CellBox> all;
        for (int x = 0; x < nx; x += planes) all.push_back(box().with(0, {x, std::min(x + planes, nx)}));
        return all;
    }
    /// Grids with cells of this shape, which a scene can change to, have a whole multiple of 1 / divisor() of its size.
    [[nodiscard]] int divisor() const { return std::gcd(std::gcd(nx, ny), dimensions() == 3 ? nz : 0); }
    [[nodiscard]] Grid scaled(double factor) const {
        const auto times = [factor](int cells) {
            return static_cast<int>(std::clamp(std::round(cells * factor), 2.0, 2e9));
        };
        return {times(nx), times(ny), dimensions() == 3 ? times(nz) : 1};
    }
    /// Like "64 x 32".
    [[nodiscard]] std::string text(const std::string& between = " x ") const {
        return std::to_string(nx) + between + std::to_string(ny) +
               (dimensions() == 3 ? between + std::to_string(nz) : "");
    }
    bool operator==(const Grid&) const = default;
};

/// Where the cells of a plane lie in an array.
struct PlaneLayout {
    int rowPitch = 0;  ///< from one z to the next
    int pitch = 0;     ///< the length of the array, padding included

    [[nodiscard]] int spotOf(int y, int z) const { return z * rowPitch + y; }
};

/// Arrays with one entry per side of the box are in this order. The back and front of a 2D box count as periodic.
enum Side { leftSide, rightSide, bottomSide, topSide, backSide, frontSide };
constexpr std::array allSides{leftSide, rightSide, bottomSide, topSide, backSide, frontSide};
constexpr std::array<std::string_view, 6> sideNames{"left", "right", "bottom", "top", "back", "front"};

template <class T>
using PerSide = std::array<T, allSides.size()>;

constexpr int normalAxis(Side side) { return side / 2; }
constexpr Side sideOn(int axis, bool upper) { return static_cast<Side>(2 * axis + (upper ? 1 : 0)); }
constexpr bool isUpper(Side side) { return side % 2 == 1; }
constexpr Side oppositeSide(Side side) { return static_cast<Side>(side ^ 1); }

/// The first `count` layers of cells along a side.
inline CellBox layersAlong(Side side, const Grid& grid, int count) {
    const int axis = normalAxis(side);
    return grid.box().with(axis, Range{0, count}.shifted(isUpper(side) ? grid.size()[axis] - count : 0));
}

}  // namespace flumen
