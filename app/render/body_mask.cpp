#include "render/body_mask.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <span>

#include "setup/outline.hpp"

namespace flumen {
namespace {

std::vector<BodyMask::Piece> piecesOnScreen(const std::vector<Body>& bodies, const Scale& scale, const Slice& slice,
                                            const Camera& camera, double pixelRatio) {
    const double cell = camera.pixelsPerCell() * pixelRatio;
    const auto toPixels = [&](glm::dvec3 point) {
        const glm::dvec3 flat = slice.flattened(point);
        const QPointF pixel = pixelRatio * camera.toPixel(flat);
        return glm::vec3(pixel.x(), pixelRatio * camera.viewport().height() - pixel.y(), cell * flat.z);
    };
    const auto normalOf = [&](glm::dvec3 edge) { return slice.flattened({edge.x, edge.y, 0}) - slice.flattened({}); };
    std::vector<BodyMask::Piece> pieces;
    for (const Body& body : bodies) {
        for (const Piece& piece : piecesOf(body.shape, scale)) {
            const glm::ivec3 counted =
                glm::notEqual(glm::ivec3(slice.axes(), slice.normal), glm::ivec3(piece.through.value_or(-1)));
            pieces.push_back(
                {toPixels(piece.from),
                 toPixels(piece.to),
                 counted,
                 static_cast<float>(piece.radius * cell),
                 static_cast<float>(piece.kind),
                 body.erases ? 0.F : 1.F,
                 {normalOf(piece.floorAndRoof[0]), normalOf(piece.floorAndRoof[1])},
                 {cell * piece.floorAndRoof[0].z, cell * piece.floorAndRoof[1].z, slice.normal == 0 ? 2 : 0}});
        }
    }
    return pieces;
}

}  // namespace

BodyMask::BodyMask() {
    m_layout.create();
    m_buffer.create();
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    m_buffer.bind();
    for (const int attribute : {0, 1, 2, 3, 4, 5, 6}) {
        m_program->setAttributeBuffer(attribute, GL_FLOAT, attribute * static_cast<int>(sizeof(glm::vec3)), 3,
                                      sizeof(Piece));
        m_program->enableAttributeArray(attribute);
        gl().glVertexAttribDivisor(attribute, 1);
    }
}

void BodyMask::update(const std::shared_ptr<const std::vector<Body>>& bodies, const Scale& scale, const Slice& slice,
                      const Camera& camera, QSize pixels) {
    const bool resized = !m_target || m_target->size() != pixels;
    if (!resized && bodies == m_bodies && slice == m_slice && camera == m_camera) return;
    m_bodies = bodies;
    m_slice = slice;
    m_camera = camera;
    if (resized)
        m_target = std::make_unique<QOpenGLFramebufferObject>(pixels, QOpenGLFramebufferObject::NoAttachment,
                                                              GL_TEXTURE_2D, GL_RGBA8);
    m_target->bind();

    // While a stroke is being drawn, only its new pieces are.
    std::vector<Piece> pieces =
        piecesOnScreen(*bodies, scale, slice, camera, pixels.width() / camera.viewport().width());
    if (resized || std::ranges::mismatch(m_drawn, pieces).in1 != m_drawn.end()) {
        m_drawn.clear();
        gl().glClearColor(0, 0, 0, 0);
        gl().glClear(GL_COLOR_BUFFER_BIT);
    }
    const std::span fresh = std::span(pieces).subspan(m_drawn.size());
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    m_buffer.bind();
    m_buffer.allocate(fresh.data(), static_cast<int>(fresh.size_bytes()));
    m_program->bind();
    m_program->setUniformValue("viewport", pixels);
    gl().glEnable(GL_BLEND);
    gl().glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<int>(fresh.size()));
    m_drawn = std::move(pieces);
}

QRect BodyMask::bounds() const {
    const glm::vec2 size(m_target->width(), m_target->height());
    QRect all;
    for (const Piece& piece : m_drawn) {
        const glm::vec2 reach = piece.radius + 2 + (1.F - glm::vec2(piece.counted)) * 1e9F;
        const glm::ivec2 low = glm::clamp(glm::vec2(glm::min(piece.from, piece.to)) - reach, glm::vec2(0), size);
        const glm::ivec2 high = glm::clamp(glm::vec2(glm::max(piece.from, piece.to)) + reach, glm::vec2(0), size);
        all |= QRect(QPoint(low.x, low.y), QPoint(high.x, high.y));
    }
    return all;
}

}  // namespace flumen
