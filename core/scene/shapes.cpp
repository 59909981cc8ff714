#include "scene/shapes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/airfoil.hpp"
#include "scene/placement.hpp"

namespace flumen {
namespace {

/// The points that say where a shape is.
std::vector<Point*> anchorsOf(Shape& shape) {
    if (auto* ball = std::get_if<Ball>(&shape)) return {&ball->center};
    if (auto* cylinder = std::get_if<Cylinder>(&shape)) return {&cylinder->from, &cylinder->to};
    if (auto* box = std::get_if<Box>(&shape)) return {&box->min, &box->max};
    if (auto* airfoil = std::get_if<Airfoil>(&shape)) return {&airfoil->nose, &airfoil->tail};
    if (auto* imported = std::get_if<Import>(&shape)) return {&imported->center};
    auto* stroke = std::get_if<Stroke>(&shape);
    std::vector<Point*> anchors;
    for (Point& point : stroke != nullptr ? stroke->points : std::get<Polygon>(shape).points) anchors.push_back(&point);
    return anchors;
}

Metres* radiusOf(Shape& shape) {
    return std::visit(
        [](auto& kind) -> Metres* {
            if constexpr (requires { kind.radius; }) return &kind.radius;
            return nullptr;
        },
        shape);
}

Box spanOfAnchors(Shape& shape) {
    const std::vector<Point*> anchors = anchorsOf(shape);
    Box span{*anchors.front(), *anchors.front()};
    for (const Point* anchor : anchors)
        span = {{glm::min(span.min.value, anchor->value)}, {glm::max(span.max.value, anchor->value)}};
    return span;
}

}  // namespace

Box boundsOf(const Shape& shape) {
    if (const auto* imported = std::get_if<Import>(&shape)) {
        Box span = spanOfCorners(*imported->model, placementOf(*imported));
        if (goesThrough(*imported)) span.min.value.z = span.max.value.z = 0;
        return span;
    }
    Shape copy = std::holds_alternative<Airfoil>(shape) ? outlineOf(std::get<Airfoil>(shape)) : shape;
    const Box span = spanOfAnchors(copy);
    const double reach = radiusOf(copy) != nullptr ? radiusOf(copy)->value : 0;
    return {{span.min.value - reach}, {span.max.value + reach}};
}

Point centreOf(const Shape& shape) {
    Shape copy = shape;
    const Box span = spanOfAnchors(copy);
    return {(span.min.value + span.max.value) / 2.0};
}

Metres thicknessOf(const Shape& shape, int dimensions) {
    if (const auto* ball = std::get_if<Ball>(&shape)) return {2 * ball->radius.value};
    if (const auto* stroke = std::get_if<Stroke>(&shape)) return {2 * stroke->radius.value};
    if (const auto* cylinder = std::get_if<Cylinder>(&shape))
        return {std::min(2 * cylinder->radius.value, glm::distance(cylinder->from.value, cylinder->to.value))};
    if (const auto* airfoil = std::get_if<Airfoil>(&shape))
        return {thicknessRatioOf(*airfoil) * chordOf(*airfoil).value};
    const glm::dvec3 size = boundsOf(shape).max.value - boundsOf(shape).min.value;
    return {std::min(
        {size.x, size.y, dimensions == 3 && (size.z > 0 || std::holds_alternative<Box>(shape)) ? size.z : size.y})};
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

Shape resizedBy(Shape shape, double factor) {
    const glm::dvec3 centre = centreOf(shape).value;
    for (Point* anchor : anchorsOf(shape)) anchor->value = centre + factor * (anchor->value - centre);
    if (Metres* radius = radiusOf(shape)) radius->value *= factor;
    if (auto* imported = std::get_if<Import>(&shape)) imported->size.value *= factor;
    return shape;
}

Shape turnedBy(Shape shape, double radians) {
    if (auto* imported = std::get_if<Import>(&shape)) imported->angle -= glm::degrees(radians);
    if (const auto* box = std::get_if<Box>(&shape)) {
        const glm::dvec3 low = box->min.value;
        const glm::dvec3 high = box->max.value;
        shape = Polygon{{{{low.x, low.y, 0}}, {{high.x, low.y, 0}}, {{high.x, high.y, 0}}, {{low.x, high.y, 0}}}};
    }
    const glm::dvec3 centre = centreOf(shape).value;
    const glm::dquat turn = glm::angleAxis(radians, glm::dvec3(0, 0, 1));
    for (Point* anchor : anchorsOf(shape)) anchor->value = centre + turn * (anchor->value - centre);
    return shape;
}

Shape extruded(Shape shape, Metres depth) {
    // Beyond both sides, so that a periodic box sees no end.
    const auto atDepth = [&](Point point, double part) {
        return Point{{point.value.x, point.value.y, part * depth.value}};
    };
    if (const auto* ball = std::get_if<Ball>(&shape))
        return Cylinder{atDepth(ball->center, -1), atDepth(ball->center, 2), ball->radius};
    if (const auto* box = std::get_if<Box>(&shape)) return Box{atDepth(box->min, -1), atDepth(box->max, 2)};
    if (auto* stroke = std::get_if<Stroke>(&shape)) stroke->through = 2;
    return shape;
}

Shape flattened(Shape shape) {
    for (Point* anchor : anchorsOf(shape)) anchor->value.z = 0;
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        if (cylinder->from == cylinder->to) return Ball{cylinder->from, cylinder->radius};
        return Stroke{{cylinder->from, cylinder->to}, cylinder->radius};
    }
    if (auto* stroke = std::get_if<Stroke>(&shape)) stroke->through.reset();
    if (auto* imported = std::get_if<Import>(&shape); imported != nullptr && !goesThrough(*imported))
        imported->cut = 0.5;
    return shape;
}

}  // namespace flumen
