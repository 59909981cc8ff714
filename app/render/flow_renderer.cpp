#include "render/flow_renderer.hpp"

#include <QVector4D>
#include <cmath>

#include "tracing/tracers.hpp"

namespace flumen {

struct FlowRenderer::Job {
    const FlowFrame& frame;
    const Sheet& sheet;
    const Picture& picture;
    QSize pixels;
    QRectF shown;

    /// A rectangle as GL counts pixels: left, bottom, right, top.
    [[nodiscard]] QVector4D inGlPixels(const QRectF& rect) const {
        const double height = sheet.camera.viewport().height();
        return static_cast<float>(sheet.pixelRatio) * QVector4D(QVector2D(QPointF(rect.left(), height - rect.bottom())),
                                                                static_cast<float>(rect.right()),
                                                                static_cast<float>(height - rect.top()));
    }

    /// Where the picture's texture lies. A sample is the centre of a cell, and the centre of its texel.
    [[nodiscard]] QRectF sampled() const {
        const auto flat = [axes = sheet.slice.axes()](glm::ivec3 vector) {
            return glm::dvec2(vector[axes.x], vector[axes.y]);
        };
        const glm::dvec2 low = flat(picture.samples.box.first()) + 0.5 - picture.samples.stride / 2.0;
        const glm::dvec2 high = low + flat(picture.samples.size()) * static_cast<double>(picture.samples.stride);
        return {sheet.camera.toPixel({low.x, high.y}), sheet.camera.toPixel({high.x, low.y})};
    }

    /// Binds a program and where it draws, and sets what shaders/common.glsl has for a flat view.
    void use(QOpenGLShaderProgram& program, QOpenGLFramebufferObject* target = nullptr) const {
        const QSize size = target != nullptr ? target->size() : pixels;
        gl().glBindFramebuffer(GL_FRAMEBUFFER, target != nullptr ? target->handle() : sheet.framebuffer);
        gl().glViewport(0, 0, size.width(), size.height());
        target != nullptr ? gl().glDisable(GL_BLEND) : gl().glEnable(GL_BLEND);
        program.bind();
        program.setUniformValue("viewport", pixels);
        program.setUniformValue("shown", inGlPixels(shown));
        program.setUniformValue("sampled", inGlPixels(sampled()));
        program.setUniformValue("samples", QSize(picture.height(), picture.width));
        program.setUniformValue("right", toQt(unitAlong(sheet.slice.axes().x)));
        program.setUniformValue("up", toQt(unitAlong(sheet.slice.axes().y)));
        program.setUniformValue("topSpeed", static_cast<float>(frame.legend.topSpeed));
        program.setUniformValue("ink", frame.legend.ink);
        program.setUniformValue("halfWidth", static_cast<float>(0.6 * sheet.pixelRatio));
        program.setUniformValue("flow", 0);
        program.setUniformValue("targetSize", size);
        program.setUniformValue("source", 2);
    }

    /// Squares of this size between the grid's corner and the part in view.
    [[nodiscard]] QPointF squaresSkipped(double size) const {
        const QPointF corner = sheet.camera.gridRect().bottomLeft();
        return {std::floor((shown.left() - corner.x()) / size), std::floor((corner.y() - shown.bottom()) / size)};
    }

