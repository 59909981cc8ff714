#include "shell/viewport.hpp"

#include <cmath>

#include "document/wording.hpp"
#include "panels/styling.hpp"
#include "saving/painter.hpp"

namespace flumen {

Viewport::Viewport(Session& session, const Theme& theme)
    : QOpenGLWindow(QOpenGLContext::globalShareContext()),
      m_session(session),
      m_theme(theme),
      m_tools(session, m_viewpoint),
      m_hud(session, m_viewpoint, m_tools, theme) {
    m_frameClock.setTimerType(Qt::PreciseTimer);
    connect(&m_frameClock, &QTimer::timeout, this, qOverload<>(&Viewport::update));
    connect(&session, &Session::updated, this, &Viewport::refresh);
    connect(&session, &Session::noticed, this, &Viewport::showNotice);
    connect(&session, &Session::wentWell, this, &Viewport::showNews);
    connect(this, &QOpenGLWindow::frameSwapped, this, [this] { m_meter.noteFrame(m_frame.sights != Sights{}); });
    connect(&session.document(), &Document::opened, this, [this](bool wasCarriedOver) {
        const Scene& scene = *m_session.document().scene();
        m_hud.followScene();
        m_tools.cancel();
        wasCarriedOver ? m_viewpoint.carryOver(scene) : m_viewpoint.open(scene);
    });
}

Viewport::~Viewport() {
    if (!m_renderer) return;
    makeCurrent();
    m_pinned.reset();
    m_overlay.reset();
    m_rehearsal.reset();
    m_spaceRenderer.reset();
    m_renderer.reset();
}

void Viewport::refresh() {
    if (m_session.document().scene()) {
        View view = m_viewpoint.view(m_print ? std::max(printRatio(), pixelRatio()) : pixelRatio());
        if (m_isSoftware) view.mostVortexQuads = SpaceRenderer::mostThriftyQuads;
        m_session.setView(view);
    }
    if (!m_session.isRunning() && m_clip == nullptr) {
        m_frameClock.stop();
        update();
    } else if (!m_frameClock.isActive()) {
        m_frameClock.start();
    }
}

void Viewport::zoom(double factor) {
    m_viewpoint.zoomAt(QRectF({}, m_viewpoint.viewport()).center(), factor);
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

void Viewport::showNews(const QString& text) {
    m_hud.showNews(text);
    refresh();
    QTimer::singleShot(std::chrono::round<std::chrono::milliseconds>(1.1 * Hud::newsTime), this, &Viewport::refresh);
}

void Viewport::showMessage(Message message) {
    m_hud.show(std::move(message));
    refresh();
}

void Viewport::setMagnification(double factor) {
    m_magnification = factor;
    m_pointer.reset();
    resizeGL(width(), height());
}

void Viewport::setPinned(bool isPinned) {
    if (!m_renderer) return;
    const QImage flow = isPinned ? flowPicture() : QImage();
    makeCurrent();
    m_pinned = flow.isNull() ? nullptr : std::make_unique<QOpenGLTexture>(flow);
    m_hud.pinned = m_pinned.get();
    if (m_pinned) m_hud.pinnedCaption = "Pinned at " + settingText(m_session.control(), m_session.setting());
    refresh();
}

void Viewport::setClip(Clip* clip) {
    m_clip = clip;
    m_hud.isRecording = clip != nullptr;
    refresh();
}

QRectF Viewport::flowRect() const {
    const QRectF whole({}, m_viewpoint.viewport());
    const QRectF shown = (m_viewpoint.is3d() ? m_viewpoint.orbit().stage() : m_viewpoint.camera().gridRect()) & whole;
    return shown.isEmpty() ? whole : shown;
}

int Viewport::widestPrint() const {
    // The whole viewport is drawn, and in 3D with several samples to a pixel.
    const QSizeF whole = m_viewpoint.viewport();
    return static_cast<int>(std::min(m_largestTexture, mostPixelsPerSide / (m_viewpoint.is3d() ? 2 : 1)) *
                            flowRect().width() / std::max(whole.width(), whole.height()));
}

void Viewport::print(int width, std::function<void(const QImage&)> take) {
    m_print = {width, std::move(take)};
    refresh();
}

void Viewport::printIfSampled() {
    const Snapshot& snapshot = m_session.snapshot();
    const auto isSampled = [&](int axis) {
        const std::optional<Sampling>& wanted = m_session.controls().edits.view.slices[axis];
        return !wanted ||
               (snapshot.sights.slices[axis] && snapshot.sights.slices[axis]->samples.stride <= wanted->stride);
    };
    if (!snapshot.failure && !std::ranges::all_of(allAxes, isSampled)) return;
    m_print->width = std::min(m_print->width, widestPrint());
    const double ratio = printRatio();
    QOpenGLFramebufferObject target((m_viewpoint.viewport() * ratio).toSize());
    QImage picture;
    if (target.isValid()) {
        FlowRenderer flat(false);
        auto space = std::make_unique<SpaceRenderer>(false);
        drawFlow(flat, space, {target.handle(), ratio, true});
        picture = target.toImage()
                      .convertToFormat(QImage::Format_RGB32)
                      .copy({(flowRect().topLeft() * ratio).toPoint(),
                             QSize(m_print->width, qRound(flowRect().height() * ratio))});
    }
    std::exchange(m_print, std::nullopt)->take(picture);
    refresh();
}

QImage Viewport::flowPicture() {
    if (!m_renderer || !m_session.document().scene()) return {};
    makeCurrent();
    drawFlow(true);
    const QRectF shown = flowRect();
    return grabFramebuffer()
        .convertToFormat(QImage::Format_RGB32)
        .copy(QRectF(shown.topLeft() * pixelRatio(), shown.size() * pixelRatio()).toRect());
}

QImage Viewport::picture() {
    if (!m_renderer) return {};
    makeCurrent();
    drawFlow(true);  // what was last swapped to the screen can no longer be read
    drawOverlay();
    return grabFramebuffer().convertToFormat(QImage::Format_RGB32);
}

void Viewport::initializeGL() {
    m_isSoftware = drawsInSoftware();
    // In software, each frame takes its time from the flow.
    m_frameClock.setInterval(m_isSoftware ? 29 : 16);
    gl().glGetIntegerv(GL_MAX_TEXTURE_SIZE, &m_largestTexture);
    m_renderer = std::make_unique<FlowRenderer>();
    m_rehearsal = std::make_unique<Rehearsal>();
    m_overlay = std::make_unique<ImGuiLayer>([this] { m_hud.layOut(); });
}

void Viewport::resizeGL(int width, int height) {
    m_viewpoint.setViewport(QSizeF(std::max(width, 1), std::max(height, 1)) / m_magnification);
    refresh();
}

void Viewport::drawFlow(bool waitsForBodies) {
    drawFlow(*m_renderer, m_spaceRenderer, {defaultFramebufferObject(), pixelRatio(), waitsForBodies});
    if (m_viewpoint.is3d() && m_spaceRenderer->isBehind()) update();
}

void Viewport::drawFlow(FlowRenderer& flat, std::unique_ptr<SpaceRenderer>& space, const SpaceRenderer::Sheet& sheet) {
    const Snapshot& snapshot = m_session.snapshot();
    m_frame.sights = snapshot.sights;
    m_frame.bodies = m_session.document().bodies();
    m_frame.scale = m_session.document().scale();
    m_frame.legend = Legend::of(m_viewpoint.field, snapshot, m_theme);

    m_frame.gauge = snapshot.readings->seen.gauge;
    if (!m_viewpoint.is3d())
        return flat.draw(m_frame, {sheet.framebuffer, {}, m_viewpoint.camera(), sheet.pixelRatio, m_viewpoint.layers},
                         m_theme);
    std::vector<SlabExtent> slabs;
    for (const MemberReport& line : m_session.snapshot().team.members) {
        if (!line.planes.empty()) slabs.emplace_back(line.planes, line.member.id);
    }
    if (!space) space = std::make_unique<SpaceRenderer>();
    space->draw(m_frame, m_viewpoint, slabs, sheet, m_theme);
}

void Viewport::drawOverlay() {
    const Viewpoint drawn = m_viewpoint;
    m_overlay->draw(m_viewpoint.viewport(), pixelRatio(), m_theme, m_frameClock.isActive());
    if (m_viewpoint != drawn) refresh();  // a grip has moved something
}

void Viewport::paintGL() {
    const Clock::time_point now = Clock::now();
    const WallTime passed = now - std::exchange(m_lastFrame, now);
    if (m_session.isRunning()) m_frame.pulse += std::min(passed.count(), 0.1);

    if (m_rehearsal && !m_rehearsal->drawNext(defaultFramebufferObject(), m_theme)) m_rehearsal.reset();
    if (m_rehearsal) update();
    if (m_print) printIfSampled();
    drawFlow(false);
    drawOverlay();
    if (m_clip != nullptr && m_clip->wantsFrame()) m_clip->add(grabFramebuffer());
    choosePointer();
}

void Viewport::choosePointer() {
    const Qt::CursorShape shape = ImGuiLayer::isUnderPointer() || m_tools.chosen() == Tool::select ? Qt::ArrowCursor
                                  : m_tools.wouldMark()                                            ? Qt::CrossCursor
                                                                                                   : Qt::OpenHandCursor;
    if (std::exchange(m_pointer, shape) == shape) return;
    setCursor(m_magnification > 1 ? largePointer(m_magnification, devicePixelRatio()) : QCursor(shape));
}

/// Returns where it is in the viewpoint's pixels.
QPointF Viewport::follow(const QSinglePointEvent& event) {
    m_meter.noteInput(event.timestamp());
    ImGuiLayer::movePointer(event.position() / m_magnification);
    return event.position() / m_magnification;
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    const QPointF pixel = follow(*event);
    const bool overlayTakesIt =
        event->button() == Qt::LeftButton && !m_tools.isDragging() && m_overlay->setButton(true);
    if (!overlayTakesIt) m_tools.press(event->button(), pixel, event->modifiers());
    refresh();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    m_tools.move(follow(*event), event->modifiers());
    refresh();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_overlay) return;
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) m_overlay->setButton(false);
    m_tools.release(event->button());
    refresh();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    constexpr double perNotch = 1.2;
    m_viewpoint.zoomAt(event->position() / m_magnification, std::pow(perNotch, event->angleDelta().y() / 120.0));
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
