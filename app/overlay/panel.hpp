#pragma once
#include "overlay/imgui_layer.hpp"
#include "scene/lesson.hpp"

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
    Grip(const char* name, QPointF centre, QPointF half, const char* hint);

    bool isTaken = false;  ///< in this frame
    bool isHeld = false;
    bool isLit = false;

private:
    std::optional<Panel> m_panel;
};

/// The margin of the panels over the flow.
constexpr double inset = 2 * gap;

void text(const std::string& words, const QColor& colour);
/// Cuts it short where it is wider than `width`.
std::string fitted(std::string words, double width);
void tip(const std::string& words);

/// A label and a slider on one line, which snaps to the control's stops. Returns whether it has changed `value`.
bool slider(const std::string& label, double& value, const Control& control, double width);

}  // namespace flumen
