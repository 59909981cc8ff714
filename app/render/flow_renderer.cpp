#include "render/flow_renderer.hpp"

#include <QVector4D>
#include <cmath>

#include "setup/plan.hpp"

namespace flumen {
namespace {

constexpr double seedSpacing = 28;

/// A rectangle as GL counts pixels: left, bottom, right, top.
QVector4D inGlPixels(const QRectF& rect, const Camera& camera, double pixelRatio) {
    const double height = camera.viewport().height();
    return {QVector2D(pixelRatio * QPointF(rect.left(), height - rect.bottom())),
            static_cast<float>(pixelRatio * rect.right()), static_cast<float>(pixelRatio * (height - rect.top()))};
}

/// Where the texture of these samples lies. A sample is the centre of a cell, and the centre of its texel.
QRectF rectOf(const Sampling& samples, glm::ivec2 axes, const Camera& camera) {
    const auto flat = [axes](glm::ivec3 vector) { return glm::dvec2(vector[axes.x], vector[axes.y]); };
    const glm::dvec2 low = flat(samples.box.first()) + 0.5 - samples.stride / 2.0;
    const glm::dvec2 high = low + flat(samples.size()) * static_cast<double>(samples.stride);
    return {camera.toPixel({low.x, high.y}), camera.toPixel({high.x, low.y})};
}

}  // namespace

void FlowRenderer::draw(const FlowFrame& frame, const Sheet& sheet, const Theme& theme) {
    const Camera& camera = sheet.camera;
    const double pixelRatio = sheet.pixelRatio;
    const glm::ivec2 axes = sheet.slice.axes();
    const std::shared_ptr<const Picture>& picture = frame.sights.slices[sheet.slice.normal];
    const QSize pixels = (camera.viewport() * pixelRatio).toSize();
    const QRectF shown = camera.gridRect() & QRectF({}, camera.viewport());
    gl().glViewport(0, 0, pixels.width(), pixels.height());
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (picture) {
        m_mask.update(frame.bodies, frame.scale, sheet.slice, camera, pixels);
        m_velocity.show(picture);
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    gl().glClearColor(theme.backdrop.redF(), theme.backdrop.greenF(), theme.backdrop.blueF(), 1);
    gl().glClear(GL_COLOR_BUFFER_BIT);
    if (!picture || shown.isEmpty()) return;

    m_mask.bind(1);
    m_velocity.bind(0);
    const QOpenGLVertexArrayObject::Binder layout(&m_noVertices);
    const auto use = [&](QOpenGLShaderProgram& program) {
        program.bind();
        program.setUniformValue("viewport", pixels);
        program.setUniformValue("shown", inGlPixels(shown, camera, pixelRatio));
        program.setUniformValue("sampled", inGlPixels(rectOf(picture->samples, axes, camera), camera, pixelRatio));
        program.setUniformValue("samples", QSize(picture->height(), picture->width));
        program.setUniformValue("right", toQt(unitAlong(axes.x)));
        program.setUniformValue("up", toQt(unitAlong(axes.y)));
        program.setUniformValue("topSpeed", static_cast<float>(frame.scale.toLattice(frame.topOfLegend)));
        program.setUniformValue("flow", 0);
        program.setUniformValue("bodies", 1);
    };

    use(*m_speed);
    m_speed->setUniformValue("solidColour", theme.solid);
    gl().glDisable(GL_BLEND);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    if (!sheet.showsStreamlines) return;

    // Seeds are counted from the grid's corner, so that they move with it when it is panned.
    const QPointF corner = camera.gridRect().bottomLeft();
    const QPointF skipped(std::floor((shown.left() - corner.x()) / seedSpacing),
                          std::floor((corner.y() - shown.bottom()) / seedSpacing));
    const QPointF firstSeed = corner + seedSpacing * QPointF(skipped.x(), -skipped.y());
    const int columns = static_cast<int>(shown.width() / seedSpacing) + 2;
    const int rows = static_cast<int>(shown.height() / seedSpacing) + 2;
    use(*m_streamlines);
    m_streamlines->setUniformValue("firstSeed", inGlPixels({firstSeed, firstSeed}, camera, pixelRatio).toVector2D());
    m_streamlines->setUniformValue("skipped", skipped);
    m_streamlines->setUniformValue("columns", columns);
    m_streamlines->setUniformValue("spacing", static_cast<float>(seedSpacing * pixelRatio));
    m_streamlines->setUniformValue("halfWidth", static_cast<float>(0.6 * pixelRatio));
    m_streamlines->setUniformValue("pulse", static_cast<float>(std::fmod(frame.pulse, 1.0)));
    gl().glEnable(GL_BLEND);
    gl().glDrawArrays(GL_POINTS, 0, columns * rows);
}

}  // namespace flumen
