#include "overlay/hud.hpp"

#include "document/wording.hpp"
#include "overlay/panel.hpp"

namespace flumen {
namespace {

constexpr double inset = 2 * gap;

void text(const std::string& words, const QColor& colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(colour));
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
}

/// A ring that shows on any colour.
void ring(ImVec2 centre, double radius, ImU32 colour = IM_COL32_WHITE) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(centre, static_cast<float>(radius), IM_COL32(0, 0, 0, 140), 0, 3.5F);
    list.AddCircle(centre, static_cast<float>(radius), colour, 0, 1.5F);
}

}  // namespace

Hud::Hud(Session& session, Viewpoint& viewpoint, const Theme& theme)
    : m_session(session),
      m_viewpoint(viewpoint),
      m_theme(theme),
      m_band(session, viewpoint, theme),
      m_handles(viewpoint, theme) {}

void Hud::layOut() {
    if (m_session.document().scene()) {
        m_band.layOut();
        if (m_viewpoint.is3d()) m_handles.layOut();
        probes();
        gaps();
        speedPanel();
        badges();
        legend();
        reynoldsSlider();
        if (brushRadius && !ImGuiLayer::isUnderPointer() && ImGui::IsMousePosValid())
            ring(ImGui::GetMousePos(), *brushRadius);
    }
    message();
}

void Hud::speedPanel() const {
    const Snapshot& snapshot = m_session.snapshot();
    const Panel panel("speed", {inset, gap}, {0, 0}, Panel::letsClicksThrough);
    ImGui::PushFont(ImGuiLayer::headlineFont());
    text(mlupsText(snapshot.team.mlups) + " MLUPS", m_theme.text);
    ImGui::PopFont();
    ImGui::SameLine(0, 2 * gap);
    ImGui::BeginGroup();
    text(fmt::format("t = {:#.4g} s", snapshot.scale.time(static_cast<double>(snapshot.step)).value), m_theme.text);
    text("step " + withSeparators(snapshot.step), m_theme.faintText);
    ImGui::EndGroup();

    if (const Bulk& bulk = snapshot.readings->seen.bulk; bulk.permeability && bulk.porosity < 1)
        return text(permeabilityText(bulk), m_theme.text);
    const std::vector<BodyReading>& bodies = snapshot.readings->seen.bodies;
    const auto body = std::ranges::find(bodies, true, &BodyReading::isWetted);
    if (body == bodies.end()) return;
    text(bodyText(*body), m_theme.text);
    if (body->gridNeeded) text(resolutionText(*body->gridNeeded), m_theme.warning);
}

void Hud::badges() const {
    const Snapshot& snapshot = m_session.snapshot();
    const bool throttled =
        std::ranges::any_of(snapshot.team.members, [](const MemberReport& line) { return line.member.throttle < 1; });
    std::vector<std::pair<std::string, QColor>> shown;
    if (m_session.controls().paused) shown.emplace_back("Paused", m_theme.accent);
    if (snapshot.isBuilding) shown.emplace_back("Building kernels…", m_theme.accent);
    if (throttled) shown.emplace_back("Simulated throttle", m_theme.warning);
    if (m_session.isRunning() && snapshot.isPaced) shown.emplace_back("Slowed for the eye", m_theme.faintText);
    for (const Caution& caution : snapshot.readings->seen.assessment.cautions)
        shown.emplace_back(caution.badge, m_theme.warning);
    if (shown.empty()) return;
    const Panel panel("badges", {m_viewpoint.viewport().width() - inset, gap}, {1, 0}, Panel::letsClicksThrough);
    for (const auto& [words, colour] : shown) text(words, colour);
}

