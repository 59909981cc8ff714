#pragma once
#include <optional>

#include "scene/shapes.hpp"

namespace flumen {

/// The values of t for which a point origin + t x step lies in a shape.
struct Chord {
    double entry = 0;
    double exit = 0;
};

/// A convex piece of a body, in cells.
struct Piece {
    /// The box that a line spans, or what is within a radius of the line, with round ends or with flat ones. A
    /// trapezoid is the part of such a box that lies between a floor and a roof.
    enum class Kind { box, capsule, cylinder, trapezoid };

    Kind kind = Kind::box;
    glm::dvec3 from{};
    glm::dvec3 to{};
    double radius = 0;
    std::optional<int> through;  ///< an axis along which it has no end, as z is in 2D
    std::array<glm::dvec3, 2>
        floorAndRoof{};  ///< for each, its outward normal in x and y, and its distance from `from`

    /// The cells of `limit` whose centres are in a box around it, or within `reach` of that.
    [[nodiscard]] CellBox cellsNear(double reach, const CellBox& limit) const;
    [[nodiscard]] std::optional<Chord> chord(glm::dvec3 origin, glm::dvec3 step) const;
    /// Negative inside. Beyond an edge it is too small, which keeps the edge sharp.
    [[nodiscard]] double distanceOutside(glm::dvec3 point) const;
    bool operator==(const Piece&) const = default;
};

/// The cells of `limit` whose centres lie in [low, high].
Range centresIn(double low, double high, Range limit);

/// Round bodies have at least the radius that reaches a cell centre from anywhere.
double radiusInCells(Metres radius, const Scale& scale);

/// The pieces whose union is the shape. One that is thinner than a cell is widened until the cells see it. An import
/// has only the box around its Imprint.
std::vector<Piece> piecesOf(const Shape& shape, const Scale& scale);

}  // namespace flumen
