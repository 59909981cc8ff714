#include "setup/outline.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/airfoil.hpp"
#include "scene/placement.hpp"
#include "setup/trapezoids.hpp"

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

glm::dvec3 without(glm::dvec3 vector, std::optional<int> axis) {
    if (axis) vector[*axis] = 0;
    return vector;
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
    origin = without(origin - from, through);
    step = without(step, through);
    const glm::dvec3 line = without(to - from, through);
    if (kind == Kind::box || kind == Kind::trapezoid) {
        MaybeChord inside = wholeLineIf(true);
        for (const int axis : allAxes) inside = overlapOf(inside, throughSlab(0, line[axis], origin[axis], step[axis]));
        for (const glm::dvec3 edge : std::span(floorAndRoof).first(kind == Kind::box ? 0 : 2)) {
            const glm::dvec3 normal(edge.x, edge.y, 0);
            inside = overlapOf(inside, throughSlab(-endless, edge.z, glm::dot(normal, origin), glm::dot(normal, step)));
        }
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
    point = without(point - from, through);
    const glm::dvec3 line = without(to - from, through);
    if (kind == Kind::trapezoid) {
        // Its upright sides mostly lie against its neighbours, and are then no surface.
        const double aside = std::max(-point.x, point.x - line.x);
        double beyond = aside > 0 ? aside : -endless;
        for (const glm::dvec3 edge : floorAndRoof)
            beyond = std::max(beyond, edge.x * point.x + edge.y * point.y - edge.z);
        return beyond;
    }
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
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return piecesOfPolygon(*polygon, scale);
    if (const auto* airfoil = std::get_if<Airfoil>(&shape)) return piecesOfPolygon(outlineOf(*airfoil), scale);
    if (const auto* imported = std::get_if<Import>(&shape)) {
        const Box bounds = boundsOf(shape);
        return {{Piece::Kind::box, scale.toLattice(bounds.min) - 0.5, scale.toLattice(bounds.max) + 0.5, 0,
                 goesThrough(*imported) ? std::optional(2) : std::nullopt}};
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

}  // namespace flumen
