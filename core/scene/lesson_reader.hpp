#pragma once
#include "scene/lesson.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

/// Reads the [lesson] of a scene that is otherwise whole.
Lesson readLesson(const Entry& entry, const Scene& scene);

}  // namespace flumen
