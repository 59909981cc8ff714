#include "importing/shape_file.hpp"
#include <QString>
#include <algorithm>
#include "base/errors.hpp"
#include "base/files.hpp"
#include "importing/airfoil_file.hpp"
#include "importing/mesh_file.hpp"
#include "importing/picture_file.hpp"

namespace flumen {
namespace {

ShapeFile readByKind(const std::filesystem::path& path, const Progress& progress) {
    const std::optional<ShapeKind> kind = shapeKindOf(path);
    if (kind == ShapeKind::airfoil) return parseAirfoil(readFile(path, 4 * mebibyte, "airfoil coordinates"), path);
    if (kind == ShapeKind::picture) return readPicture(path, progress);
    if (kind == ShapeKind::svg) return readSvg(path, progress);
    if (kind == ShapeKind::stl) return readStl(path, progress);
    if (kind == ShapeKind::obj) return readObj(path, progress);
    std::string known;
    for (const auto& [extension, ofKind] : shapeExtensions()) known += fmt::format(" {}", extension);
    throw InputError("{} is no kind of shape that Flumen reads. Export it as one of these:{}", path.string(), known);
}

}  // namespace

const std::vector<std::pair<std::string_view, ShapeKind>>& shapeExtensions() {
    using enum ShapeKind;
    static const std::vector<std::pair<std::string_view, ShapeKind>> all{
        {".stl", stl},      {".obj", obj},      {".svg", svg},     {".svgz", svg},    {".png", picture},
        {".jpg", picture},  {".jpeg", picture}, {".bmp", picture}, {".gif", picture}, {".tif", picture},
        {".tiff", picture}, {".webp", picture}, {".pbm", picture}, {".pgm", picture}, {".ppm", picture},
        {".dat", airfoil},  {".txt", airfoil},  {".csv", airfoil}, {".tsv", airfoil}, {".cor", airfoil}};
    return all;
}

std::optional<ShapeKind> shapeKindOf(const std::filesystem::path& path) {
    const std::string wanted = extensionOf(path);
    for (const auto& [extension, kind] : shapeExtensions()) {
        if (extension == wanted) return kind;
    }
    return std::nullopt;
}

ShapeFile readShapeFile(const std::filesystem::path& path, const Progress& progress) {
    ShapeFile file = readByKind(path, progress);
    file.model.name =
        QString::fromStdString(path.filename()).toStdString();  // a scene is UTF-8, and a name need not be
    if (!file.model.measure()) throw InputError("{} has no size, or one beyond 1e38. Check its units.", path.string());
    for (std::string& warning : file.warnings) warning = fmt::format("{}: {}", path.string(), warning);
    return file;
}

}  // namespace flumen
