#pragma once
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <glm/vec3.hpp>
#include <memory>

namespace flumen {

using Gl = QOpenGLFunctions_3_3_Core;

/// The functions of the current context.
Gl& gl();

/// Whether it draws on the cores that the flow may need.
bool drawsInSoftware();

inline QVector3D toQt(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Links the files shaders/NAME.vert, .frag and, if there is one, .geom, each after shaders/common.glsl.
std::unique_ptr<QOpenGLShaderProgram> linkShaders(const std::string& name);

/// A texture with one level and linear filtering, clamped at its edges.
std::unique_ptr<QOpenGLTexture> makeTexture(QOpenGLTexture::TextureFormat format, QSize size);

}  // namespace flumen
