#include "render/body_mask.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <span>

#include <glm/gtc/matrix_transform.hpp>
#include "setup/imprint.hpp"

namespace flumen {
namespace {

constexpr float importKind = 4;

/// From cells to pixels with y up, and z away from the slice.
glm::dmat4 toPixelsOf(const Slice& slice, const Camera& camera, double pixelRatio) {
    const double cell = camera.pixelsPerCell() * pixelRatio;
    const QPointF corner = pixelRatio * camera.toPixel({});
    glm::dmat4 transform(0);
    for (const int axis : allAxes)
        transform[axis] = {cell * (slice.flattened(unitAlong(axis)) - slice.flattened({})), 0};
    transform[3] = {corner.x(), pixelRatio * camera.viewport().height() - corner.y(), -cell * slice.position(), 1};
    return transform;
}

std::vector<BodyMask::Piece> piecesOnScreen(const std::vector<Body>& bodies, const Scale& scale, const Slice& slice,
                                            const Camera& camera, double pixelRatio) {
    const double cell = camera.pixelsPerCell() * pixelRatio;
    const auto toPixels = [transform = toPixelsOf(slice, camera, pixelRatio)](glm::dvec3 point) {
        return glm::vec3(transform * glm::dvec4(point, 1));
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
                 std::holds_alternative<Import>(body.shape) ? importKind : static_cast<float>(piece.kind),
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
    const bool hasMoved = resized || slice != m_slice || camera != m_camera;
    if (!hasMoved && bodies == m_bodies) return;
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
    std::vector<Import> imports;
    for (const Body& body : *bodies) {
        if (const auto* imported = std::get_if<Import>(&body.shape)) imports.push_back(*imported);
    }
    if (hasMoved || std::ranges::mismatch(m_drawn, pieces).in1 != m_drawn.end() ||
        std::ranges::mismatch(m_importsDrawn, imports).in1 != m_importsDrawn.end()) {
        m_importsDrawn.clear();
        m_drawn.clear();
        gl().glClearColor(0, 0, 0, 0);
        gl().glClear(GL_COLOR_BUFFER_BIT);
    }
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    m_program->bind();
    m_program->setUniformValue("viewport", pixels);
    m_program->setUniformValue("source", 2);
    gl().glEnable(GL_BLEND);
    auto imported = imports.begin() + std::ssize(m_importsDrawn);
    for (auto fresh = pieces.begin() + std::ssize(m_drawn); fresh != pieces.end();) {
        const auto end = std::ranges::find(fresh, pieces.end(), importKind, &Piece::kind);
        bindTexture(2, 0);
        drawPieces({fresh, end});
        fresh = end;
        if (fresh != pieces.end()) drawImport(*imported++, *fresh++, scale);
    }
    m_drawn = std::move(pieces);
    m_importsDrawn = std::move(imports);
}

void BodyMask::drawPieces(std::span<const Piece> pieces) {
    m_buffer.bind();
    m_buffer.allocate(pieces.data(), static_cast<int>(pieces.size_bytes()));
    gl().glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<int>(pieces.size()));
}

void BodyMask::drawImport(const Import& shape, Piece piece, const Scale& scale) {
    glm::dmat4 toPixels = toPixelsOf(m_slice, m_camera, m_target->width() / m_camera.viewport().width());
    CellBox limit = Grid{m_target->width(), m_target->height()}.box();
    if (goesThrough(shape)) {
        // It lies in the plane z = 0. Seen from the side, one line of it is stretched along z.
        const int along = m_slice.normal;
        for (const int column : {0, 1, 2, 3}) std::swap(toPixels[column][along], toPixels[column][2]);
        toPixels[3][2] = 0;
        if (along != 2) toPixels[3][along] += 0.5;
        limit[along] = {0, 1};
    }
    const Imprint imprint(*shape.model,
                          glm::scale(toPixels, glm::dvec3(scale.toLattice(Metres{1}))) * placementOf(shape), true,
                          limit, Imprint::Links::alongAxes);
    const CellBox box = imprint.box().within(limit);
    if (box.empty()) return;
    const std::vector<float> distances = imprint.distances(1.3F);
    std::vector<std::uint8_t> covered;
    covered.reserve(box.count());
    box.forEach([&](glm::ivec3 pixel) {
        covered.push_back(
            static_cast<std::uint8_t>(255 * std::clamp(0.5F - distances[imprint.box().indexOf(pixel)], 0.F, 1.F)));
    });

    gl().glActiveTexture(GL_TEXTURE2);
    const std::unique_ptr<QOpenGLTexture> texture = makeByteTexture({box.y.size(), box.x.size()}, covered.data());
    texture->bind(2);
    piece.from = {box.x.first, box.y.first, -1};
    piece.to = {box.x.end, box.y.end, 1};
    drawPieces({&piece, 1});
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
