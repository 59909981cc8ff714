#include "setup/outline.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace flumen {
namespace {

using MaybeChord = std::optional<Chord>;

/// A cell whose centre is on the outline is inside, whichever way rounding went.
constexpr double skin = 1e-7;
constexpr double endless = std::numeric_limits<double>::infinity();

MaybeChord wholeLineIf(bool isInside) { return isInside ? MaybeChord({-endless, endless}) : std::nullopt; }

MaybeChord overlapOf(const MaybeChord& a, const MaybeChord& b) {
    if (!a || !b || a->entry > b->exit || b->entry > a->exit) return std::nullopt;
    return Chord{std::max(a->entry, b->entry), std::min(a->exit, b->exit)};
}

MaybeChord spanOf(const MaybeChord& a, const MaybeChord& b) {
    return a && b ? Chord{std::min(a->entry, b->entry), std::max(a->exit, b->exit)} : a ? a : b;
}

MaybeChord throughSlab(double low, double high, double origin, double step) {
    const double before = low - skin - origin;
    const double after = high + skin - origin;
    if (step == 0) return wholeLineIf(before <= 0 && after >= 0);
    return Chord{std::min(before / step, after / step), std::max(before / step, after / step)};
}

/// `origin` counts from the ball's centre.
MaybeChord throughBall(double radius, glm::dvec3 origin, glm::dvec3 step) {
    const double speedSquared = glm::dot(step, step);
    if (speedSquared < 1e-24) return wholeLineIf(glm::length(origin) <= radius + skin);
    const double nearest = -glm::dot(origin, step) / speedSquared;
    const glm::dvec3 miss = origin + nearest * step;
    const double squared = (std::pow(radius + skin, 2) - glm::dot(miss, miss)) / speedSquared;
    if (squared < 0) return std::nullopt;
    return Chord{nearest - std::sqrt(squared), nearest + std::sqrt(squared)};
}

glm::dvec3 flattened(glm::dvec3 vector, std::optional<int> axis) {
    if (axis) vector[*axis] = 0;
    return vector;
}

/// The points that say where a shape is.
std::vector<Point*> anchorsOf(Shape& shape) {
    if (auto* ball = std::get_if<Ball>(&shape)) return {&ball->center};
    if (auto* cylinder = std::get_if<Cylinder>(&shape)) return {&cylinder->from, &cylinder->to};
    if (auto* box = std::get_if<Box>(&shape)) return {&box->min, &box->max};
    std::vector<Point*> anchors;
    for (Point& point : std::get<Stroke>(shape).points) anchors.push_back(&point);
    return anchors;
}

}  // namespace

Range centresIn(double low, double high, Range limit) {
    const auto clamped = [&](double index) {
        return static_cast<int>(std::clamp<double>(index, limit.first, limit.end));
    };
    return {clamped(std::ceil(low - 0.5)), clamped(std::floor(high - 0.5) + 1)};
}

double radiusInCells(Metres radius, const Scale& scale) {
    return std::max(scale.toLattice(radius), std::sqrt(scale.dimensions) / 2);
}

CellBox Piece::cellsNear(double reach, const CellBox& limit) const {
    const glm::dvec3 low = glm::min(from, to) - (radius + skin + reach);
    const glm::dvec3 high = glm::max(from, to) + (radius + skin + reach);
    CellBox cells = limit;
    for (const int axis : allAxes) {
        if (axis != through) cells[axis] = centresIn(low[axis], high[axis], limit[axis]);
    }
    return cells;
}

MaybeChord Piece::chord(glm::dvec3 origin, glm::dvec3 step) const {
    origin = flattened(origin - from, through);
    step = flattened(step, through);
    const glm::dvec3 line = flattened(to - from, through);
    if (kind == Kind::box) {
        MaybeChord inside = wholeLineIf(true);
        for (const int axis : allAxes) inside = overlapOf(inside, throughSlab(0, line[axis], origin[axis], step[axis]));
        return inside;
    }
    const double length = glm::length(line);
    if (length == 0) return throughBall(radius, origin, step);
    const glm::dvec3 axis = line / length;
    const auto across = [&](glm::dvec3 vector) { return vector - glm::dot(vector, axis) * axis; };
    const MaybeChord tube = overlapOf(throughBall(radius, across(origin), across(step)),
                                      throughSlab(0, length, glm::dot(origin, axis), glm::dot(step, axis)));
    if (kind == Kind::cylinder) return tube;
    return spanOf(tube, spanOf(throughBall(radius, origin, step), throughBall(radius, origin - line, step)));
}

