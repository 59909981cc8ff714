#include "overlay/panel.hpp"

#include <cmath>

namespace flumen {

Grip::Grip(const char* name, QPointF centre, QPointF half, const char* tip) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    m_panel.emplace(name, centre, QPointF(0.5, 0.5), ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("grip", toImGui(2 * half));
    isTaken = ImGui::IsItemActivated();
    isHeld = ImGui::IsItemActive();
    isLit = isHeld || ImGui::IsItemHovered();
    if (isLit && !isHeld) ImGui::SetTooltip("%s", tip);
}

bool logarithmicSlider(const std::string& label, double& value, std::pair<double, double> range, double width,
                       const char* tip) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label.c_str());
    ImGui::SameLine(13 * gap);
    // The slider holds the logarithm. ImGui's own logarithmic mode would round to the digits that it shows.
    const double lowest = std::log(range.first);
    const double highest = std::log(range.second);
    double logarithm = std::log(value);
    ImGui::SetNextItemWidth(static_cast<float>(width));
    const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &logarithm, &lowest, &highest, "",
                                             ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (changed) value = std::exp(logarithm);
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", tip);
    return changed;
}

}  // namespace flumen
