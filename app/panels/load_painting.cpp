#include "panels/load_painting.hpp"

#include <QPainter>
#include <QPainterPath>

namespace flumen {
namespace {

/// Calls fill(start, length, colour) for each part of the load, in parts of the whole.
template <class Fill>
void forEachPart(const Load& load, int slab, const Theme& theme, Fill fill) {
    QColor resting = slabColour(slab);
    resting.setAlphaF(0.45F);
    fill(0.0, load.compute, slabColour(slab));
    fill(load.compute, load.throttle, resting);
    fill(load.compute + load.throttle, load.transfer, theme.transfer);
}

}  // namespace

LoadBar::LoadBar(int slab, const Theme& theme) : m_slab(slab), m_theme(theme) {
    setFixedHeight(gap + 2);
    setToolTip(
        tr("Its time: computing in its colour, paler while a throttle rests it, then transfer; the rest is waiting"));
}

void LoadBar::setLoad(const Load& load) {
    if (std::exchange(m_load, load) != load) update();
}

void LoadBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(rect(), 3, 3);
    painter.setClipPath(outline);
    painter.fillRect(rect(), m_theme.field);
    forEachPart(m_load, m_slab, m_theme, [&](double start, double length, const QColor& colour) {
        painter.fillRect(QRectF(start * width(), 0, length * width(), height()), colour);
    });
}

TimelineView::TimelineView(const Theme& theme) : m_theme(theme) {
    setMinimumSize(25 * gap, 10 * gap);
    setToolTip(tr("What each slab did, with the present at the right. Time between batches of steps is left out"));
}

void TimelineView::setTimeline(const std::shared_ptr<const Timeline>& timeline) {
    if (std::exchange(m_timeline, timeline) != timeline) update();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    if (!m_timeline) return;
    QPainter painter(this);
    const int caption = fontMetrics().height() + gap / 2;
    const int slotsShown = std::min<int>(width(), Timeline::slotCount);
    const double slotWidth = 1.0 * width() / slotsShown;
    painter.setPen(m_theme.faintText);
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft,
                     tr("%1 s ago").arg(slotsShown * m_timeline->slotLength().count(), 0, 'g', 2));
    const QString key = tr("colour: compute · pale: throttle · plain: transfer · empty: wait");
    painter.drawText(
        rect(), Qt::AlignBottom | Qt::AlignHCenter,
        fontMetrics().elidedText(key, Qt::ElideRight, width() - 2 * fontMetrics().horizontalAdvance("0.099 s ago ")));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, tr("now"));

    const double pitch =
        1.0 * (height() - caption) / static_cast<double>(std::max<std::size_t>(m_timeline->lanes().size(), 1));
    for (QRectF lane(0, 0, width(), pitch - gap / 2.0); const auto& [id, loads] : m_timeline->lanes()) {
        painter.fillRect(lane, m_theme.field);
        for (int age = 1; age <= slotsShown && age < std::ssize(loads); ++age) {
            forEachPart(
                loads[loads.size() - 1 - age], id, m_theme, [&](double start, double length, const QColor& colour) {
                    painter.fillRect(QRectF(width() - age * slotWidth, lane.bottom() - (start + length) * lane.height(),
                                            slotWidth, length * lane.height()),
                                     colour);
                });
        }
        lane.translate(0, pitch);
    }
}

}  // namespace flumen
