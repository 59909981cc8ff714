#pragma once
#include "importing/shape_file.hpp"

namespace flumen {

/// Makes a closed surface of loose triangles, with three `corners` each: it welds them, winds each piece one way, and
/// caps holes. A piece that is mostly open is a sheet.
ShapeFile repairedMesh(std::vector<glm::vec3> corners, const Progress& progress);

}  // namespace flumen
