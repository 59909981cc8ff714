#pragma once
#include "render/body_mesh.hpp"
#include "render/flow_renderer.hpp"

namespace flumen {

/// A slab's planes, with the id that gives its colour.
using SlabExtent = std::pair<Range, int>;

/// Draws a 3D flow: slabs, slices, bodies, vortices and the rake's streamlines. It is made, used and destroyed with the
/// viewport's context current.
class SpaceRenderer {
public:
    /// Of one surface.
    static constexpr int mostThriftyQuads = 20'000;

    /// See FlowRenderer.
    explicit SpaceRenderer(bool isThrifty = drawsInSoftware());
    /// Where and how to draw.
    struct Sheet {
        GLuint framebuffer = 0;
        double pixelRatio = 1;
        bool waitsForBodies = false;  ///< however long their surface takes to make
    };
    void draw(const FlowFrame& frame, const Viewpoint& viewpoint, const std::vector<SlabExtent>& slabs,
              const Sheet& sheet, const Theme& theme);
    /// Whether the last picture had earlier bodies than it was given.
    [[nodiscard]] bool isBehind() const { return m_bodyMesh.isBehind(); }

private:
    /// All that a picture depends on, but for the light on the streamlines.
    struct Subject {
        Sights sights;
        std::shared_ptr<const std::vector<Body>> bodies;
        std::shared_ptr<const Picture> surface;  ///< of the bodies
        Viewpoint viewpoint;
        QSize pixels;
        QColor backdrop;
        bool operator==(const Subject&) const = default;
    };
    struct SliceSheet {
        explicit SliceSheet(bool isThrifty) : renderer(isThrifty) {}

        FlowRenderer renderer;
        std::unique_ptr<QOpenGLFramebufferObject> target;
    };
    struct Job;

    void paintSlice(const Job& job, const Slice& slice);
    void startWithBodies(const Job& job);
    void drawScene(const Job& job, const std::vector<SlabExtent>& slabs);
    void drawSlabs(const Job& job, const std::vector<SlabExtent>& slabs, bool edges);
    void drawSlices(const Job& job);
    void drawMesh(const Job& job, PictureTexture& texture, const std::shared_ptr<const Picture>& mesh,
                  const QColor& colour);
    void drawRake(const Job& job);

    bool m_isSoftware = drawsInSoftware();
    bool m_isThrifty;
    Subject m_drawn;
    Subject m_stillDrawn;
    std::unique_ptr<QOpenGLFramebufferObject> m_still;
    std::unique_ptr<QOpenGLFramebufferObject> m_target;
    std::unique_ptr<QOpenGLFramebufferObject> m_resolved;  ///< where the target has several samples to a pixel
    std::array<std::unique_ptr<SliceSheet>, 3> m_sheets;
    BodyMesh m_bodyMesh;
    PictureTexture m_bodies;
    PictureTexture m_vortices;
    PictureTexture m_volume;
    QOpenGLShaderProgram* m_slab = linkShaders("slab");
    QOpenGLShaderProgram* m_slice = linkShaders("slice");
    QOpenGLShaderProgram* m_surface = linkShaders("surface");
    QOpenGLShaderProgram* m_rake = linkShaders("rake");
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_quadIndices{QOpenGLBuffer::IndexBuffer};
    int m_quadsIndexed = 0;
};

}  // namespace flumen
