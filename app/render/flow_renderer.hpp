#pragma once
#include "render/body_mask.hpp"
#include "render/picture_texture.hpp"
#include "render/theme.hpp"

namespace flumen {

/// All that one frame of the flow is drawn from.
struct FlowFrame {
    Sights sights;
    std::shared_ptr<const std::vector<Body>> bodies;
    Scale scale;
    MetresPerSecond topOfLegend;
    double pulse = 0;  ///< how far the light has travelled along the streamlines, in turns
};

/// Draws speed, streamlines and bodies on a 2D flow, or on a slice of a 3D one. It is made, used and destroyed with the
/// viewport's context current.
class FlowRenderer {
public:
    FlowRenderer() { m_noVertices.create(); }

    /// Where and how to draw.
    struct Sheet {
        GLuint framebuffer = 0;
        Slice slice;
        Camera camera;
        double pixelRatio = 1;
        bool showsStreamlines = true;
    };
    void draw(const FlowFrame& frame, const Sheet& sheet, const Theme& theme);

private:
    PictureTexture m_velocity;
    BodyMask m_mask;
    std::unique_ptr<QOpenGLShaderProgram> m_speed = linkShaders("speed");
    std::unique_ptr<QOpenGLShaderProgram> m_streamlines = linkShaders("streamlines");
    QOpenGLVertexArrayObject m_noVertices;
};

}  // namespace flumen
