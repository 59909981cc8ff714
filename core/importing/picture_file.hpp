#pragma once
#include "importing/shape_file.hpp"

namespace flumen {

/// In both, dark and opaque is solid.
ShapeFile readPicture(const std::filesystem::path& path, const Progress& progress);
ShapeFile readSvg(const std::filesystem::path& path, const Progress& progress);

}  // namespace flumen
