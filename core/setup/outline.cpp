#include "setup/outline.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace flumen {
namespace {

/// A cell whose centre is on the outline is inside, whichever way rounding went.
constexpr double skin = 1e-7;

std::optional<Chord> throughBox(glm::dvec2 low, glm::dvec2 high, glm::dvec2 origin, glm::dvec2 step) {
    Chord chord{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    for (const int axis : {0, 1}) {
        const double before = low[axis] - skin - origin[axis];
        const double after = high[axis] + skin - origin[axis];
        if (step[axis] == 0) {
            if (before > 0 || after < 0) return std::nullopt;
            continue;
        }
        chord.entry = std::max(chord.entry, std::min(before / step[axis], after / step[axis]));
        chord.exit = std::min(chord.exit, std::max(before / step[axis], after / step[axis]));
    }
    return chord.entry <= chord.exit ? std::optional(chord) : std::nullopt;
}

std::optional<Chord> throughDisc(glm::dvec2 centre, double radius, glm::dvec2 origin, glm::dvec2 step) {
    const double nearest = glm::dot(centre - origin, step) / glm::dot(step, step);
    const glm::dvec2 miss = origin + nearest * step - centre;
    const double squared = (std::pow(radius + skin, 2) - glm::dot(miss, miss)) / glm::dot(step, step);
    if (squared < 0) return std::nullopt;
    return Chord{nearest - std::sqrt(squared), nearest + std::sqrt(squared)};
}

}  // namespace

Range centresIn(double low, double high, Range limit) {
    const auto clamped = [&](double index) {
        return static_cast<int>(std::clamp<double>(index, limit.first, limit.end));
    };
    return {clamped(std::ceil(low - 0.5)), clamped(std::floor(high - 0.5) + 1)};
}

double radiusInCells(Metres radius, const Scale& scale) {
    return std::max(scale.toLattice(radius), std::numbers::sqrt2 / 2);
}

Box widened(const Box& box, const Scale& scale) {
    const glm::dvec2 lacking = glm::max(scale.cell.value - (box.max.value - box.min.value), 0.0);
    return {{box.min.value - lacking / 2.0}, {box.max.value + lacking / 2.0}};
}

glm::dvec2 Piece::low() const { return glm::min(from, to) - (radius + skin); }
glm::dvec2 Piece::high() const { return glm::max(from, to) + (radius + skin); }

std::optional<Chord> Piece::chord(glm::dvec2 origin, glm::dvec2 step) const {
    if (radius == 0) return throughBox(from, to, origin, step);
    std::optional<Chord> whole = throughDisc(from, radius, origin, step);
    if (from == to) return whole;
    const glm::dvec2 axis = glm::normalize(to - from);
    const auto turned = [&](glm::dvec2 v) { return glm::dvec2(glm::dot(v, axis), v.y * axis.x - v.x * axis.y); };
    for (const std::optional<Chord>& part :
         {throughDisc(to, radius, origin, step),
          throughBox({0, -radius}, {glm::distance(from, to), radius}, turned(origin - from), turned(step))}) {
        if (part) whole = whole ? Chord{std::min(whole->entry, part->entry), std::max(whole->exit, part->exit)} : part;
    }
    return whole;
}

std::vector<Piece> piecesOf(const Body& body, const Scale& scale) {
    if (const auto* box = std::get_if<Box>(&body.shape)) {
        const Box wide = widened(*box, scale);
        return {{scale.toLattice(wide.min), scale.toLattice(wide.max)}};
    }
    if (const auto* circle = std::get_if<Circle>(&body.shape)) {
        return {
            {scale.toLattice(circle->center), scale.toLattice(circle->center), radiusInCells(circle->radius, scale)}};
    }
    const auto& stroke = std::get<Stroke>(body.shape);
    std::vector<Piece> pieces;
    for (Point previous = stroke.points.front(); const Point& point : stroke.points) {
        pieces.push_back({scale.toLattice(previous), scale.toLattice(point), radiusInCells(stroke.radius, scale)});
        previous = point;
    }
    return pieces;
}

Point centreOf(const Body& body) {
    if (const auto* circle = std::get_if<Circle>(&body.shape)) return circle->center;
    if (const auto* box = std::get_if<Box>(&body.shape)) return {(box->min.value + box->max.value) / 2.0};
    const std::vector<Point>& points = std::get<Stroke>(body.shape).points;
    glm::dvec2 low = points.front().value;
    glm::dvec2 high = low;
    for (const Point& point : points) {
        low = glm::min(low, point.value);
        high = glm::max(high, point.value);
    }
    return {(low + high) / 2.0};
}

Metres thicknessOf(const Body& body) {
    if (const auto* circle = std::get_if<Circle>(&body.shape)) return {2 * circle->radius.value};
    if (const auto* stroke = std::get_if<Stroke>(&body.shape)) return {2 * stroke->radius.value};
    const auto& box = std::get<Box>(body.shape);
    return {std::min(box.max.value.x - box.min.value.x, box.max.value.y - box.min.value.y)};
}

}  // namespace flumen
