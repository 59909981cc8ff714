#pragma once
#include <QIcon>
#include <QLabel>
#include <QScrollArea>

#include "render/theme.hpp"

namespace flumen {

/// Gives every widget of the application the theme's colours.
void applyTheme(const Theme& theme);

/// resources/icons/NAME.svg, in the theme's text colour.
QIcon themedIcon(const std::string& name, const Theme& theme);

/// An arrow that the back row can see.
QCursor largePointer(double magnification, double pixelRatio);

/// `contents`, in a frame that scrolls up and down.
QScrollArea* scrolling(QWidget* contents);

/// A label that wraps, and that never takes a name or a message for markup.
QLabel* plainLabel(QPalette::ColorRole role = QPalette::WindowText);

constexpr QPalette::ColorRole faintRole = QPalette::PlaceholderText;
constexpr QPalette::ColorRole warningRole = QPalette::BrightText;

}  // namespace flumen
