#pragma once
#include <filesystem>
#include <variant>
#include "base/progress.hpp"
#include "importing/model.hpp"

namespace flumen {

struct AirfoilFacts {
    std::size_t points = 0;
    double chord = 0;
    double thickness = 0;  ///< the greatest, over the chord
    double area = 0;       ///< over the square of the chord
};

struct PictureFacts {
    glm::dvec2 size{};  ///< in pixels, or in the units of an SVG's view box
    double solidFraction = 0;
};

struct MeshFacts {
    std::size_t triangles = 0;
    double volume = 0;  ///< with its holes closed
    double area = 0;
    std::size_t pieces = 0;
    std::size_t openEdges = 0;
};

/// What a geometry file holds.
struct ShapeFile {
    Model model;
    std::variant<AirfoilFacts, PictureFacts, MeshFacts> facts;
    std::vector<std::string> warnings;  ///< of what was mended or left out
};

enum class ShapeKind { airfoil, picture, svg, stl, obj };

/// With their dots.
const std::vector<std::pair<std::string_view, ShapeKind>>& shapeExtensions();
std::optional<ShapeKind> shapeKindOf(const std::filesystem::path& path);

/// Throws an InputError that names the file and the cause.
ShapeFile readShapeFile(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace flumen
