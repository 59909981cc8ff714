#include "scene/catalogue.hpp"

#include <cerrno>
#include <filesystem>

#include <system_error>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/spelling.hpp"
#include "scene/lesson.hpp"
#include "scene/scene_reader.hpp"
#include "scene/tunnel.hpp"

namespace flumen {

const EmbeddedFiles& lessonFiles();

bool namesAFile(const std::string& path) {
    std::error_code unreadable;
    const auto status = std::filesystem::status(path, unreadable);
    return status.type() != std::filesystem::file_type::not_found && !is_directory(status);
}

std::string readSceneFile(const std::string& path) {
    constexpr std::size_t longestText = 16 * mebibyte;
    std::error_code unsized;
    const bool isLongForItsShapes = file_size(std::filesystem::path(path), unsized) > longestText && !unsized &&
                                    readStart(path, longestText).find("\n[embedded]") != std::string::npos;
    return isLongForItsShapes ? readFile(path, 1024 * mebibyte, "a scene file with its shapes")
                              : readFile(path, longestText, "a scene file");
}

bool namesAShape(const std::string& path) {
    const std::optional<ShapeKind> kind = shapeKindOf(path);
    // Notepad adds .txt to the name of a scene.
    return kind && namesAFile(path) &&
           (kind != ShapeKind::airfoil || readStart(path, mebibyte).find("viscosity") == std::string::npos);
}

const std::vector<BuiltInLesson>& lessons() {
    static const std::vector<BuiltInLesson> all = [] {
        std::vector<BuiltInLesson> found;
        for (const auto& [file, text] : lessonFiles()) {
            const std::string name = std::filesystem::path(file).stem();
            found.push_back({name, parseScene(text, name)});
        }
        std::ranges::sort(found, {}, [](const BuiltInLesson& each) { return each.scene.lesson->place; });
        return found;
    }();
    return all;
}

bool namesALesson(const std::string& name) { return lessonFiles().contains(name + ".toml"); }

Scene loadLesson(const std::string& name, const std::vector<std::string>& settings) {
    return parseScene(lessonFiles().at(name + ".toml"), name, settings);
}

Scene loadScene(const std::string& fileOrLesson, const std::vector<std::string>& settings, const Progress& progress) {
    if (namesAShape(fileOrLesson)) return tunnelAround(readShapeFile(fileOrLesson, progress), settings);
    if (namesAFile(fileOrLesson)) return parseScene(readSceneFile(fileOrLesson), fileOrLesson, settings, progress);
    if (namesALesson(fileOrLesson)) return loadLesson(fileOrLesson, settings);
    std::vector<std::string> names;
    for (const BuiltInLesson& lesson : lessons()) names.push_back(lesson.name);
    throw InputError(
        R"("{}" is neither a scene file nor a lesson. The nearest lesson is "{}"; `flumen lessons` lists all.)",
        fileOrLesson, nearestWord(fileOrLesson, names));
}

}  // namespace flumen
