#pragma once
#include <QSurface>

#include "runner/runner.hpp"

namespace flumen {

/// Shares textures between OpenCL and Qt's global share group, through a GL context on the calling thread.
/// `surface` must outlive it.
std::unique_ptr<TextureSharing> makeGlSharing(QSurface& surface);

}  // namespace flumen
