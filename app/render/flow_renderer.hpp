#pragma once
#include "render/body_mask.hpp"
#include "render/theme.hpp"
#include "render/velocity_texture.hpp"

namespace flumen {

/// All that one frame of the flow is drawn from.
struct FlowFrame {
    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const std::vector<Body>> bodies;
    Scale scale;
    MetresPerSecond topOfLegend;
    bool showsStreamlines = true;
    double pulse = 0;  ///< how far the light has travelled along the streamlines, in turns
};

/// Draws speed, streamlines and bodies. It is made, used and destroyed with the viewport's context current.
class FlowRenderer {
public:
    FlowRenderer();
    void draw(const FlowFrame& frame, const Camera& camera, double pixelRatio, const Theme& theme);

private:
    VelocityTexture m_velocity;
    BodyMask m_mask;
    std::unique_ptr<QOpenGLShaderProgram> m_speed = linkShaders("speed");
    std::unique_ptr<QOpenGLShaderProgram> m_streamlines = linkShaders("streamlines");
    QOpenGLVertexArrayObject m_noVertices;
};

}  // namespace flumen
