#pragma once
#include <QOpenGLWindow>
#include <QTimer>

#include "overlay/hud.hpp"
#include "overlay/imgui_layer.hpp"
#include "render/space_renderer.hpp"
#include "tools/pointer_tools.hpp"

namespace flumen {

/// The flow with its overlay. It is a window of its own, since a GL widget would cost a copy of every frame.
class Viewport : public QOpenGLWindow {
public:
    Viewport(Session& session, const Theme& theme);
    ~Viewport() override;

    /// Call refresh() after changing it.
    [[nodiscard]] Viewpoint& viewpoint() { return m_viewpoint; }
    [[nodiscard]] PointerTools& tools() { return m_tools; }
    void zoom(double factor);
    void fit();
    void showNotice(const QString& text);
    /// Draws soon: with the next frame if the flow is running, and otherwise at once.
    void refresh();

    /// Since the flow first showed.
    [[nodiscard]] double framesPerSecond() const;
    [[nodiscard]] QImage picture();

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeGL(int width, int height) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    void drawFlow();

    Session& m_session;
    const Theme& m_theme;
    Viewpoint m_viewpoint;
    PointerTools m_tools;
    Hud m_hud;
    std::unique_ptr<FlowRenderer> m_renderer;
    std::unique_ptr<SpaceRenderer> m_spaceRenderer;  ///< made when it is first needed
    std::unique_ptr<ImGuiLayer> m_overlay;
    QTimer m_frameClock;
    FlowFrame m_frame;
    std::int64_t m_framesShown = 0;
    Clock::time_point m_firstFrame;
    Clock::time_point m_lastFrame;
};

}  // namespace flumen