double Piece::distanceOutside(glm::dvec3 point) const {
    point = flattened(point - from, through);
    const glm::dvec3 line = flattened(to - from, through);
    if (kind == Kind::box) {
        double beyond = -endless;
        for (const int axis : allAxes) {
            if (axis != through) beyond = std::max({beyond, -point[axis], point[axis] - line[axis]});
        }
        return beyond;
    }
    const double length = glm::length(line);
    const double along = length == 0 ? 0 : glm::dot(point, line) / (length * length);
    if (kind == Kind::capsule) return glm::distance(point, std::clamp(along, 0.0, 1.0) * line) - radius;
    return std::max(glm::distance(point, along * line) - radius, (std::abs(along - 0.5) - 0.5) * length);
}

std::vector<Piece> piecesOf(const Shape& shape, const Scale& scale) {
    const std::optional<int> depth = scale.dimensions == 2 ? std::optional(2) : std::nullopt;
    if (const auto* box = std::get_if<Box>(&shape)) {
        const glm::dvec3 lacking = glm::max(1.0 - (scale.toLattice(box->max) - scale.toLattice(box->min)), 0.0);
        return {{Piece::Kind::box, scale.toLattice(box->min) - lacking / 2.0, scale.toLattice(box->max) + lacking / 2.0,
                 0, depth}};
    }
    if (const auto* ball = std::get_if<Ball>(&shape)) {
        const glm::dvec3 centre = scale.toLattice(ball->center);
        return {{Piece::Kind::capsule, centre, centre, radiusInCells(ball->radius, scale), depth}};
    }
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        const glm::dvec3 from = scale.toLattice(cylinder->from);
        const glm::dvec3 to = scale.toLattice(cylinder->to);
        const glm::dvec3 lacking = std::max(1 / glm::distance(from, to) - 1, 0.0) * (to - from);
        return {
            {Piece::Kind::cylinder, from - lacking / 2.0, to + lacking / 2.0, radiusInCells(cylinder->radius, scale)}};
    }
    const auto& stroke = std::get<Stroke>(shape);
    std::vector<Piece> pieces;
    for (Point previous = stroke.points.front(); const Point& point : stroke.points) {
        pieces.push_back({Piece::Kind::capsule, scale.toLattice(previous), scale.toLattice(point),
                          radiusInCells(stroke.radius, scale), depth ? depth : stroke.through});
        previous = point;
    }
    return pieces;
}

Point centreOf(const Shape& shape) {
    glm::dvec3 low(endless);
    glm::dvec3 high(-endless);
    for (Shape copy = shape; const Point* anchor : anchorsOf(copy)) {
        low = glm::min(low, anchor->value);
        high = glm::max(high, anchor->value);
    }
    return {(low + high) / 2.0};
}

Metres thicknessOf(const Shape& shape, int dimensions) {
    if (const auto* ball = std::get_if<Ball>(&shape)) return {2 * ball->radius.value};
    if (const auto* stroke = std::get_if<Stroke>(&shape)) return {2 * stroke->radius.value};
    if (const auto* cylinder = std::get_if<Cylinder>(&shape))
        return {std::min(2 * cylinder->radius.value, glm::distance(cylinder->from.value, cylinder->to.value))};
    const glm::dvec3 size = std::get<Box>(shape).max.value - std::get<Box>(shape).min.value;
    return {std::min({size.x, size.y, size[dimensions - 1]})};
}

Metres spinRadiusOf(const Shape& shape) {
    if (const auto* ball = std::get_if<Ball>(&shape)) return ball->radius;
    const auto* cylinder = std::get_if<Cylinder>(&shape);
    return cylinder != nullptr ? cylinder->radius : Metres{};
}

Shape movedBy(Shape shape, Point offset) {
    for (Point* anchor : anchorsOf(shape)) anchor->value += offset.value;
    return shape;
}

}  // namespace flumen
