#include "scene/placement.hpp"
#include <glm/gtc/matrix_transform.hpp>

namespace flumen {

bool Import::operator==(const Import& other) const {
    return std::tie(center, size, tilt, angle, cut) ==
               std::tie(other.center, other.size, other.tilt, other.angle, other.cut) &&
           (model == other.model || *model == *other.model);
}

bool goesThrough(const Import& shape) { return shape.model->isFlat() || shape.cut; }

Box spanOfCorners(const Model& model, const glm::dmat4& transform) {
    constexpr double far = std::numeric_limits<double>::max();
    Box span{{glm::dvec3(far)}, {glm::dvec3(-far)}};
    Grid{2, 2, 2}.box().forEach([&](glm::dvec3 corner) {
        const glm::dvec3 point = transform * glm::dvec4(glm::mix(model.low, model.high, corner), 1);
        span = {{glm::min(span.min.value, point)}, {glm::max(span.max.value, point)}};
    });
    return span;
}

glm::dmat4 placementOf(const Import& shape) {
    const Model& model = *shape.model;
    glm::dmat4 turned = glm::scale(glm::dmat4(1), glm::dvec3(shape.size.value / model.longestSide()));
    for (const auto& [axis, degrees] : {std::pair(2, -shape.angle), {1, shape.tilt.y}, {0, shape.tilt.x}})
        turned = glm::rotate(turned, glm::radians(degrees), glm::dvec3(unitAlong(axis)));
    turned = glm::translate(turned, -(model.low + model.high) / 2.0);
    glm::dvec3 place = shape.center.value;
    if (goesThrough(shape)) place.z = (1 - 2 * shape.cut.value_or(0.5)) * spanOfCorners(model, turned).max.value.z;
    return glm::translate(glm::dmat4(1), place) * turned;
}

Import fittedInto(const Scene& scene, Import shape) {
    if (scene.grid.dimensions() == 2 && !goesThrough(shape)) shape.cut = 0.5;
    shape.center = {};
    shape.size = {1};
    const Box span = spanOfCorners(*shape.model, placementOf(shape));
    const glm::dvec3 crowding =
        (span.max.value - span.min.value) / scene.size().value * glm::dvec3(4, 4, goesThrough(shape) ? 0 : 2);
    shape.size = {1 / std::max({crowding.x, crowding.y, crowding.z, 1e-3 / scene.size().value.x})};
    const auto blows = [&](Side side) { return scene.sides[side].type == SideType::inlet ? 0.2 : 0; };
    for (int axis = 0; axis < (goesThrough(shape) ? 2 : 3); ++axis)
        shape.center.value[axis] =
            scene.size().value[axis] * (0.5 - blows(sideOn(axis, false)) + blows(sideOn(axis, true)));
    return shape;
}

bool isCutInVain(const Import& shape) {
    if (!shape.cut) return false;
    const Model& model = *shape.model;
    const glm::dvec4 height = glm::transpose(placementOf(shape))[2];
    const double slack = 1e-9 * shape.size.value;
    const auto isCut = [&](glm::uvec3 triangle) {
        const auto at = [&](int i) { return glm::dot(height, glm::dvec4(model.vertices[triangle[i]], 1)); };
        const auto [low, high] = std::minmax({at(0), at(1), at(2)});
        return low <= slack && high > slack;
    };
    return std::ranges::none_of(model.walls, isCut) && std::ranges::none_of(model.sheets, isCut);
}

}  // namespace flumen
