#include "shell/viewport.hpp"

#include <QMouseEvent>
#include <cmath>

namespace flumen {

Viewport::Viewport(Session& session, const Theme& theme)
    : QOpenGLWindow(QOpenGLContext::globalShareContext()),
      m_session(session),
      m_theme(theme),
      m_tools(session.document(), m_camera),
      m_hud(session, m_camera, theme) {
    m_frameClock.setTimerType(Qt::PreciseTimer);
    m_frameClock.setInterval(16);
    connect(&m_frameClock, &QTimer::timeout, this, qOverload<>(&Viewport::update));
    connect(&session, &Session::updated, this, &Viewport::refresh);
    connect(&session, &Session::noticed, this, &Viewport::showNotice);
    connect(&session.document(), &Document::opened, this, [this] {
        m_hud.followScene();
        m_camera.setGrid(m_session.document().scene()->grid);
    });
}

Viewport::~Viewport() {
    if (!m_renderer) return;
    makeCurrent();
    m_overlay.reset();
    m_renderer.reset();
}

void Viewport::refresh() {
    if (m_session.document().scene()) m_session.setView(m_camera.sampling(devicePixelRatio()));
    if (!m_session.isRunning()) {
        m_frameClock.stop();
        update();
    } else if (!m_frameClock.isActive()) {
        m_frameClock.start();
    }
}

void Viewport::zoom(double factor) {
    m_camera.zoomAt(QRectF({}, size()).center(), factor);
    refresh();
}

void Viewport::fit() {
    m_camera.fit();
    refresh();
}

void Viewport::showStreamlines(bool shown) {
    m_frame.showsStreamlines = shown;
    refresh();
}

void Viewport::showNotice(const QString& text) {
    m_hud.showNotice(text);
    refresh();
}

double Viewport::framesPerSecond() const {
    return m_framesShown < 2 ? 0
                             : static_cast<double>(m_framesShown - 1) / WallTime(m_lastFrame - m_firstFrame).count();
}

QImage Viewport::picture() {
    if (!m_renderer) return {};
    makeCurrent();
    paintGL();  // what was last swapped to the screen can no longer be read
    return grabFramebuffer().convertToFormat(QImage::Format_RGB32);
}

void Viewport::initializeGL() {
    m_renderer = std::make_unique<FlowRenderer>();
    m_overlay = std::make_unique<ImGuiLayer>([this] { m_hud.layOut(); });
}

void Viewport::resizeGL(int width, int height) {
    m_camera.setViewport(QSize(width, height));
    refresh();
}

void Viewport::paintGL() {
    const Clock::time_point now = Clock::now();
    const WallTime passed = now - std::exchange(m_lastFrame, now);
    if (m_session.isRunning()) m_frame.pulse += std::min(passed.count(), 0.1);
    m_frame.picture = m_session.snapshot().picture;
    m_frame.bodies = m_session.document().bodies();
    m_frame.scale = m_session.document().scale();
    m_frame.topOfLegend = m_session.snapshot().fastestExpected;
    if (m_frame.picture && m_framesShown++ == 0) m_firstFrame = now;

    m_renderer->draw(m_frame, m_camera, devicePixelRatio(), m_theme);
    m_hud.brushRadius = m_tools.outlineRadius();
    m_overlay->draw(size(), devicePixelRatio(), m_theme);
    const Qt::CursorShape shape = ImGuiLayer::isUnderPointer() ? Qt::ArrowCursor
                                  : m_hud.brushRadius          ? Qt::CrossCursor
                                                               : Qt::OpenHandCursor;
    if (cursor().shape() != shape) setCursor(shape);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    ImGuiLayer::movePointer(event->position());
    const bool overlayTakesIt =
        event->button() == Qt::LeftButton && !m_tools.isDragging() && m_overlay->setButton(true);
    if (!overlayTakesIt) m_tools.press(event->button(), event->position());
    refresh();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    ImGuiLayer::movePointer(event->position());
    m_tools.move(event->position());
    refresh();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) m_overlay->setButton(false);
    m_tools.release(event->button());
}

void Viewport::wheelEvent(QWheelEvent* event) {
    constexpr double perNotch = 1.2;
    m_camera.zoomAt(event->position(), std::pow(perNotch, event->angleDelta().y() / 120.0));
    refresh();
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::Leave && m_overlay) {
        ImGuiLayer::movePointer(std::nullopt);
        refresh();
    }
    return QOpenGLWindow::event(event);
}

}  // namespace flumen
