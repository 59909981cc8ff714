#include "shell/viewport.hpp"

#include <QMouseEvent>
#include <cmath>

namespace flumen {

Viewport::Viewport(Session& session, const Theme& theme)
    : QOpenGLWindow(QOpenGLContext::globalShareContext()),
      m_session(session),
      m_theme(theme),
      m_tools(session.document(), m_viewpoint),
      m_hud(session, m_viewpoint, theme) {
    m_frameClock.setTimerType(Qt::PreciseTimer);
    m_frameClock.setInterval(16);
    connect(&m_frameClock, &QTimer::timeout, this, qOverload<>(&Viewport::update));
    connect(&session, &Session::updated, this, &Viewport::refresh);
    connect(&session, &Session::noticed, this, &Viewport::showNotice);
    connect(&session.document(), &Document::opened, this, [this] {
        m_hud.followScene();
        m_viewpoint.open(*m_session.document().scene());
    });
}

Viewport::~Viewport() {
    if (!m_renderer) return;
    makeCurrent();
    m_overlay.reset();
    m_spaceRenderer.reset();
    m_renderer.reset();
}

void Viewport::refresh() {
    if (m_session.document().scene()) m_session.setView(m_viewpoint.view(devicePixelRatio()));
    if (!m_session.isRunning()) {
        m_frameClock.stop();
        update();
    } else if (!m_frameClock.isActive()) {
        m_frameClock.start();
    }
}

void Viewport::zoom(double factor) {
    m_viewpoint.zoomAt(QRectF({}, size()).center(), factor);
    refresh();
}

void Viewport::fit() {
    m_viewpoint.fit();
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
    m_viewpoint.setViewport(QSize(width, height));
    refresh();
}

void Viewport::drawFlow() {
    if (!m_viewpoint.is3d()) {
        return m_renderer->draw(
            m_frame,
            {defaultFramebufferObject(), {}, m_viewpoint.camera(), devicePixelRatio(), m_viewpoint.showsStreamlines},
            m_theme);
    }
    std::vector<SlabExtent> slabs;
    for (const MemberReport& line : m_session.snapshot().team.members) {
        if (!line.planes.empty()) slabs.emplace_back(line.planes, line.member.id);
    }
    if (!m_spaceRenderer) m_spaceRenderer = std::make_unique<SpaceRenderer>();
    m_spaceRenderer->draw(m_frame, m_viewpoint, slabs, devicePixelRatio(), m_theme);
}

void Viewport::paintGL() {
    const Clock::time_point now = Clock::now();
    const WallTime passed = now - std::exchange(m_lastFrame, now);
    if (m_session.isRunning()) m_frame.pulse += std::min(passed.count(), 0.1);
    m_frame.sights = m_session.snapshot().sights;
    m_frame.bodies = m_session.document().bodies();
    m_frame.scale = m_session.document().scale();
    m_frame.topOfLegend = m_session.snapshot().fastestExpected;
    if (m_frame.sights != Sights{} && m_framesShown++ == 0) m_firstFrame = now;

    drawFlow();
    m_hud.brushRadius = m_tools.outlineRadius();
    const Viewpoint drawn = m_viewpoint;
    m_overlay->draw(size(), devicePixelRatio(), m_theme);
    if (m_viewpoint != drawn) refresh();  // a grip has moved something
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
    m_tools.move(event->position(), event->modifiers());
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
    m_viewpoint.zoomAt(event->position(), std::pow(perNotch, event->angleDelta().y() / 120.0));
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
