#pragma once
#include "overlay/imgui_layer.hpp"

namespace flumen {

/// An ImGui window with no frame, for as long as this lives. `pivot` says which of its points lies at `position`.
class Panel {
public:
    static constexpr ImGuiWindowFlags letsClicksThrough = ImGuiWindowFlags_NoInputs;

    Panel(const char* name, QPointF position, QPointF pivot, ImGuiWindowFlags flags = 0) {
        ImGui::SetNextWindowPos(toImGui(position), ImGuiCond_Always, toImGui(pivot));
        ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    }
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { ImGui::End(); }
};

/// An invisible button of its own on the flow, in which to draw a grip for as long as this lives.
class Grip {
public:
    Grip(const char* name, QPointF centre, QPointF half, const char* tip);

    bool isTaken = false;  ///< in this frame
    bool isHeld = false;
    bool isLit = false;

private:
    std::optional<Panel> m_panel;
};

/// A label and a slider on one line. Returns whether it has changed `value`.
bool logarithmicSlider(const std::string& label, double& value, std::pair<double, double> range, double width,
                       const char* tip);

}  // namespace flumen
