#include "scene/catalogue.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "scene/lesson.hpp"
#include "scene/scene_reader.hpp"

namespace flumen {

const EmbeddedFiles& lessonFiles();

bool namesAFile(const std::string& path) {
    std::error_code unreadable;
    const auto status = std::filesystem::status(path, unreadable);
    return status.type() != std::filesystem::file_type::not_found && !is_directory(status);
}

std::string readSceneFile(const std::string& path) {
    constexpr std::streamsize largestSceneMebibytes = 16;
    // Reading one byte past the limit also bounds pipes and devices, which have no size to ask for.
    std::string text((largestSceneMebibytes << 20) + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad()) {
        throw InputError("{} cannot be read: {}.", path, std::generic_category().message(errno));
    }
    if (file.gcount() == std::ssize(text)) {
        throw InputError("{} is larger than {} MiB, the limit for a scene file.", path, largestSceneMebibytes);
    }
    text.resize(file.gcount());
    return text;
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

Scene loadScene(const std::string& fileOrLesson, const std::vector<std::string>& settings) {
    if (namesAFile(fileOrLesson)) return parseScene(readSceneFile(fileOrLesson), fileOrLesson, settings);
    if (namesALesson(fileOrLesson)) return loadLesson(fileOrLesson, settings);
    std::vector<std::string> names;
    for (const BuiltInLesson& lesson : lessons()) names.push_back(lesson.name);
    throw InputError(
        R"("{}" is neither a scene file nor a lesson. The nearest lesson is "{}"; `flumen lessons` lists all.)",
        fileOrLesson, nearestWord(fileOrLesson, names));
}

}  // namespace flumen
