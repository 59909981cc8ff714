#include "shell/activity_panel.hpp"

#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace flumen {

ActivityPanel::ActivityPanel(Session& session, const Theme& theme)
    : m_session(session),
      m_theme(theme),
      m_timeline(new TimelineView(theme)),
      m_chart(new QChart),
      m_measured(new QLineSeries),
      m_ideal(new QLineSeries),
      m_speedAxis(new QValueAxis) {
    auto* timeAxis = new QValueAxis;
    timeAxis->setRange(-Readings::interval.count() * Readings::historyLength, 0);
    timeAxis->setLabelFormat("%.0f s");
    timeAxis->setTickCount(4);
    m_speedAxis->setLabelFormat("%.0f");
    m_chart->addAxis(timeAxis, Qt::AlignBottom);
    m_chart->addAxis(m_speedAxis, Qt::AlignLeft);
    m_ideal->setName(tr("Ideal"));
    m_measured->setName(tr("MLUPS"));
    for (QLineSeries* series : {m_ideal, m_measured}) {
        m_chart->addSeries(series);
        series->attachAxis(timeAxis);
        series->attachAxis(m_speedAxis);
    }
    m_chart->legend()->setAlignment(Qt::AlignRight);
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    followTheme();

    auto* history = new QChartView(m_chart);
    history->setRenderHint(QPainter::Antialiasing);
    history->setMinimumHeight(16 * gap);
    history->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    history->setToolTip(tr("The measured total, beside what the slabs would reach if none ever waited"));
    auto* row = new QHBoxLayout(this);
    m_closeUp->setToolTip(tr("Show single rounds of computing and exchange, twice a second"));
    connect(m_closeUp, &QCheckBox::toggled, this, &ActivityPanel::follow);
    auto* column = new QVBoxLayout;
    column->addWidget(m_timeline, 1);
    column->addWidget(m_closeUp);
    row->addLayout(column, 3);
    row->addWidget(history, 2);
    connect(&session, &Session::updated, this, &ActivityPanel::follow);
}

void ActivityPanel::followTheme() {
    m_measured->setPen(QPen(m_theme.text, 2));
    m_ideal->setPen(QPen(m_theme.accent, 2, Qt::DashLine));
    m_chart->legend()->setLabelColor(m_theme.faintText);
    for (QAbstractAxis* axis : m_chart->axes()) {
        axis->setLabelsColor(m_theme.faintText);
        axis->setGridLineColor(m_theme.field);
        axis->setLineVisible(false);
    }
}

void ActivityPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) followTheme();
}

void ActivityPanel::showEvent(QShowEvent* /*event*/) { follow(); }

void ActivityPanel::follow() {
    if (!isVisible()) return;
    const Snapshot& snapshot = m_session.snapshot();
    m_timeline->setTimeline(m_closeUp->isChecked() ? snapshot.closeUp : snapshot.overview);
    if (std::exchange(m_plotted, snapshot.readings) == snapshot.readings) return;

    QList<QPointF> measured;
    QList<QPointF> ideal;
    double top = 1;
    double time = -Readings::interval.count() * static_cast<double>(m_plotted->history.size());
    for (const auto& [mlups, idealMlups] : m_plotted->history) {
        time += Readings::interval.count();
        measured.append({time, mlups});
        ideal.append({time, idealMlups});
        top = std::max(top, idealMlups);
    }
    m_measured->replace(measured);
    m_ideal->replace(ideal);
    m_speedAxis->setRange(0, top);
    m_speedAxis->setTickCount(3);
    m_speedAxis->applyNiceNumbers();
}

}  // namespace flumen
