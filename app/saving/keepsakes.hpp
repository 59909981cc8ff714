#pragma once
#include <QImage>

#include <filesystem>
#include "document/document.hpp"
#include "render/viewpoint.hpp"
#include "runner/snapshot.hpp"

namespace flumen {

/// For a file, from a scene's title and the time.
QString datedName(const std::string& title);
/// Such a name in the folder Flumen of the user's documents.
QString keepsakePath(const std::string& title, const QString& suffix);

/// The open scene with its drawing, and the view. It loses a lesson whose theory no longer holds.
Scene sceneOf(const Document& document, const Viewpoint& viewpoint);

/// These replace a file whole or not at all. They throw an Error that names the file and the cause.
void savePicture(const std::filesystem::path& path, const QImage& picture);
/// Without its lesson, if that names a probe which is gone or a grid which no longer suits it.
void saveScene(const std::filesystem::path& path, Scene scene);

/// CSV with a row for each point of every history, profile and lesson curve.
std::string tableOf(const Readings& readings, const Scene& scene);

}  // namespace flumen
