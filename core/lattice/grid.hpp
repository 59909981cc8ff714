#pragma once
#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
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

/// A rectangle of cells. Values for one are stored plane after plane, so y runs fastest.
struct CellRect {
    Range x;
    Range y;

    [[nodiscard]] bool empty() const { return x.empty() || y.empty(); }
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(x.size()) * y.size(); }
    [[nodiscard]] bool contains(int cellX, int cellY) const { return x.contains(cellX) && y.contains(cellY); }
    [[nodiscard]] std::size_t indexOf(int cellX, int cellY) const {
        return static_cast<std::size_t>(cellX - x.first) * y.size() + (cellY - y.first);
    }
    [[nodiscard]] CellRect grown(int by) const { return {x.grown(by), y.grown(by)}; }
    [[nodiscard]] CellRect within(const CellRect& other) const { return {x.within(other.x), y.within(other.y)}; }
    [[nodiscard]] CellRect joined(const CellRect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {{std::min(x.first, other.x.first), std::max(x.end, other.x.end)},
                {std::min(y.first, other.y.first), std::max(y.end, other.y.end)}};
    }
    bool operator==(const CellRect&) const = default;
};

/// Cell (x, y) covers [x, x + 1] by [y, y + 1], so the sides of the box lie half-way along the links that they cut.
struct Grid {
    int nx = 0;
    int ny = 0;

    [[nodiscard]] CellRect rect() const { return {{0, nx}, {0, ny}}; }
    [[nodiscard]] std::int64_t cells() const { return static_cast<std::int64_t>(nx) * ny; }
    /// The grid in runs of planes, each small enough to hold on the host however large the grid is.
    [[nodiscard]] std::vector<CellRect> bands() const {
        constexpr int cellsPerBand = 1 << 20;
        const int planes = divideUp(cellsPerBand, ny);
        std::vector<CellRect> all;
        for (int x = 0; x < nx; x += planes) all.push_back({{x, std::min(x + planes, nx)}, {0, ny}});
        return all;
    }
    bool operator==(const Grid&) const = default;
};

/// Arrays with one entry per side of the box are in this order.
enum Side { leftSide, rightSide, bottomSide, topSide };
constexpr std::array allSides{leftSide, rightSide, bottomSide, topSide};
constexpr std::array<std::string_view, 4> sideNames{"left", "right", "bottom", "top"};

template <class T>
using PerSide = std::array<T, allSides.size()>;

/// 0 where the side faces along x, 1 where it faces along y.
constexpr int normalAxis(Side side) { return side / 2; }
constexpr bool isUpper(Side side) { return side % 2 == 1; }
constexpr Side oppositeSide(Side side) { return static_cast<Side>(side ^ 1); }

}  // namespace flumen
