#include "render/orbit.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/camera.hpp"

namespace flumen {
namespace {

constexpr double usualYaw = -0.42;
constexpr double usualPitch = 0.33;
constexpr glm::dvec3 up{0, 1, 0};

glm::dvec3 directionOf(double yaw, double pitch) {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

}  // namespace

void Orbit::setGrid(Grid grid) {
    m_grid = grid;
    fit();
}

void Orbit::fit() {
    m_target = glm::dvec3(m_grid.size()) / 2.0;
    m_yaw = usualYaw;
    m_pitch = usualPitch;
    m_zoom = 1;
}

/// Zooming changes the lens, so the eye is never inside the box.
void Orbit::zoom(double factor) { m_zoom = std::clamp(m_zoom * factor, 0.5, 30.0); }

void Orbit::turn(QPointF pixels) {
    constexpr double radiansPerPixel = 0.006;
    constexpr double steepest = 1.55;
    m_yaw -= radiansPerPixel * pixels.x();
    m_pitch = std::clamp(m_pitch + radiansPerPixel * pixels.y(), -steepest, steepest);
}

void Orbit::pan(QPointF pixels) {
    const glm::dvec3 right = glm::normalize(glm::cross(up, backwards()));
    const glm::dvec3 moved =
        (pixels.y() * glm::cross(backwards(), right) - pixels.x() * right) / pixelsPerCellAt(m_target);
    m_target = glm::clamp(m_target + moved, glm::dvec3(0), glm::dvec3(m_grid.size()));
}

glm::dvec3 Orbit::backwards() const { return directionOf(m_yaw, m_pitch); }

QRectF Orbit::stage() const { return stageIn(m_viewport); }

double Orbit::distance() const { return 2 * glm::length(glm::dvec3(m_grid.size())); }

/// At a zoom of 1, the box as it is first seen just fills the stage.
double Orbit::focalLength() const {
    const glm::dmat4 usual = glm::lookAt(distance() * directionOf(usualYaw, usualPitch), {}, up);
    glm::dvec2 reach{};
    Grid{2, 2, 2}.box().forEach([&](glm::dvec3 corner) {
        const glm::dvec4 seen = usual * glm::dvec4((corner - 0.5) * glm::dvec3(m_grid.size()), 1);
        reach = glm::max(reach, glm::abs(glm::dvec2(seen) / seen.z));
    });
    return m_zoom * std::min(stage().width() / reach.x, stage().height() / reach.y) / 2;
}

glm::dmat4 Orbit::projection() const {
    const double nearest = 0.4 * distance();
    const double perPixel = nearest / focalLength();
    const QPointF centre = stage().center();
    return glm::frustum(-centre.x() * perPixel, (m_viewport.width() - centre.x()) * perPixel,
                        (centre.y() - m_viewport.height()) * perPixel, centre.y() * perPixel, nearest,
                        1.6 * distance()) *
           glm::lookAt(eye(), m_target, up);
}

QPointF Orbit::toPixel(glm::dvec3 cells) const {
    const glm::dvec4 clip = projection() * glm::dvec4(cells, 1);
    return {(1 + clip.x / clip.w) * m_viewport.width() / 2, (1 - clip.y / clip.w) * m_viewport.height() / 2};
}

SightLine Orbit::lineThrough(QPointF pixel) const {
    const glm::dvec4 seen = glm::inverse(projection()) * glm::dvec4(2 * pixel.x() / m_viewport.width() - 1,
                                                                    1 - 2 * pixel.y() / m_viewport.height(), 0, 1);
    return {eye(), glm::normalize(glm::dvec3(seen) / seen.w - eye())};
}

double Orbit::pixelsPerCellAt(glm::dvec3 cells) const { return focalLength() / glm::dot(eye() - cells, backwards()); }

}  // namespace flumen
