#pragma once
#include <string>
#include <vector>

#include "base/progress.hpp"
#include "scene/scene.hpp"

namespace flumen {

struct BuiltInLesson {
    std::string name;
    Scene scene;
};

constexpr auto openingLesson = "cylinder";

/// The lessons that travel inside the program, in the gallery's order.
const std::vector<BuiltInLesson>& lessons();

/// Whether there is something at `path` that could be a scene file.
bool namesAFile(const std::string& path);
std::string readSceneFile(const std::string& path);
/// Whether there is a geometry file at `path`.
bool namesAShape(const std::string& path);

bool namesALesson(const std::string& name);
Scene loadLesson(const std::string& name, const std::vector<std::string>& settings = {});

/// Opens a scene file or, where there is no such file, the lesson of that name. A geometry file gets a tunnel.
Scene loadScene(const std::string& fileOrLesson, const std::vector<std::string>& settings = {},
                const Progress& progress = {});

}  // namespace flumen
