#include "render/space_renderer.hpp"

#include <QMatrix4x4>
#include <bit>
#include <glm/gtc/type_ptr.hpp>

#include "kernels/surface_net.h"

namespace flumen {

struct SpaceRenderer::Job {
    const FlowFrame& frame;
    const Viewpoint& viewpoint;
    const Theme& theme;
    double pixelRatio;
    QSize pixels;
    std::shared_ptr<const Picture> surface;

    /// Binds a program, and sets what shaders/common.glsl has for a 3D view.
    void use(QOpenGLShaderProgram& program) const {
        const glm::dvec3 eye = viewpoint.orbit().eye();
        glm::dvec3 cutSigns{};
        glm::dvec3 cutAt{};
        for (const Slice& slice : viewpoint.slices()) {
            cutAt[slice.normal] = slice.position();
            cutSigns[slice.normal] = viewpoint.cutsAway ? std::copysign(1, eye[slice.normal] - slice.position()) : 0;
        }
        program.bind();
        program.setUniformValue("projection",
                                QMatrix4x4(glm::value_ptr(glm::mat4(viewpoint.orbit().projection()))).transposed());
        program.setUniformValue("viewport", pixels);
        program.setUniformValue("box", toQt(viewpoint.grid().size()));
        program.setUniformValue("eye", toQt(eye));
        program.setUniformValue("cutSigns", toQt(cutSigns));
        program.setUniformValue("cutAt", toQt(cutAt));
        program.setUniformValue("topSpeed", static_cast<float>(frame.legend.topSpeed));
    }
};

SpaceRenderer::SpaceRenderer(bool isThrifty)
    : m_isThrifty(isThrifty), m_bodyMesh(isThrifty ? 2 * mostThriftyQuads : std::numeric_limits<int>::max()) {
    m_layout.create();
    m_quadIndices.create();
}

void SpaceRenderer::draw(const FlowFrame& frame, const Viewpoint& viewpoint, const std::vector<SlabExtent>& slabs,
                         const Sheet& sheet, const Theme& theme) {
    const Job job{frame,
                  viewpoint,
                  theme,
                  sheet.pixelRatio,
                  (viewpoint.viewport() * sheet.pixelRatio).toSize(),
                  m_bodyMesh.of(frame.bodies, viewpoint.grid(), frame.scale,
                                sheet.waitsForBodies ? BodyMesh::untilDone : WallTime(0.005))};
    if (!m_target || m_target->size() != job.pixels) {
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::Depth);
        format.setSamples(m_isSoftware ? 0 : 4);
        m_target = std::make_unique<QOpenGLFramebufferObject>(job.pixels, format);
        m_still = std::make_unique<QOpenGLFramebufferObject>(job.pixels, format);
        if (m_isSoftware) {
            orderLikeTheScreen(*m_target);
            orderLikeTheScreen(*m_still);
        } else {
            m_resolved = std::make_unique<QOpenGLFramebufferObject>(job.pixels);
        }
    }
    // In software, a frame that showed nothing new would only slow the flow.
    const Subject subject{frame.sights, frame.bodies, job.surface, viewpoint, job.pixels, theme.backdrop};
    if (!m_isSoftware || std::exchange(m_drawn, subject) != subject) {
        for (const Slice& slice : viewpoint.slices()) paintSlice(job, slice);
        drawScene(job, slabs);
    }
    if (m_resolved) QOpenGLFramebufferObject::blitFramebuffer(m_resolved.get(), m_target.get());
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, (m_resolved ? m_resolved : m_target)->handle());
    gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sheet.framebuffer);
    gl().glBlitFramebuffer(0, 0, job.pixels.width(), job.pixels.height(), 0, 0, job.pixels.width(), job.pixels.height(),
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    gl().glViewport(0, 0, job.pixels.width(), job.pixels.height());
}

/// A slice is a picture of the 2D view, about as fine as the screen will show it.
void SpaceRenderer::paintSlice(const Job& job, const Slice& slice) {
    constexpr double largest = 2048;
    const Grid flat = slice.gridIn(job.viewpoint.grid());
    const double onScreen =
        job.viewpoint.pixelsPerCellAt(glm::dvec3(job.viewpoint.grid().size()) / 2.0) * job.pixelRatio;
    double perCell = std::min(std::exp2(std::round(4 * std::log2(onScreen)) / 4), largest / std::max(flat.nx, flat.ny));
    // With no lines on it, software need not stretch its colours twice.
    if (m_isThrifty && job.viewpoint.layers == Layers{})
        perCell =
            std::min(perCell, std::sqrt(0.7 * FlowRenderer::mostThriftyColours / static_cast<double>(flat.cells())));
    const QSize pixels = (QSizeF(flat.nx, flat.ny) * perCell).toSize().expandedTo({1, 1});
    std::unique_ptr<SliceSheet>& sheet = m_sheets[slice.normal];
    if (!sheet) sheet = std::make_unique<SliceSheet>(m_isThrifty);
    provideTarget(sheet->target, pixels);
    sheet->renderer.draw(job.frame,
                         {sheet->target->handle(), slice, Camera::filling(flat, QSizeF(pixels) / job.pixelRatio),
                          job.pixelRatio, job.viewpoint.layers},
                         job.theme);
}

