#include "overlay/hud.hpp"

#include <QTimer>
#include "document/wording.hpp"
#include "overlay/dials.hpp"
#include "overlay/lattice_view.hpp"
#include "overlay/panel.hpp"
#include "render/legend.hpp"

namespace flumen {
namespace {

void headline(const std::string& words, const QColor& colour) {
    ImGui::PushFont(ImGuiLayer::headlineFont());
    text(words, colour);
    ImGui::PopFont();
}

std::string timeText(const Snapshot& snapshot) {
    return "t = " + valueText(snapshot.scale.time(static_cast<double>(snapshot.step)).value, "s");
}

}  // namespace

Hud::Hud(Session& session, Viewpoint& viewpoint, const PointerTools& tools, const Theme& theme)
    : m_session(session),
      m_viewpoint(viewpoint),
      m_theme(theme),
      m_band(session, viewpoint, theme),
      m_handles(viewpoint, theme),
      m_marks(session, viewpoint, tools, theme) {}

void Hud::layOut() {
    if (const std::shared_ptr<const Scene> scene = m_session.document().scene()) {
        if (m_viewpoint.showsLattice()) layOutLattice(m_session.snapshot(), m_viewpoint, m_theme);
        m_band.layOut();
        if (m_viewpoint.is3d()) m_handles.layOut();
        m_marks.layOut();
        scene->lesson ? numberPanel(scene->lesson->number) : speedPanel();
        badges();
        legend();
        if (pinned != nullptr) pinnedPicture();
        layOutDials(m_session, m_viewpoint.viewport(), m_theme);
    }
    message();
}

void Hud::speedPanel() const {
    const Snapshot& snapshot = m_session.snapshot();
    const Panel panel("speed", {inset, gap}, {0, 0}, Panel::letsClicksThrough);
    headline(mlupsText(snapshot.team.mlups) + " MLUPS", m_theme.text);
    ImGui::SameLine(0, 2 * gap);
    ImGui::BeginGroup();
    text(timeText(snapshot), m_theme.text);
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

void Hud::numberPanel(const LessonNumber& number) const {
    const Snapshot& snapshot = m_session.snapshot();
    const LessonReading reading = snapshot.readings->lesson.value_or(LessonReading{});
    const bool isHidden = m_session.hidesAnswer();
    constexpr double speedWidth = 14 * gap;
    const double width = m_viewpoint.viewport().width() - 2 * inset - 3 * gap;
    const Panel panel("number", {inset, gap}, {0, 0}, Panel::letsClicksThrough);
    const float start = ImGui::GetCursorPosX();
    const auto atRight = [&](const std::string& words) {
        ImGui::SameLine(start + static_cast<float>(width) - ImGui::CalcTextSize(words.c_str()).x);
        text(words, m_theme.faintText);
    };
    ImGui::PushFont(ImGuiLayer::headlineFont());
    const std::string value = isHidden ? "?" : valueText(reading.measured, number.unit);
    text(fitted(number.name, width - ImGui::CalcTextSize(value.c_str()).x - gap), m_theme.text);
    ImGui::SameLine();
    text(value, reading.status == LessonReading::Status::settled || isHidden ? m_theme.accent : m_theme.faintText);
    ImGui::PopFont();
    const std::string verdict = isHidden                    ? "What will it be? F3 shows the answer"
                                : snapshot.readings->lesson ? verdictText(number, reading)
                                                            : "settling…";
    text(fitted(verdict, width - speedWidth),
         reading.status == LessonReading::Status::sceneChanged ? m_theme.warning : m_theme.text);
    atRight(mlupsText(snapshot.team.mlups) + " MLUPS");
    text(isHidden ? "" : fitted(number.formula, width - 10 * gap), m_theme.faintText);
    atRight(timeText(snapshot));
}

void Hud::badges() const {
    const Snapshot& snapshot = m_session.snapshot();
    const Controls& controls = m_session.controls();
    const bool throttled =
        std::ranges::any_of(snapshot.team.members, [](const MemberReport& line) { return line.member.throttle < 1; });
    std::vector<std::pair<std::string, QColor>> shown;
    if (controls.paused) shown.emplace_back("Paused", m_theme.accent);
    if (!controls.recordsTo.empty()) shown.emplace_back("Recording results", m_theme.warning);
    if (isRecording) shown.emplace_back("Recording", m_theme.warning);
    if (snapshot.isBuilding) shown.emplace_back("Building kernels…", m_theme.accent);
    if (controls.fullSpeed) shown.emplace_back("Full speed", m_theme.accent);
    if (!controls.fullSpeed && controls.pace != 1)
        shown.emplace_back(controls.pace < 1 ? fmt::format("Slow motion, 1/{:g}", 1 / controls.pace)
                                             : fmt::format("Pace × {:g}", controls.pace),
                           m_theme.accent);
    if (throttled) shown.emplace_back("Simulated throttle", m_theme.warning);
    if (snapshot.isCoarsened) shown.emplace_back("Coarser grid, to keep pace", m_theme.faintText);
    for (const Caution& caution : snapshot.readings->seen.assessment.cautions)
        shown.emplace_back(caution.badge, m_theme.warning);
    if (shown.empty()) return;
    // Above the band where there is room, and otherwise below it.
    const double highest = snapshot.scene->lesson ? 13 * gap : gap;
    const double height = 2 * gap + static_cast<double>(shown.size()) * ImGui::GetTextLineHeightWithSpacing();
    const double top = highest + height < m_band.top() ? highest : m_band.top() + SplitBand::height + gap;
    const Panel panel("badges", {m_viewpoint.viewport().width() - inset, top}, {1, 0}, Panel::letsClicksThrough);
    for (const auto& [words, colour] : shown) text(words, colour);
}

void Hud::legend() const {
    const Legend legend = Legend::of(m_viewpoint.field, m_session.snapshot(), m_theme);
    const bool isDye = legend.field == Field::dye;
    const Panel panel("legend", {inset, m_viewpoint.viewport().height() - gap}, {0, 1}, Panel::letsClicksThrough);
    constexpr float width = 26 * gap;
    constexpr float height = 22;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto colours = std::span(legend.colours).subspan(isDye ? 1 : 0, legend.colours.size() - (isDye ? 2 : 0));
    const float stride = width / static_cast<float>(colours.size() - 1);
    for (std::size_t stop = 0; stop + 1 < colours.size(); ++stop) {
        const ImU32 left = toImGui(QColor(colours[stop]));
        const ImU32 right = toImGui(QColor(colours[stop + 1]));
        const float x = corner.x + stride * static_cast<float>(stop);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, corner.y + 4}, {x + stride, corner.y + height - 4},
                                                            left, right, right, left);
    }
    ImGui::Dummy({width, height});
    const float start = ImGui::GetCursorPosX();
    const auto label = [&](const std::string& words, float along, const QColor& colour) {
        if (along > 0) ImGui::SameLine(start + along * (width - ImGui::CalcTextSize(words.c_str()).x));
        text(words, colour);
    };
    label(isDye ? "100%" : legend.isSigned() ? fmt::format("−{:.3g}", legend.top) : "0", 0, m_theme.text);
    label(isDye ? "two dyes" : fmt::format("{}, {}", fieldNames[static_cast<int>(legend.field)], legend.unit), 0.5,
          m_theme.faintText);
    label(isDye ? "100%" : fmt::format("{:.3g}", legend.top), 1, m_theme.text);
}

