#include "render/rehearsal.hpp"

namespace flumen {
namespace {

std::shared_ptr<const Picture> evenStream(const Sampling& samples, int width, int height) {
    const auto texels =
        std::make_shared<std::vector<glm::vec4>>(static_cast<std::size_t>(width) * height, glm::vec4(0.5, 0, 0, 0));
    return std::make_shared<const Picture>(
        Picture{samples, width, {{.rows = {0, height}, .texels = {texels, texels->data()}}}});
}

}  // namespace

bool Rehearsal::drawNext(GLuint framebuffer, const Theme& theme) {
    constexpr int flatViews = 4;
    constexpr int spaceViews = 4;
    const int act = m_drawn++;
    // Mesa has other programs for a texture whose width is a power of two.
    const int side = m_drawn == flatViews + spaceViews ? 8 : 6;
    const Scene scene{.grid = {side, side, act < flatViews ? 1 : side}, .cellSize = {1}};
    Viewpoint viewpoint;
    viewpoint.open(scene);
    // One of each kind is large enough for its colours to be stretched.
    viewpoint.setViewport(act == 0 ? QSizeF(800, 800) : QSizeF(400, 400));
    if (act == flatViews + 1) viewpoint.zoomAt({200, 200}, 4);
    viewpoint.showsSlice[2] = true;
    viewpoint.rake = {glm::dvec3(1), glm::dvec3(2)};

    const std::shared_ptr<const Picture> slice = evenStream({Grid{side, side}.box()}, side, side);
    FlowFrame frame{
        .sights = {.slices = {nullptr, nullptr, slice}},
        .bodies = std::make_shared<const std::vector<Body>>(1, Body{.shape = Ball{{glm::dvec3(side / 2.0)}, {1}}}),
        .scale = {.cell = scene.cellSize, .dimensions = scene.grid.dimensions()}};
    if (viewpoint.is3d()) {
        if (act > flatViews)
            frame.sights.vortices = BodyMesh(SpaceRenderer::mostThriftyQuads)
                                        .of(frame.bodies, scene.grid, frame.scale, BodyMesh::untilDone);
        if (act > flatViews + 1) frame.sights.volume = evenStream({scene.grid.box()}, side, side * side);
        m_space.draw(frame, viewpoint, {{{0, side}, 0}}, {framebuffer, 1, true}, theme);
    } else {
        frame.legend.field = static_cast<Field>(act);
        frame.sights.tracers = slice;
        viewpoint.layers[act] = true;
        m_flat.draw(frame, {framebuffer, {}, viewpoint.camera(), 1, viewpoint.layers}, theme);
    }
    return m_drawn < flatViews + spaceViews;
}

}  // namespace flumen
