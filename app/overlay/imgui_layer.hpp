#pragma once
#include <imgui.h>

#include <QRectF>
#include <functional>
#include <optional>

#include "base/clock.hpp"
#include "render/theme.hpp"

namespace flumen {

inline ImVec2 toImGui(QPointF point) { return {static_cast<float>(point.x()), static_cast<float>(point.y())}; }
inline ImU32 toImGui(const QColor& colour, double opacity = 1) {
    return IM_COL32(colour.red(), colour.green(), colour.blue(), static_cast<int>(255 * opacity));
}

/// Runs Dear ImGui inside a Qt window. It is made, drawn and destroyed with that window's GL context current.
class ImGuiLayer {
public:
    static constexpr float textHeight = 16;
    /// The same as Qt counts it, by the em and not by the line.
    static constexpr double textSize = textHeight / 1.164;
    static constexpr float headlineHeight = 28;

    /// `layOut` declares the widgets. It is called for every frame and every click.
    explicit ImGuiLayer(std::function<void()> layOut);
    ImGuiLayer(const ImGuiLayer&) = delete;
    ImGuiLayer& operator=(const ImGuiLayer&) = delete;
    ~ImGuiLayer();

    static ImFont* headlineFont() { return ImGui::GetIO().Fonts->Fonts[1]; }

    void draw(QSizeF size, double pixelRatio, const Theme& theme, bool isAnimated);
    static void movePointer(std::optional<QPointF> position);
    /// Returns whether a widget takes the click.
    bool setButton(bool down);
    [[nodiscard]] static bool isUnderPointer() { return ImGui::GetIO().WantCaptureMouse; }

private:
    void runFrame();

    std::function<void()> m_layOut;
    double m_pixelRatio = 0;
    Clock::time_point m_lastFrame = Clock::now();
};

}  // namespace flumen
