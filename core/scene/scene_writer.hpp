#pragma once
#include "scene/scene.hpp"

namespace flumen {

/// The text of a file that parseScene() reads as this scene. Its imported shapes travel inside it.
std::string writeScene(const Scene& scene);

}  // namespace flumen