/// The bodies change far less often than the flow, and may have far more triangles.
void SpaceRenderer::startWithBodies(const Job& job) {
    const Subject subject{{}, {}, job.surface, job.viewpoint, job.pixels, job.theme.backdrop};
    if (std::exchange(m_stillDrawn, subject) != subject) {
        m_still->bind();
        gl().glClearColor(job.theme.backdrop.redF(), job.theme.backdrop.greenF(), job.theme.backdrop.blueF(), 1);
        gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gl().glEnable(GL_CULL_FACE);
        drawMesh(job, m_bodies, job.surface, job.theme.solid);
        gl().glDisable(GL_CULL_FACE);
    }
    QOpenGLFramebufferObject::blitFramebuffer(m_target.get(), m_still.get(), GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    m_target->bind();
}

void SpaceRenderer::drawScene(const Job& job, const std::vector<SlabExtent>& slabs) {
    gl().glViewport(0, 0, job.pixels.width(), job.pixels.height());
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    gl().glDisable(GL_BLEND);
    gl().glEnable(GL_DEPTH_TEST);
    startWithBodies(job);
    drawSlices(job);
    if (job.viewpoint.showsVortices) drawMesh(job, m_vortices, job.frame.sights.vortices, Qt::transparent);

    gl().glEnable(GL_CULL_FACE);
    gl().glEnable(GL_BLEND);
    gl().glDepthMask(GL_FALSE);
    gl().glCullFace(GL_FRONT);
    drawSlabs(job, slabs, false);
    gl().glCullFace(GL_BACK);
    gl().glDisable(GL_CULL_FACE);
    drawSlabs(job, slabs, true);
    if (job.viewpoint.showsRake && job.frame.sights.volume) drawRake(job);
    gl().glDepthMask(GL_TRUE);
    gl().glDisable(GL_DEPTH_TEST);
}

/// Only the far faces are tinted, so that the flow keeps the legend's colours.
void SpaceRenderer::drawSlabs(const Job& job, const std::vector<SlabExtent>& slabs, bool edges) {
    constexpr int faceVertices = 36;
    constexpr int edgeVertices = 24;
    const glm::vec3 size = job.viewpoint.grid().size();
    const float clearance = 0.001F * glm::length(size);  // from whatever lies on a side of the box
    job.use(*m_slab);
    for (const auto& [planes, id] : slabs) {
        QColor tint = slabColour(id);
        tint.setAlphaF(edges ? 0.9F : 0.13F);
        m_slab->setUniformValue("tint", tint);
        m_slab->setUniformValue("low", toQt(glm::vec3(planes.first, 0, 0) - clearance));
        m_slab->setUniformValue("high", toQt(glm::vec3(planes.end, size.y, size.z) + clearance));
        edges ? gl().glDrawArrays(GL_LINES, faceVertices, edgeVertices)
              : gl().glDrawArrays(GL_TRIANGLES, 0, faceVertices);
    }
}

void SpaceRenderer::drawSlices(const Job& job) {
    job.use(*m_slice);
    gl().glActiveTexture(GL_TEXTURE0);
    for (const Slice& slice : job.viewpoint.slices()) {
        gl().glBindTexture(GL_TEXTURE_2D, m_sheets[slice.normal]->target->texture());
        m_slice->setUniformValue("corner", toQt(slice.position() * glm::dvec3(unitAlong(slice.normal))));
        m_slice->setUniformValue("right", toQt(unitAlong(slice.axes().x)));
        m_slice->setUniformValue("up", toQt(unitAlong(slice.axes().y)));
        gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

void SpaceRenderer::drawMesh(const Job& job, PictureTexture& texture, const std::shared_ptr<const Picture>& mesh,
                             const QColor& colour) {
    if (!mesh || mesh->height() == 0) return;
    constexpr std::array<GLuint, 6> twoTriangles{0, 1, 2, 2, 1, 3};
    const int quads = mesh->height() * kernel::QUADS_PER_MESH_ROW;
    m_quadIndices.bind();
    if (quads > m_quadsIndexed) {
        m_quadsIndexed = static_cast<int>(std::bit_ceil(quads + 0U));
        std::vector<GLuint> indices(twoTriangles.size() * m_quadsIndexed);
        for (std::size_t i = 0; i < indices.size(); ++i)
            indices[i] = i / twoTriangles.size() * 4 + twoTriangles[i % twoTriangles.size()];
        m_quadIndices.allocate(indices.data(), static_cast<int>(indices.size() * sizeof(GLuint)));
    }
    texture.show(mesh);
    texture.bind(0);
    job.use(*m_surface);
    m_surface->setUniformValue("solidColour", colour);
    gl().glDrawElements(GL_TRIANGLES, quads * static_cast<int>(twoTriangles.size()), GL_UNSIGNED_INT, nullptr);
}

void SpaceRenderer::drawRake(const Job& job) {
    const int seeds = m_isThrifty ? 12 : 20;
    constexpr int stretches = 9;
    const Sampling& samples = job.frame.sights.volume->samples;
    m_volume.show(job.frame.sights.volume);
    m_volume.bind(0);
    job.use(*m_rake);
    m_rake->setUniformValue("from", toQt(job.viewpoint.rake[0]));
    m_rake->setUniformValue("to", toQt(job.viewpoint.rake[1]));
    m_rake->setUniformValue("seeds", seeds);
    m_rake->setUniformValue("counts", toQt(samples.size()));
    m_rake->setUniformValue("stride", static_cast<float>(samples.stride));
    m_rake->setUniformValue("halfWidth", static_cast<float>(0.75 * job.pixelRatio));
    m_rake->setUniformValue("pulse", static_cast<float>(std::fmod(job.frame.pulse, 1.0)));
    m_rake->setUniformValue("lineColour", job.theme.text);
    gl().glDrawArrays(GL_POINTS, 0, seeds * stretches);
}

}  // namespace flumen
