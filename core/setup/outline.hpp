#pragma once
#include <optional>

#include "scene/scene.hpp"

namespace flumen {

/// The values of t for which a point origin + t x step lies in a shape.
struct Chord {
    double entry = 0;
    double exit = 0;
};

/// A convex piece of a body, in cells: everything within `radius` of a line, or else the box that the line spans.
struct Piece {
    glm::dvec2 from{};
    glm::dvec2 to{};
    double radius = 0;  ///< 0 for a box

    /// The corners of a box around it.
    [[nodiscard]] glm::dvec2 low() const;
    [[nodiscard]] glm::dvec2 high() const;
    [[nodiscard]] std::optional<Chord> chord(glm::dvec2 origin, glm::dvec2 step) const;
};

/// The cells of `limit` whose centres lie in [low, high].
Range centresIn(double low, double high, Range limit);

/// Round bodies have at least the radius that reaches a cell centre from anywhere.
double radiusInCells(Metres radius, const Scale& scale);
/// Boxes are at least a cell wide and high.
Box widened(const Box& box, const Scale& scale);

/// The pieces whose union is the body, widened as the cells see it.
std::vector<Piece> piecesOf(const Body& body, const Scale& scale);

/// The point that its torque is taken about: the middle of its bounding box.
Point centreOf(const Body& body);
/// Its least width.
Metres thicknessOf(const Body& body);

}  // namespace flumen
