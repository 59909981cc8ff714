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
    SpaceRenderer();
    void draw(const FlowFrame& frame, const Viewpoint& viewpoint, const std::vector<SlabExtent>& slabs,
              double pixelRatio, const Theme& theme);

private:
    /// All that a picture depends on, but for the light on the streamlines.
    struct Subject {
        Sights sights;
        std::shared_ptr<const std::vector<Body>> bodies;
        Viewpoint viewpoint;
        QSize pixels;
        QColor backdrop;
        bool operator==(const Subject&) const = default;
    };
    struct SliceSheet {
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
    std::unique_ptr<QOpenGLShaderProgram> m_slab = linkShaders("slab");
    std::unique_ptr<QOpenGLShaderProgram> m_slice = linkShaders("slice");
    std::unique_ptr<QOpenGLShaderProgram> m_surface = linkShaders("surface");
    std::unique_ptr<QOpenGLShaderProgram> m_rake = linkShaders("rake");
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_quadIndices{QOpenGLBuffer::IndexBuffer};
    int m_quadsIndexed = 0;
};

}  // namespace flumen
