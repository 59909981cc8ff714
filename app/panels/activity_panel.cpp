#include "panels/activity_panel.hpp"

#include <QBoxLayout>

namespace flumen {

ActivityPanel::ActivityPanel(Session& session, const Theme& theme)
    : m_session(session), m_theme(theme), m_timeline(new TimelineView(theme)), m_history(new PlotView(theme)) {
    m_history->setToolTip(tr("The measured total, beside what the slabs would reach if none ever waited"));
    auto* row = new QHBoxLayout(this);
    m_closeUp->setToolTip(tr("Show single rounds of computing and exchange, twice a second"));
    connect(m_closeUp, &QCheckBox::toggled, this, &ActivityPanel::follow);
    auto* column = new QVBoxLayout;
    column->addWidget(m_timeline, 1);
    column->addWidget(m_closeUp);
    row->addLayout(column, 3);
    row->addWidget(m_history, 2);
    connect(&session, &Session::updated, this, &ActivityPanel::follow);
}

void ActivityPanel::showEvent(QShowEvent* /*event*/) { follow(); }

void ActivityPanel::follow() {
    if (!isVisible()) return;
    const Snapshot& snapshot = m_session.snapshot();
    m_timeline->setTimeline(m_closeUp->isChecked() ? snapshot.closeUp : snapshot.overview);
    if (m_plotted == snapshot.readings->history) return;
    m_plotted = snapshot.readings->history;

    Curve measured;
    Curve ideal;
    double time = -Readings::interval.count() * static_cast<double>(m_plotted.size());
    for (const auto& [mlups, idealMlups] : m_plotted) {
        time += Readings::interval.count();
        measured.emplace_back(time, mlups);
        ideal.emplace_back(time, idealMlups);
    }
    m_history->setPlot(
        {.heading = "MLUPS",
         .across = "time (s)",
         .series = {{"ideal", ideal, m_theme.warning, Plot::Style::dashes}, {"total", measured, m_theme.accent}},
         .range = {{-Readings::interval.count() * Readings::historyLength, 0}},
         .includesZero = true});
}

}  // namespace flumen
