#pragma once
#include <QImage>

#include "runner/snapshot.hpp"

namespace flumen {

/// A name in the folder Flumen of the user's documents, from a scene's title and the time.
QString keepsakePath(const std::string& title, const QString& suffix);

/// These replace a file whole or not at all. They throw an Error that names the file and the cause.
void saveText(const QString& path, const std::string& text);
void savePicture(const QString& path, const QImage& picture);

/// CSV with a row for each point of every history, profile and lesson curve.
std::string tableOf(const Readings& readings, const Scene& scene);

}  // namespace flumen
