#pragma once
#include <QOpenGLBuffer>
#include <QOpenGLFramebufferObject>
#include <QOpenGLVertexArrayObject>

#include "render/camera.hpp"
#include "render/gl.hpp"
#include "scene/scene.hpp"

namespace flumen {

/// How much of each pixel the bodies cover. It is drawn from their geometry, so outlines are smooth at any zoom and
/// a stroke shows before the solver has heard of it.
class BodyMask {
public:
    BodyMask();

    /// Draws what has changed. It leaves the window's framebuffer bound.
    void update(const std::shared_ptr<const std::vector<Body>>& bodies, const Scale& scale, const Camera& camera,
                QSize pixels);
    void bind(unsigned unit) const;

    /// A line with round ends or, with no radius, a box between two corners. In pixels, with y up.
    struct Piece {
        glm::vec2 from;
        glm::vec2 to;
        float radius;
        float solid;
        bool operator==(const Piece&) const = default;
    };

private:
    std::unique_ptr<QOpenGLShaderProgram> m_program = linkShaders("bodies");
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_buffer;
    std::unique_ptr<QOpenGLFramebufferObject> m_target;
    std::shared_ptr<const std::vector<Body>> m_bodies;
    Camera m_camera;
    std::vector<Piece> m_drawn;
};

}  // namespace flumen
