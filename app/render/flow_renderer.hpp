#pragma once
#include "render/body_mask.hpp"
#include "render/legend.hpp"
#include "render/picture_texture.hpp"

namespace flumen {

/// All that one frame of the flow is drawn from.
struct FlowFrame {
    Sights sights;
    std::shared_ptr<const std::vector<Body>> bodies;
    Scale scale;
    Legend legend;

    double gauge = 0;  ///< see gaugeExcess()
    double pulse = 0;  ///< how far the light has travelled along the streamlines, in turns
};

/// Draws a field, its layers and the bodies of a 2D flow, or of a slice of a 3D one. It is made, used and destroyed
/// with the viewport's context current.
class FlowRenderer {
public:
    static constexpr double mostThriftyColours = 1.7e5;

    /// One that `isThrifty` draws no more than software can at every frame.
    explicit FlowRenderer(bool isThrifty = drawsInSoftware()) : m_isThrifty(isThrifty) { m_noVertices.create(); }

    /// Where and how to draw.
    struct Sheet {
        GLuint framebuffer = 0;
        Slice slice;
        Camera camera;
        double pixelRatio = 1;
        Layers layers{};
    };
    void draw(const FlowFrame& frame, const Sheet& sheet, const Theme& theme);

private:
    struct Job;
    using Program = QOpenGLShaderProgram*;

    void workOutScalar(const Job& job);
    void uploadDye(const std::shared_ptr<const DyePicture>& dye);
    void drawField(const Job& job);
    void drawTexture(const Job& job);
    void drawStreamlines(const Job& job);
    void drawArrows(const Job& job);
    void drawTracers(const Job& job);
    void drawBodies(const Job& job, const QRect& area);
    /// `spacing`, or more where software could not draw so many seeds.
    [[nodiscard]] double affordable(double spacing, double mostSeeds, const Job& job) const;

    bool m_isThrifty;
    PictureTexture m_velocity;
    PictureTexture m_specks;
    BodyMask m_mask;
    std::unique_ptr<QOpenGLTexture> m_dye;
    std::weak_ptr<const DyePicture> m_dyeShown;
    std::unique_ptr<QOpenGLFramebufferObject> m_scalar;
    std::unique_ptr<QOpenGLFramebufferObject> m_colours;
    std::unique_ptr<QOpenGLFramebufferObject> m_headings;
    std::unique_ptr<QOpenGLFramebufferObject> m_smeared;
    std::array<Program, 3> m_scalarPasses{linkShaders("whole", "scalar", "SPEED"),
                                          linkShaders("whole", "scalar", "VORTICITY"),
                                          linkShaders("whole", "scalar", "PRESSURE")};
    Program m_solid = linkShaders("whole", "solid");
    Program m_field = linkShaders("whole", "field");
    Program m_headingsPass = linkShaders("whole", "headings");
    Program m_smearPass = linkShaders("whole", "smear");
    Program m_texture = linkShaders("whole", "texture");
    Program m_streamlines = linkShaders("streamlines");
    Program m_arrows = linkShaders("arrows", "mark");
    Program m_tracers = linkShaders("tracers", "mark");
    QOpenGLVertexArrayObject m_noVertices;
};

}  // namespace flumen
