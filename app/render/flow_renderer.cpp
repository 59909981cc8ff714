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
QRectF rectOf(const Sampling& samples, const Camera& camera) {
    const glm::dvec2 low = glm::dvec2(samples.rect.x.first, samples.rect.y.first) + 0.5 - samples.stride / 2.0;
    const glm::dvec2 high = low + glm::dvec2(samples.columns(), samples.rows()) * static_cast<double>(samples.stride);
    return {camera.toPixel({low.x, high.y}), camera.toPixel({high.x, low.y})};
}

}  // namespace

FlowRenderer::FlowRenderer() {
    std::vector<QVector3D> colours;
    colours.reserve(speedColours.size());
    for (const QColor colour : speedColours) colours.emplace_back(colour.redF(), colour.greenF(), colour.blueF());
    m_speed->bind();
    m_speed->setUniformValueArray("colours", colours.data(), static_cast<int>(colours.size()));
    m_noVertices.create();
}

void FlowRenderer::draw(const FlowFrame& frame, const Camera& camera, double pixelRatio, const Theme& theme) {
    const QSize pixels = (camera.viewport() * pixelRatio).toSize();
    gl().glViewport(0, 0, pixels.width(), pixels.height());
    gl().glClearColor(theme.backdrop.redF(), theme.backdrop.greenF(), theme.backdrop.blueF(), 1);
    gl().glClear(GL_COLOR_BUFFER_BIT);
    const QRectF shown = camera.gridRect() & QRectF({}, camera.viewport());
    if (!frame.picture || shown.isEmpty()) return;

    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    m_mask.update(frame.bodies, frame.scale, camera, pixels);
    m_velocity.show(frame.picture);
    m_mask.bind(1);
    m_velocity.bind(0);
    const QOpenGLVertexArrayObject::Binder layout(&m_noVertices);
    const auto use = [&](QOpenGLShaderProgram& program) {
        program.bind();
        program.setUniformValue("viewport", pixels);
        program.setUniformValue("shown", inGlPixels(shown, camera, pixelRatio));
        program.setUniformValue("sampled", inGlPixels(rectOf(frame.picture->samples, camera), camera, pixelRatio));
        program.setUniformValue("topSpeed", static_cast<float>(frame.scale.toLattice(frame.topOfLegend)));
        program.setUniformValue("flow", 0);
        program.setUniformValue("bodies", 1);
    };

    use(*m_speed);
    m_speed->setUniformValue("solidColour", theme.solid);
    gl().glDisable(GL_BLEND);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    if (!frame.showsStreamlines) return;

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