void Hud::legend() const {
    const Panel panel("legend", {inset, m_viewpoint.viewport().height() - gap}, {0, 1}, Panel::letsClicksThrough);
    constexpr float width = 200;
    constexpr float height = 12;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float stride = width / (speedColours.size() - 1);
    for (std::size_t stop = 0; stop + 1 < speedColours.size(); ++stop) {
        const ImU32 left = toImGui(QColor(speedColours[stop]));
        const ImU32 right = toImGui(QColor(speedColours[stop + 1]));
        const float x = corner.x + stride * static_cast<float>(stop);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, corner.y}, {x + stride, corner.y + height}, left, right,
                                                            right, left);
    }
    ImGui::Dummy({width, height});
    const float start = ImGui::GetCursorPosX();
    const auto label = [&](const std::string& words, float along, const QColor& colour) {
        if (along > 0) ImGui::SameLine(start + along * (width - ImGui::CalcTextSize(words.c_str()).x));
        text(words, colour);
    };
    label("0", 0, m_theme.text);
    label("speed, m/s", 0.5, m_theme.faintText);
    label(fmt::format("{:.3g}", m_session.snapshot().fastestExpected.value), 1, m_theme.text);
}

void Hud::reynoldsSlider() {
    Document& document = m_session.document();
    const QSizeF size = m_viewpoint.viewport();
    const Panel panel("reynolds", {size.width() - inset, size.height() - gap}, {1, 1});
    double reynolds = document.reynolds();
    if (logarithmicSlider("Re " + reynoldsText(reynolds), reynolds, document.reynoldsRange(),
                          std::clamp(size.width() - 416, 80.0, 320.0), "Reynolds number. It changes the viscosity.")) {
        document.setReynolds(reynolds);
    }
    if (ImGui::IsItemDeactivated()) document.endGesture();
}

void Hud::probes() const {
    const Snapshot& snapshot = m_session.snapshot();
    for (std::size_t i = 0; i < snapshot.readings->seen.probes.size(); ++i) {
        const Probe& probe = snapshot.scene->probes[i];
        const ImVec2 centre = toImGui(m_viewpoint.toPixel(snapshot.scale.toLattice(probe.at)));
        ring(centre, 4);
        if (!ImGui::IsMouseHoveringRect({centre.x - gap, centre.y - gap}, {centre.x + gap, centre.y + gap}, false))
            continue;
        const std::optional<ProbeReading>& reading = snapshot.readings->seen.probes[i];
        ImGui::SetTooltip(
            "%s", fmt::format("{}: {}", probe.name, probeText(reading, snapshot.scene->grid.dimensions())).c_str());
    }
}

void Hud::gaps() const {
    constexpr std::size_t mostRinged = 50;
    const Snapshot& snapshot = m_session.snapshot();
    const std::vector<Point>& gaps = snapshot.readings->seen.assessment.narrowGaps;
    for (std::size_t i = 0; i < std::min(gaps.size(), mostRinged); ++i) {
        ring(toImGui(m_viewpoint.toPixel(snapshot.scale.toLattice(gaps[i]))), 2 * gap, toImGui(m_theme.warning));
    }
}

void Hud::message() {
    const Snapshot& snapshot = m_session.snapshot();
    const bool starting = !snapshot.scene && !snapshot.failure;
    if (!starting && !snapshot.failure && m_notice.empty()) return;
    const QSizeF size = m_viewpoint.viewport();
    const bool blocks = starting || snapshot.failure;
    const Panel panel("message", {size.width() / 2, blocks ? size.height() / 2 : 14 * gap}, {0.5, blocks ? 0.5 : 0});
    ImGui::PushTextWrapPos(static_cast<float>(std::min(size.width() - 4 * inset, 560.0)));
    if (starting) {
        text("Building kernels for this computer…", m_theme.faintText);
    } else if (snapshot.failure) {
        text(snapshot.failure->text, m_theme.warning);
        if (snapshot.devices && ImGui::Button("Start again")) m_session.restart();
    } else {
        text(m_notice, m_theme.warning);
        if (ImGui::Button("Dismiss")) m_notice.clear();
    }
    ImGui::PopTextWrapPos();
}

}  // namespace flumen