void Hud::pinnedPicture() const {
    const QSizeF viewport = m_viewpoint.viewport();
    const QSizeF size = QSizeF(pinned->width(), pinned->height())
                            .scaled(0.38 * viewport.width(), 0.3 * viewport.height(), Qt::KeepAspectRatio);
    const Panel panel("pinned", {viewport.width() - inset, viewport.height() - (m_viewpoint.is3d() ? 16 : 10) * gap},
                      {1, 1}, Panel::letsClicksThrough);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how ImGui's GL back end takes a texture's name
    ImGui::Image(reinterpret_cast<ImTextureID>(std::uintptr_t{pinned->textureId()}),
                 toImGui(QPointF(size.width(), size.height())));
    text(fitted(pinnedCaption, std::max(size.width(), 24.0 * gap)), m_theme.text);
}

void Hud::notice() {
    text(m_notice.text, m_notice.isWarning ? m_theme.warning : m_theme.text);
    if (m_notice.done) ImGui::ProgressBar(static_cast<float>(*m_notice.done), {40 * gap, 0});
    for (std::size_t i = 0; i < m_notice.answers.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        // Not in the middle of a frame, since it may open a scene.
        if (ImGui::Button(m_notice.answers[i].label.c_str()))
            QTimer::singleShot(0, &m_session, std::exchange(m_notice, {}).answers[i].act);
    }
}

void Hud::message() {
    const Snapshot& snapshot = m_session.snapshot();
    if (m_notice.until && Clock::now() >= *m_notice.until) m_notice = {};
    const bool starting = !snapshot.scene && !snapshot.failure;
    if (!starting && !snapshot.failure && m_notice.text.empty()) return;
    const QSizeF size = m_viewpoint.viewport();
    const bool blocks = starting || snapshot.failure;
    const Panel panel("message", {size.width() / 2, blocks ? size.height() / 2 : 17 * gap}, {0.5, blocks ? 0.5 : 0});
    ImGui::PushTextWrapPos(static_cast<float>(std::min(size.width() - 4 * inset, 560.0)));
    if (starting) {
        text("Building kernels for this computer…", m_theme.faintText);
    } else if (snapshot.failure) {
        text(snapshot.failure->text, m_theme.warning);
        if (snapshot.devices && ImGui::Button("Start again")) m_session.restart();
    } else {
        notice();
    }
    ImGui::PopTextWrapPos();
}

}  // namespace flumen
