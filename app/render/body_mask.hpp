#pragma once
#include <QOpenGLBuffer>
#include <QOpenGLFramebufferObject>
#include <QOpenGLVertexArrayObject>

#include <span>
#include "render/gl.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// How much of each pixel of a slice the bodies cover. It is drawn from their geometry, so outlines are smooth at any
/// zoom and a stroke shows before the solver has heard of it.
class BodyMask {
public:
    BodyMask();

    /// Draws what has changed. It leaves another framebuffer bound.
    void update(const std::shared_ptr<const std::vector<Body>>& bodies, const Scale& scale, const Slice& slice,
                const Camera& camera, QSize pixels);
    /// In pixels with y up. No body shows beyond it.
    [[nodiscard]] QRect bounds() const;
    void bind(unsigned unit) const { bindTexture(unit, m_target->texture()); }

    /// A flumen::Piece in pixels, with y up and z away from the slice.
    struct Piece {
        glm::vec3 from;
        glm::vec3 to;
        glm::vec3 counted;  ///< 0 along an axis that it goes right through, and otherwise 1
        float radius;
        float kind;
        float solid;
        std::array<glm::vec3, 2> normals;  ///< of a trapezoid's floor and roof
        glm::vec3 distancesAndAxis;        ///< theirs from `from`, and which axis of the slice is x
        bool operator==(const Piece&) const = default;
    };

private:
    void drawPieces(std::span<const Piece> pieces);
    /// As one piece, which takes its outline from a texture.
    void drawImport(const Import& shape, Piece piece, const Scale& scale);

    QOpenGLShaderProgram* m_program = linkShaders("bodies");
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_buffer;
    std::unique_ptr<QOpenGLFramebufferObject> m_target;
    std::shared_ptr<const std::vector<Body>> m_bodies;
    Slice m_slice;
    Camera m_camera;
    std::vector<Piece> m_drawn;
    std::vector<Import> m_importsDrawn;
};

}  // namespace flumen
