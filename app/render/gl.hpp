#pragma once
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <memory>

namespace flumen {

using Gl = QOpenGLFunctions_3_3_Core;

/// The functions of the current context.
Gl& gl();

/// Links the files shaders/NAME.vert, .frag and, if there is one, .geom, each after shaders/common.glsl.
std::unique_ptr<QOpenGLShaderProgram> linkShaders(const std::string& name);

/// A texture with one level and linear filtering, clamped at its edges.
std::unique_ptr<QOpenGLTexture> makeTexture(QOpenGLTexture::TextureFormat format, QSize size);

}  // namespace flumen
