#pragma once
#include "scene/lesson.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

/// Reads the [lesson] of a scene that is otherwise whole. Unless the scene `isAsWritten`, the lesson may name bodies
/// and probes that are gone; then there is none.
std::shared_ptr<const Lesson> readLesson(const Entry& entry, const Scene& scene, bool isAsWritten);

}  // namespace flumen
