#pragma once
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <glm/vec3.hpp>
#include <memory>

#include "render/theme.hpp"

namespace flumen {

using Gl = QOpenGLFunctions_3_3_Core;

/// The functions of the current context.
Gl& gl();

/// Whether it draws on the cores that the flow may need.
bool drawsInSoftware();

inline QVector3D toQt(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Links shaders/VERTEX.vert, its .geom if there is one, and shaders/FRAGMENT.frag, each after shaders/common.glsl and
/// a macro named `defined`, once for the current context, which owns it. Its colours are at first those of speed.
QOpenGLShaderProgram* linkShaders(const std::string& vertex, const std::string& fragment = "",
                                  const std::string& defined = "");
/// It must be bound.
void setColours(QOpenGLShaderProgram& program, const ColourMap& map);

/// Makes `target` anew if it has another size. It is filtered linearly.
void provideTarget(std::unique_ptr<QOpenGLFramebufferObject>& target, QSize size, GLenum format = GL_RGBA8);
/// Gives a target of RGBA8 the screen's order of bytes, for which Mesa's software has quick ways to copy and stretch
/// it.
void orderLikeTheScreen(const QOpenGLFramebufferObject& target);
void bindTexture(unsigned unit, GLuint texture);

/// A texture with one level and linear filtering, clamped at its edges.
std::unique_ptr<QOpenGLTexture> makeTexture(QOpenGLTexture::TextureFormat format, QSize size);

/// The same, of one byte a texel in rows with no padding.
std::unique_ptr<QOpenGLTexture> makeByteTexture(QSize size, const std::uint8_t* texels);

}  // namespace flumen
