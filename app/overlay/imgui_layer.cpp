#include "overlay/imgui_layer.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <QFile>

namespace flumen {
namespace {

void loadFonts(double pixelRatio) {
    static QByteArray face = [] {
        QFile file(":/DejaVuSans.ttf");
        file.open(QFile::ReadOnly);
        return file.readAll();
    }();
    // Latin, Greek, Cyrillic, punctuation and mathematics, for the names and formulas that users give.
    static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17f,  0x370,  0x45f,  0x2010, 0x209c,
                                                    0x2190, 0x2193, 0x2202, 0x2265, 0};
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    io.Fonts->Clear();
    const auto add = [&](float height, const ImWchar* glyphs) {
        io.Fonts->AddFontFromMemoryTTF(face.data(), static_cast<int>(face.size()),
                                       height * static_cast<float>(pixelRatio), &config, glyphs);
    };
    add(ImGuiLayer::textHeight, ranges.data());
    add(ImGuiLayer::headlineHeight, ranges.data());
    io.FontGlobalScale = static_cast<float>(1 / pixelRatio);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void applyTheme(const Theme& theme) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = gap;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = gap / 2.F;
    style.WindowBorderSize = style.PopupBorderSize = 1;
    style.WindowPadding = {1.5F * gap, gap};
    style.ItemSpacing = {gap, gap / 2.F};
    const auto set = [&](std::initializer_list<ImGuiCol> roles, const QColor& colour, double opacity = 1) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImColor(toImGui(colour, opacity));
    };
    set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, theme.panel, 0.92);
    set({ImGuiCol_Text}, theme.text);
    set({ImGuiCol_TextDisabled}, theme.faintText);
    set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border}, theme.field);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}, theme.accent,
        0.3);
    set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram}, theme.accent);
}

}  // namespace

ImGuiLayer::ImGuiLayer(std::function<void()> layOut) : m_layOut(std::move(layOut)) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiLayer::~ImGuiLayer() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiLayer::runFrame() {
    const Clock::time_point now = Clock::now();
    ImGui::GetIO().DeltaTime =
        static_cast<float>(std::max(WallTime(now - std::exchange(m_lastFrame, now)).count(), 1e-6));
    ImGui::NewFrame();
    m_layOut();
    ImGui::EndFrame();
}

void ImGuiLayer::draw(QSizeF size, double pixelRatio, const Theme& theme, bool isAnimated) {
    if (std::exchange(m_pixelRatio, pixelRatio) != pixelRatio) loadFonts(pixelRatio);
    ImGui::GetIO().DisplaySize = toImGui(QPointF(size.width(), size.height()));
    ImGui::GetIO().DisplayFramebufferScale = toImGui(QPointF(pixelRatio, pixelRatio));
    applyTheme(theme);
    ImGui_ImplOpenGL3_NewFrame();
    // A panel takes its size from the frame before, and the window may not be drawn again for a long time.
    for (int pass = 0; pass < (isAnimated ? 1 : 3); ++pass) runFrame();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void ImGuiLayer::movePointer(std::optional<QPointF> position) {
    ImGui::GetIO().MousePos = position ? toImGui(*position) : ImVec2(-FLT_MAX, -FLT_MAX);
}

bool ImGuiLayer::setButton(bool down) {
    if (m_pixelRatio == 0) return false;
    // ImGui looks at the mouse once a frame, and a tap on a trackpad is over sooner than that.
    runFrame();
    ImGui::GetIO().MouseDown[0] = down;
    runFrame();
    return isUnderPointer();
}

}  // namespace flumen
