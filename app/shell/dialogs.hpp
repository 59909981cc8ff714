#pragma once
#include "shell/commands.hpp"

namespace flumen {

/// None of these blocks the window, and each deletes itself when it is closed.
void showKeySheet(QWidget& parent, const Commands& commands);
/// `open` is given the name of the lesson that is chosen.
void showGallery(QWidget& parent, const std::string& currentTitle, const std::function<void(const std::string&)>& open);
/// Runs `flumen lessons --check` on these devices, and shows what it finds.
void showLessonCheck(QWidget& parent, const Team& team);

}  // namespace flumen
