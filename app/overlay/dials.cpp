#include "overlay/dials.hpp"

#include "document/wording.hpp"
#include "overlay/panel.hpp"

namespace flumen {
namespace {

void controlSlider(Session& session, QSizeF viewport, const Theme& theme) {
    const double width = std::clamp(viewport.width() - 37 * gap, 26.0 * gap, 52.0 * gap);
    const Panel panel("control", {viewport.width() - inset, viewport.height() - gap}, {1, 1});
    const Control control = session.control();
    const std::optional<double> setting = session.setting();
    double value = setting.value_or(control.lowest);
    if (slider(settingText(control, setting), value, control, width)) session.setSetting(value);
    if (ImGui::IsItemDeactivated()) session.document().endGesture();
    tip("Drag it, or press the up and down arrows");
    const Assessment& lattice = session.snapshot().readings->seen.assessment;
    text(lattice.mach == 0 ? ""
                           : fitted(fmt::format("Re {} · Ma {:.2f} · τ {:.3f}", reynoldsText(lattice.reynolds),
                                                lattice.mach, lattice.relaxationTime),
                                    width),
         theme.faintText);
    tip("The Reynolds number that the flow has reached, the Mach number of the reference speed, and the relaxation "
        "time");
}

void rewindSlider(Session& session, double width) {
    const Snapshot& snapshot = session.snapshot();
    const auto timeOf = [&](std::int64_t step) { return snapshot.scale.time(static_cast<double>(step)).value; };
    const Control time{.label = "Rewind",
                       .lowest = 0,
                       .highest = timeOf(std::max(snapshot.moments.back(), snapshot.step) - snapshot.moments.front())};
    double now = timeOf(snapshot.step - snapshot.moments.front());
    if (slider("Rewind", now, time, width))
        session.rewindTo(snapshot.moments.front() + std::llround(snapshot.scale.toLattice(Seconds{now})));
    tip("Drag it, or press the left and right arrows. Space runs on from here");
}

}  // namespace

void layOutDials(Session& session, QSizeF viewport, const Theme& theme) {
    controlSlider(session, viewport, theme);
    const Snapshot& snapshot = session.snapshot();
    const bool canRewind = session.controls().paused && snapshot.moments.size() > 1;
    if (!snapshot.developed && !canRewind) return;
    const Panel panel("time", {inset, viewport.height() - 10 * gap}, {0, 1});
    const double width = std::clamp(viewport.width() - 36 * gap, 28.0 * gap, 60.0 * gap);
    if (!snapshot.developed) return rewindSlider(session, width);
    text("Developing the flow, this once", theme.text);
    ImGui::ProgressBar(static_cast<float>(*snapshot.developed), {22 * gap, 0}, "");
    ImGui::SameLine();
    if (ImGui::Button("Skip")) session.skipDevelopment();
    tip("Watch it from here at its usual pace (Esc)");
}

}  // namespace flumen
