#pragma once
#include <glm/mat4x4.hpp>
#include "importing/model.hpp"
#include "scene/scene.hpp"

namespace flumen {

bool goesThrough(const Import& shape);

/// From its file's units to metres. One that goes through the box is that which then lies in the plane z = 0.
glm::dmat4 placementOf(const Import& shape);

/// Of the corners of the box around it in its file, as `transform` moves them.
Box spanOfCorners(const Model& model, const glm::dmat4& transform);

/// As large as leaves the flow room, and upstream of the middle if there is an inlet. In 2D a mesh is cut.
Import fittedInto(const Scene& scene, Import shape);

/// Whether it is cut where there is nothing of it.
bool isCutInVain(const Import& shape);

}  // namespace flumen