    /// Lays out seeds from the grid's corner, so that they move with it when it is panned. Returns their count.
    int sow(QOpenGLShaderProgram& program, double spacing) const {
        const QPointF skipped = squaresSkipped(spacing);
        const QPointF first = sheet.camera.gridRect().bottomLeft() + spacing * QPointF(skipped.x(), -skipped.y());
        const int columns = static_cast<int>(shown.width() / spacing) + 2;
        program.setUniformValue("firstSeed", inGlPixels({first, first}).toVector2D());
        program.setUniformValue("skipped", skipped);
        program.setUniformValue("columns", columns);
        program.setUniformValue("spacing", static_cast<float>(spacing * sheet.pixelRatio));
        return columns * (static_cast<int>(shown.height() / spacing) + 2);
    }
};

void FlowRenderer::draw(const FlowFrame& frame, const Sheet& sheet, const Theme& theme) {
    const std::shared_ptr<const Picture>& picture = frame.sights.slices[sheet.slice.normal];
    const QSize pixels = (sheet.camera.viewport() * sheet.pixelRatio).toSize();
    const QRectF shown = sheet.camera.gridRect() & QRectF({}, sheet.camera.viewport());
    gl().glViewport(0, 0, pixels.width(), pixels.height());
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (picture) {
        m_mask.update(frame.bodies, frame.scale, sheet.slice, sheet.camera, pixels);
        m_velocity.show(picture);
        if (frame.sights.tracers) m_specks.show(frame.sights.tracers);
        if (frame.sights.dye) uploadDye(frame.sights.dye);
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    gl().glClearColor(theme.backdrop.redF(), theme.backdrop.greenF(), theme.backdrop.blueF(), 1);
    gl().glClear(GL_COLOR_BUFFER_BIT);
    if (!picture || shown.isEmpty()) return;

    m_velocity.bind(0);
    const QOpenGLVertexArrayObject::Binder layout(&m_noVertices);
    const Job job{frame, sheet, *picture, pixels, shown};
    const auto shows = [&](Layer layer) { return sheet.layers[static_cast<int>(layer)]; };
    drawField(job);
    if (shows(Layer::texture)) drawTexture(job);

    const QVector4D edges = job.inGlPixels(shown);
    const QRect area(QPoint(qRound(edges.x()), qRound(edges.y())),
                     QPoint(qRound(edges.z()) - 1, qRound(edges.w()) - 1));
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_colours->handle());
    gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sheet.framebuffer);
    gl().glBlitFramebuffer(0, 0, m_colours->width(), m_colours->height(), area.x(), area.y(), area.right() + 1,
                           area.bottom() + 1, GL_COLOR_BUFFER_BIT,
                           m_colours->size() == area.size() ? GL_NEAREST : GL_LINEAR);
    gl().glEnable(GL_SCISSOR_TEST);
    gl().glScissor(area.x(), area.y(), area.width(), area.height());
    if (shows(Layer::streamlines)) drawStreamlines(job);
    if (shows(Layer::arrows)) drawArrows(job);
    if (shows(Layer::tracers) && frame.sights.tracers) drawTracers(job);
    drawBodies(job, area & m_mask.bounds());
    gl().glDisable(GL_SCISSOR_TEST);
    gl().glActiveTexture(GL_TEXTURE0);
}

