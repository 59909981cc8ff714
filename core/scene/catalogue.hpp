#pragma once
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace flumen {

struct Lesson {
    std::string name;
    std::string title;
    int dimensions = 2;
};

constexpr auto openingLesson = "cylinder";

/// The scenes that travel inside the program.
std::vector<Lesson> lessons();

/// Whether there is something at `path` that could be a scene file.
bool namesAFile(const std::string& path);
std::string readSceneFile(const std::string& path);

Scene loadLesson(const std::string& name, const std::vector<std::string>& settings = {});

/// Opens a scene file or, where there is no such file, the lesson of that name.
Scene loadScene(const std::string& fileOrLesson, const std::vector<std::string>& settings = {});

}  // namespace flumen
