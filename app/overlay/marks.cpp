#include "overlay/marks.hpp"

#include <QLineF>
#include <glm/geometric.hpp>

#include "document/wording.hpp"
#include "overlay/panel.hpp"
#include "overlay/strokes.hpp"
#include "render/legend.hpp"

namespace flumen {

void Marks::layOut() const {
    profiles();
    if (m_viewpoint.field == Field::dye) dyeRakes();
    probes();
    if (m_viewpoint.shows(Layer::forces)) forces();
    flags();
    toolHints();
}

void Marks::label(QPointF at, const std::string& words) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const QRectF box = QRectF(at - QPointF(size.x, size.y) / 2, QSizeF(size.x, size.y));
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(toImGui(box.topLeft() - QPointF(4, 1)), toImGui(box.bottomRight() + QPointF(4, 2)),
                       toImGui(m_theme.panel, 0.85), 4);
    list.AddText(toImGui(box.topLeft()), toImGui(m_theme.text), words.c_str());
}

void Marks::manometer(QPointF foot, Pascals pressure) const {
    constexpr double height = 14 * gap;
    const double part = pressure.value / Legend::of(Field::pressure, m_session.snapshot(), m_theme).top;
    const QPointF top = foot - QPointF(0, height);
    polyline({foot, top}, m_theme.panel, false, 7);
    ImGui::GetBackgroundDrawList()->AddLine(toImGui(foot),
                                            toImGui(foot - QPointF(0, height * std::clamp(0.5 + part / 2, 0.0, 1.0))),
                                            toImGui(slabColour(3)), 7);
    label(top - QPointF(0, 12), valueText(pressure.value, "Pa"));
}

void Marks::probes() const {
    const Readings& readings = *m_session.snapshot().readings;
    for (const Probe& probe : m_session.document().instruments().probes) {
        const QPointF centre = toPixel(probe.at);
        const auto read = std::ranges::find(readings.probes, probe.name, &Probe::name);
        if (read != readings.probes.end()) {
            const std::optional<ProbeReading>& reading = readings.seen.probes[read - readings.probes.begin()];
            if (reading && m_viewpoint.field == Field::pressure) manometer(centre, reading->pressure);
            if (ImGui::IsMouseHoveringRect(toImGui(centre - QPointF(gap, gap)), toImGui(centre + QPointF(gap, gap)),
                                           false))
                ImGui::SetTooltip("%s: %s", probe.name.c_str(),
                                  probeText(reading, m_viewpoint.grid().dimensions()).c_str());
        }
        ring(centre, 4);
    }
}

/// Each line carries the profile of the velocity across it.
void Marks::profiles() const {
    const Snapshot& snapshot = m_session.snapshot();
    const double topSpeed = Legend::of(Field::speed, snapshot, m_theme).top;
    for (const ProfileLine& line : m_session.document().instruments().profiles) {
        const QLineF base(toPixel(line.from), toPixel(line.to));
        polyline({base.p1(), base.p2()}, Qt::white, false, 1);
        const auto profile = std::ranges::find(snapshot.readings->profiles, line, &ProfileReading::line);
        if (profile == snapshot.readings->profiles.end()) continue;
        const glm::dvec3 along = glm::normalize(line.to.value - line.from.value);
        const double perSpeed =
            0.3 * std::min(glm::distance(line.from.value, line.to.value), snapshot.scene->size().value.y) / topSpeed;
        QPolygonF curve;
        double widest = 0;
        for (std::size_t i = 0; i < profile->points.size(); ++i) {
            const glm::dvec3 velocity = profile->values[i].value_or(ProbeReading{}).velocity.value;
            curve << toPixel({profile->points[i].value + perSpeed * (velocity - glm::dot(velocity, along) * along)});
            widest = std::max(widest, QLineF(curve.last(), toPixel(profile->points[i])).length());
        }
        if (widest > 4) polyline(curve, slabColour(6), false, 2);
    }
}

void Marks::dyeRakes() const {
    for (const DyeRake& rake : m_session.document().instruments().dyeRakes) {
        polyline({toPixel(rake.from), toPixel(rake.to)}, m_theme.faintText, false, 2);
        if (rake.from == rake.to) ring(toPixel(rake.from), 3, m_theme.faintText);
    }
}

void Marks::forces() const {
    constexpr std::size_t mostShown = 12;
    const std::vector<BodyReading>& bodies = m_session.snapshot().readings->seen.bodies;
    for (const BodyReading& body : std::span(bodies).first(std::min(bodies.size(), mostShown))) {
        if (!body.isWetted) continue;
        // In proportion up to a coefficient of about 1, and beyond that ever less, so that they stay in view.
        const double size = std::max(std::hypot(body.coefficients.drag, body.coefficients.lift), 1e-9);
        const double pixels = 0.085 * m_viewpoint.viewport().height() * std::asinh(2 * size) / size;
        const QPointF centre = toPixel(body.centre);
        for (const int axis : {0, 1}) {
            const double coefficient = axis == 0 ? body.coefficients.drag : body.coefficients.lift;
            QLineF line(centre,
                        toPixel({body.centre.value + m_session.document().scale().point(unitAlong(axis)).value}));
            line.setLength(1);
            const QPointF way = std::copysign(1, coefficient) * (line.p2() - centre);
            const QPointF tip = centre + pixels * std::abs(coefficient) * way;
            arrow(centre, tip, slabColour(axis == 0 ? 2 : 3));
            if (pixels * std::abs(coefficient) > 20 && bodies.size() <= 3)
                label(tip + (axis == 0 ? 26 : 13) * way, axis == 0 ? "drag" : "lift");
        }
    }
}

/// Gaps that are too narrow, and the lesson's marker.
void Marks::flags() const {
    constexpr std::size_t mostRinged = 50;
    const Readings& readings = *m_session.snapshot().readings;
    const std::vector<Point>& gaps = readings.seen.assessment.narrowGaps;
    for (std::size_t i = 0; i < std::min(gaps.size(), mostRinged); ++i)
        ring(toPixel(gaps[i]), 2 * gap, m_theme.warning);
    if (!readings.lesson || !readings.lesson->marker) return;
    const QPointF at = toPixel(*readings.lesson->marker);
    arrow(at + QPointF(0, 4 * gap), at, m_theme.warning);
}

void Marks::toolHints() const {
    if (!ImGuiLayer::isUnderPointer() && ImGui::IsMousePosValid()) polyline(m_tools.preview(), Qt::white, true);
    const std::optional<Selection::Frame> frame = m_tools.selection().frame();
    if (!frame) return;
    const QRectF& box = frame->bounds;
    polyline({box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()}, m_theme.accent, true);
    if (const auto& grip = frame->turningGrip) {
        polyline({{grip->x(), box.top()}, *grip + QPointF(0, 6)}, m_theme.accent);
        ring(*grip, 6);
    }
    if (const auto& grip = frame->sizingGrip)
        polyline({*grip - QPointF(4, 0), *grip + QPointF(4, 0)}, Qt::white, false, 8);
}

}  // namespace flumen
