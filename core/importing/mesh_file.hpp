#pragma once
#include "importing/shape_file.hpp"

namespace flumen {

/// Binary or text.
ShapeFile readStl(const std::filesystem::path& path, const Progress& progress);
/// Materials are not opened.
ShapeFile readObj(const std::filesystem::path& path, const Progress& progress);

}  // namespace flumen