void FlowRenderer::drawBodies(const Job& job, const QRect& area) {
    gl().glScissor(area.x(), area.y(), area.width(), area.height());
    m_mask.bind(2);
    job.use(*m_solid);
    m_solid->setUniformValue("solidColour", job.frame.legend.solid);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

double FlowRenderer::affordable(double spacing, double mostSeeds, const Job& job) const {
    return m_isThrifty ? std::max(spacing, std::sqrt(job.shown.width() * job.shown.height() / mostSeeds)) : spacing;
}

void FlowRenderer::uploadDye(const std::shared_ptr<const DyePicture>& dye) {
    if (std::exchange(m_dyeShown, dye).lock() == dye) return;
    m_dye = makeByteTexture({dye->size.y, dye->size.x}, dye->texels.data());
}

void FlowRenderer::workOutScalar(const Job& job) {
    const Legend& legend = job.frame.legend;
    const double perLegend = (legend.isSigned() ? 0.5 : 1) / legend.topOnLattice;
    QOpenGLShaderProgram& program = *m_scalarPasses[static_cast<int>(legend.field)];
    provideTarget(m_scalar, {job.picture.width, job.picture.height()}, GL_R32F);
    job.use(program, m_scalar.get());
    program.setUniformValue(
        "perValue",
        static_cast<float>(perLegend / (legend.field == Field::vorticity ? job.picture.samples.stride : 1)));
    program.setUniformValue("gauge", static_cast<float>(job.frame.gauge));
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void FlowRenderer::drawField(const Job& job) {
    const Legend& legend = job.frame.legend;
    const bool isDye = legend.field == Field::dye;
    // The colours are smooth, so software can work out fewer of them than there are pixels, and stretch those.
    const double forSamples =
        std::clamp(1.5 * static_cast<double>(job.picture.samples.count()), mostThriftyColours / 2, mostThriftyColours);
    const bool isDetailed = isDye || job.sheet.layers[static_cast<int>(Layer::texture)] ||
                            job.pixels.width() * job.pixels.height() <= mostThriftyColours;
    provideTarget(m_colours, (job.shown.size() /
                              affordable(1 / job.sheet.pixelRatio, isDetailed ? mostThriftyColours : forSamples, job))
                                 .toSize()
                                 .expandedTo({1, 1}));
    if (!isDye) workOutScalar(job);
    bindTexture(2, !isDye ? m_scalar->texture() : job.frame.sights.dye ? m_dye->textureId() : 0);
    job.use(*m_field, m_colours.get());
    setColours(*m_field, legend.colours);
    // Pure dye has the most vivid of the colours, which are next to the ends.
    constexpr float perDye = 0.375F * 255 / DyePicture::pure;
    const QVector2D ofDye =
        job.frame.sights.dye ? QVector2D(0.5F - perDye * DyePicture::clear / 255, perDye) : QVector2D(0.5, 0);
    m_field->setUniformValue("toLegend", isDye ? ofDye : QVector2D(0, 1));
    m_field->setUniformValue("covered", job.inGlPixels(isDye ? job.sheet.camera.gridRect() : job.sampled()));
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void FlowRenderer::drawTexture(const Job& job) {
    const double grain = affordable(1.3, 7e4, job);
    const QSize grains = (job.shown.size() / grain).toSize().expandedTo({1, 1});
    provideTarget(m_headings, grains);
    provideTarget(m_smeared, grains);
    job.use(*m_headingsPass, m_headings.get());
    m_headingsPass->setUniformValue("skipped", job.squaresSkipped(grain));
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    // A ripple that runs through the weights makes the streaks drift downstream.
    std::array<float, 19> weights{};
    for (int i = 0; i < std::ssize(weights); ++i) {
        const double along = (i + 1.0) / (weights.size() + 1);
        weights[i] = static_cast<float>(0.24 * std::sin(std::numbers::pi * along) *
                                        (1 + 0.6 * std::sin(2 * std::numbers::pi * (along + 1.5 * job.frame.pulse))));
    }
    bindTexture(2, m_headings->texture());
    job.use(*m_smearPass, m_smeared.get());
    m_smearPass->setUniformValueArray("weights", weights.data(), weights.size(), 1);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    bindTexture(2, m_smeared->texture());
    job.use(*m_texture, m_colours.get());
    gl().glEnable(GL_BLEND);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void FlowRenderer::drawStreamlines(const Job& job) {
    job.use(*m_streamlines);
    m_streamlines->setUniformValue("pulse", static_cast<float>(std::fmod(job.frame.pulse, 1.0)));
    gl().glDrawArrays(GL_POINTS, 0, job.sow(*m_streamlines, affordable(28, 280, job)));
}

void FlowRenderer::drawArrows(const Job& job) {
    job.use(*m_arrows);
    gl().glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, job.sow(*m_arrows, affordable(30, 500, job)));
}

void FlowRenderer::drawTracers(const Job& job) {
    const auto ratio = static_cast<float>(job.sheet.pixelRatio);
    m_specks.bind(2);
    job.use(*m_tracers);
    m_tracers->setUniformValue("halfWidth", 0.9F * ratio);
    m_tracers->setUniformValue("gridCornerAndCell",
                               QVector4D(job.inGlPixels(job.sheet.camera.gridRect()).toVector2D(),
                                         ratio * static_cast<float>(job.sheet.camera.pixelsPerCell()), 12 * ratio));
    constexpr double pixelsEach = 300;
    const QSizeF whole = job.sheet.camera.gridRect().size();
    gl().glDrawArraysInstanced(
        GL_TRIANGLE_STRIP, 0, 4,
        static_cast<int>(std::min<double>(Tracers::count, whole.width() * whole.height() / pixelsEach)));
}

}  // namespace flumen
