#pragma once
#include <QMouseEvent>
#include <QOpenGLWindow>
#include <QTimer>

#include "overlay/hud.hpp"
#include "overlay/imgui_layer.hpp"
#include "render/rehearsal.hpp"
#include "saving/clip.hpp"
#include "shell/frame_meter.hpp"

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
    /// Makes text, lines and the pointer larger by this factor.
    void setMagnification(double factor);
    /// From the viewpoint's pixels to Qt's.
    [[nodiscard]] double magnification() const { return m_magnification; }
    void showNotice(const QString& text);
    void showNews(const QString& text);
    void showMessage(Message message);
    [[nodiscard]] const Message& shownMessage() const { return m_hud.shownMessage(); }
    /// Keeps the present picture beside the flow, or lets go of it.
    void setPinned(bool isPinned);
    /// Frames go to this clip until another, or null, is set.
    void setClip(Clip* clip);
    /// Draws soon: with the next frame if the flow is running, and otherwise at once.
    void refresh();

    [[nodiscard]] const FrameMeter& meter() const { return m_meter; }
    [[nodiscard]] QImage picture();
    /// The part of the flow that is in view, with nothing over it.
    [[nodiscard]] QImage flowPicture();
    /// The same at any width up to widestPrint(), for `take`, as soon as the flow has been sampled finely enough.
    void print(int width, std::function<void(const QImage&)> take);
    [[nodiscard]] int widestPrint() const;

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
    struct Print {
        int width = 0;
        std::function<void(const QImage&)> take;
    };

    [[nodiscard]] double pixelRatio() const { return devicePixelRatio() * m_magnification; }
    QPointF follow(const QSinglePointEvent& event);
    [[nodiscard]] QRectF flowRect() const;
    [[nodiscard]] double printRatio() const { return m_print->width / flowRect().width(); }
    void drawFlow(bool waitsForBodies);
    void drawFlow(FlowRenderer& flat, std::unique_ptr<SpaceRenderer>& space, const SpaceRenderer::Sheet& sheet);
    void printIfSampled();
    void drawOverlay();
    void choosePointer();

    Session& m_session;
    const Theme& m_theme;
    Viewpoint m_viewpoint;
    PointerTools m_tools;
    Hud m_hud;
    std::unique_ptr<FlowRenderer> m_renderer;
    std::unique_ptr<SpaceRenderer> m_spaceRenderer;  ///< made when it is first needed
    std::unique_ptr<Rehearsal> m_rehearsal;          ///< until it is over
    std::unique_ptr<ImGuiLayer> m_overlay;
    QTimer m_frameClock;
    FlowFrame m_frame;
    FrameMeter m_meter;
    double m_magnification = 1;
    std::optional<Qt::CursorShape> m_pointer;
    std::unique_ptr<QOpenGLTexture> m_pinned;
    Clip* m_clip = nullptr;
    std::optional<Print> m_print;
    int m_largestTexture = 0;
    bool m_isSoftware = false;
    Clock::time_point m_lastFrame;
};

}  // namespace flumen
