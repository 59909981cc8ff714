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

}  // namespace flumen
