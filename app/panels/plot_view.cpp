#include "panels/plot_view.hpp"

#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QScatterSeries>
#include <QValueAxis>
#include <cmath>

#include "panels/styling.hpp"

namespace flumen {
namespace {

/// A step of 1, 2 or 5 times a power of ten, of which `span` holds no more than `most`.
double tickFor(double span, double most) {
    const double power = std::pow(10, std::floor(std::log10(span / most)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power * most >= span) return factor * power;
    }
    return 10 * power;
}

void setTicks(QAbstractAxis* axis, std::pair<double, double> range, double most) {
    auto* even = qobject_cast<QValueAxis*>(axis);
    if (even == nullptr) {
        static_cast<QLogValueAxis*>(axis)->setBase(
            std::log2(range.second / range.first) < (range.second < 1000 ? 1.3 : 0.9) * most ? 2
            : range.second < 200 * range.first                                               ? 4
                                                                                             : 10);
        return axis->setRange(range.first, range.second);
    }
    const double tick = tickFor(range.second - range.first, most);
    if (std::tuple(even->min(), even->max(), even->tickInterval()) == std::tuple(range.first, range.second, tick))
        return;
    // Qt lays out ticks after each call, and an old interval over a new range may make billions.
    even->setTickType(QValueAxis::TicksFixed);
    even->setRange(range.first, range.second);
    even->setTickInterval(tick);
    even->setTickAnchor(std::ceil(range.first / tick) * tick);
    even->setTickType(QValueAxis::TicksDynamic);
}

/// Never of no width.
std::pair<double, double> extentOf(const std::vector<Plot::Series>& all, int axis, bool includesZero) {
    double low = includesZero ? 0 : std::numeric_limits<double>::max();
    double high = -low;
    for (const Plot::Series& series : all) {
        for (const glm::dvec2 point : series.curve) {
            low = std::min(low, point[axis]);
            high = std::max(high, point[axis]);
        }
    }
    if (low > high || std::max(-low, high) < 1e-30) return {0, 1};
    const double lacking = std::max((axis == 0 ? 1e-6 : 0.01) * std::max(-low, high) - (high - low), 0.0);
    return {low - lacking / 2, high + lacking / 2};
}

/// Its entry in the heading, as rich text.
QString keyOf(const Plot::Series& series) {
    const std::array marks{"━", "┅", "●"};
    return QString(" &nbsp;<span style='color:%1'>%2&nbsp;%3</span>")
        .arg(series.colour.name(), marks[static_cast<int>(series.style)],
             QString::fromStdString(series.name).toHtmlEscaped());
}

}  // namespace

PlotView::PlotView(const Theme& theme) : m_theme(theme), m_heading(new QLabel), m_chart(new QChart) {
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_heading->setTextFormat(Qt::RichText);
    m_heading->setWordWrap(true);
    auto* view = new QChartView(m_chart);
    view->setRenderHint(QPainter::Antialiasing);
    view->setMinimumHeight(15 * gap);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view->setFocusPolicy(Qt::NoFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_heading);
    column->addWidget(view, 1);
}

void PlotView::setPlot(Plot plot) {
    if (plot.heading != m_plot.heading) m_upwards = {};
    m_plot = std::move(plot);
    redraw();
}

void PlotView::setPinned(bool isPinned) {
    m_pinned = isPinned ? m_plot : Plot();
    redraw();
}

void PlotView::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange) return;
    m_styles.clear();
    redraw();
}

void PlotView::showEvent(QShowEvent* /*event*/) { redraw(); }

