#include "overlay/panel.hpp"

#include <cmath>

namespace flumen {

Grip::Grip(const char* name, QPointF centre, QPointF half, const char* hint) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    m_panel.emplace(name, centre, QPointF(0.5, 0.5), ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("grip", toImGui(2 * half));
    isTaken = ImGui::IsItemActivated();
    isHeld = ImGui::IsItemActive();
    isLit = isHeld || ImGui::IsItemHovered();
    tip(hint);
}

void text(const std::string& words, const QColor& colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(colour));
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
}

std::string fitted(std::string words, double width) {
    QString kept = QString::fromStdString(words).left(200);
    for (; !kept.isEmpty() && ImGui::CalcTextSize(words.c_str()).x > width; kept.chop(1))
        words = kept.toStdString() + "…";
    return words;
}

void tip(const std::string& words) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", words.c_str());
}

bool slider(const std::string& label, double& value, const Control& control, double width) {
    ImGui::AlignTextToFramePadding();
    const float start = ImGui::GetCursorPosX();
    ImGui::TextUnformatted(label.c_str());
    // In steps, so that the slider keeps its place while its label changes.
    const float labelWidth =
        std::max(11.F * gap, std::ceil(ImGui::CalcTextSize((control.label + control.unit).c_str()).x) + 8 * gap);
    ImGui::SameLine(start + labelWidth);
    // The slider holds a part of its length. ImGui's own logarithmic mode would round to the digits that it shows.
    const auto warped = [&](double of) {
        return control.isLogarithmic() ? std::log(std::max(of, control.lowest)) : of;
    };
    const auto partOf = [&](double of) {
        return (warped(of) - warped(control.lowest)) / (warped(control.highest) - warped(control.lowest));
    };
    constexpr std::array ends{0.0, 1.0};
    double part = std::clamp(partOf(value), ends[0], ends[1]);
    ImGui::SetNextItemWidth(std::max(static_cast<float>(width) - labelWidth, 6.F * gap));
    const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &part, ends.data(), &ends[1], "",
                                             ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    const double between = std::lerp(warped(control.lowest), warped(control.highest), part);
    if (changed) value = control.isLogarithmic() ? std::exp(between) : between;
    const float edge = 2 + ImGui::GetStyle().GrabMinSize / 2;
    const ImVec2 corner = ImGui::GetItemRectMax();
    for (const double stop : control.stops) {
        if (changed && std::abs(partOf(stop) - part) < 0.015) value = stop;
        const float x = std::lerp(ImGui::GetItemRectMin().x + edge, corner.x - edge, static_cast<float>(partOf(stop)));
        ImGui::GetWindowDrawList()->AddLine({x, corner.y - 4}, {x, corner.y},
                                            ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    return changed;
}

}  // namespace flumen