void PlotView::provideSeries(const std::vector<Plot::Series>& all) {
    std::vector<Plot::Style> styles;
    std::ranges::transform(all, std::back_inserter(styles), &Plot::Series::style);
    const bool isLogarithmic =
        std::ranges::count(m_chart->axes(), QAbstractAxis::AxisTypeLogValue, &QAbstractAxis::type) > 0;
    if (std::exchange(m_styles, styles) == styles && !styles.empty() && isLogarithmic == m_plot.isLogarithmicAcross)
        return;
    m_chart->removeAllSeries();
    for (QAbstractAxis* axis : m_chart->axes()) {
        m_chart->removeAxis(axis);
        delete axis;
    }
    const auto labelled = [](auto* axis) {
        axis->setLabelFormat("%.4g");
        return static_cast<QAbstractAxis*>(axis);
    };
    m_chart->addAxis(m_plot.isLogarithmicAcross ? labelled(new QLogValueAxis) : labelled(new QValueAxis),
                     Qt::AlignBottom);
    m_chart->addAxis(labelled(new QValueAxis), Qt::AlignLeft);
    for (QAbstractAxis* axis : m_chart->axes()) {
        axis->setLabelsFont(font());
        axis->setLabelsColor(m_theme.faintText);
        axis->setTruncateLabels(false);
        axis->setGridLineColor(m_theme.field);
        axis->setLineVisible(false);
    }
    for (const Plot::Style style : styles) {
        QXYSeries* series = style == Plot::Style::dots ? static_cast<QXYSeries*>(new QScatterSeries) : new QLineSeries;
        series->append({{1, 1}, {2, 2}});  // an empty one would give a logarithmic axis the range 0
        m_chart->addSeries(series);
        for (QAbstractAxis* axis : m_chart->axes()) series->attachAxis(axis);
    }
}

void PlotView::fitAxes(const std::vector<Plot::Series>& all) {
    // The upward axis holds still for as long as the curves fit it well.
    const auto [low, high] = extentOf(all, 1, m_plot.includesZero);
    if (low < m_upwards.first || high > m_upwards.second || high - low < 0.4 * (m_upwards.second - m_upwards.first))
        m_upwards = {low == 0 ? 0 : low - 0.1 * (high - low), high + 0.1 * (high - low)};
    const double line = fontMetrics().height();
    setTicks(m_chart->axes(Qt::Vertical).first(), m_upwards, std::clamp(height() / line / 2.4, 3.0, 7.0));
    setTicks(m_chart->axes(Qt::Horizontal).first(), m_plot.range.value_or(extentOf(all, 0, false)),
             std::clamp(width() / line / 3.2, 5.0, 8.0));
}

void PlotView::redraw() {
    if (!isVisible()) return;
    std::vector<Plot::Series> all;
    for (Plot::Series series : m_pinned.series) {
        series.colour.setAlphaF(0.35F);
        if (m_pinned.heading == m_plot.heading && series.style != Plot::Style::dashes)
            all.push_back({"", series.curve, series.colour, series.style});
    }
    all.insert(all.end(), m_plot.series.begin(), m_plot.series.end());
    provideSeries(all);
    fitAxes(all);

    QString heading =
        QString::fromStdString(m_plot.heading + (m_plot.across.empty() ? "" : " against " + m_plot.across))
            .toHtmlEscaped();
    const double width = fontMetrics().height() / 7.0;
    for (int i = 0; i < std::ssize(all); ++i) {
        const auto& [name, curve, colour, style] = all[i];
        auto& series = *static_cast<QXYSeries*>(m_chart->series()[i]);
        QList<QPointF> points;
        for (const glm::dvec2 point : curve) points.append({point.x, point.y});
        series.setPen(style == Plot::Style::dots
                          ? QPen(Qt::NoPen)
                          : QPen(colour, width, style == Plot::Style::dashes ? Qt::DotLine : Qt::SolidLine));
        if (auto* dots = qobject_cast<QScatterSeries*>(&series)) {
            dots->setBrush(colour);
            dots->setMarkerSize(4 * width);
        }
        if (points != series.points()) series.replace(points);
        if (name.empty() || curve.empty()) continue;
        heading += keyOf(all[i]);
    }
    m_heading->setText(heading);
}

}  // namespace flumen
