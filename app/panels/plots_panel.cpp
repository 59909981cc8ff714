#include "panels/plots_panel.hpp"

#include <QGridLayout>

#include "output/spectrum.hpp"

namespace flumen {

PlotsPanel::PlotsPanel(Session& session, const Theme& theme)
    : m_session(session), m_theme(theme), m_plots{new PlotView(theme), new PlotView(theme)} {
    m_choice->setObjectName("plotted");
    m_choice->setFocusPolicy(Qt::NoFocus);
    m_choice->setPlaceholderText(tr("Place a probe (H), or draw a body"));
    m_choice->setToolTip(tr("The body, probe or line to plot"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_choice, 0, 0);
    grid->addWidget(m_plots[0], 1, 0);
    grid->addWidget(m_plots[1], 0, 1, 2, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    connect(m_choice, &QComboBox::activated, this, [this] {
        m_plotted.reset();
        follow();
    });
    connect(&session, &Session::updated, this, &PlotsPanel::follow);
}

QColor PlotsPanel::colourOf(std::size_t part) const {
    return std::array{m_theme.accent, m_theme.warning, m_theme.text}[part];
}

void PlotsPanel::offer(const Readings& readings) {
    QStringList titles;
    for (const Signal& history : readings.histories) titles << QString::fromStdString(history.title);
    for (const ProfileReading& profile : readings.profiles)
        titles << tr("Along %1").arg(QString::fromStdString(profile.line.name));
    const auto wanted = std::ranges::find_if(
        titles, [&](const QString& title) { return !m_wanted.isEmpty() && title.endsWith(' ' + m_wanted); });
    const QString chosen = wanted != titles.end() ? *wanted : m_choice->currentText();
    if (wanted != titles.end()) m_wanted.clear();
    if (std::exchange(m_titles, titles) != titles) {
        m_choice->clear();
        m_choice->addItems(titles);
    }
    m_choice->setCurrentIndex(std::max(m_choice->findText(chosen), 0));
}

void PlotsPanel::plotHistory(const Signal& history) {
    Plot plot{.heading = history.unit.empty()
                             ? "Coefficients"
                             : (history.parts.size() > 1 ? "Velocity (" : "Pressure (") + history.unit + ")",
              .across = "t (s)"};
    for (const auto& [name, curve] : history.parts) plot.series.push_back({name, curve, colourOf(plot.series.size())});
    m_plots[0]->setPlot(std::move(plot));

    const auto& [name, curve] = history.parts.front();
    const Curve spectrum = spectrumOf(curve);
    const auto peak = std::ranges::max_element(spectrum, {}, [](glm::dvec2 point) { return point.y; });
    const std::string label = peak == spectrum.end() ? "" : fmt::format("peak {:.3g} Hz", peak->x);
    m_plots[1]->setPlot({.heading = "Amplitude of " + name,
                         .across = "f (Hz)",
                         .series = {{label, spectrum, colourOf(0)}},
                         .includesZero = true});
}

void PlotsPanel::plotProfile(const ProfileReading& profile) {
    Plot velocity{.heading = "Velocity (m/s)", .across = "distance (m)"};
    for (int axis = 0; axis < m_plotted->seen.dimensions; ++axis)
        velocity.series.push_back({std::string(velocityNames[axis]), profile.curveOf(axis), colourOf(axis)});
    m_plots[0]->setPlot(std::move(velocity));
    m_plots[1]->setPlot(
        {.heading = "Pressure (Pa)", .across = "distance (m)", .series = {{"p", profile.curveOf(3), colourOf(0)}}});
}

void PlotsPanel::follow() {
    const std::shared_ptr<const Readings>& readings = m_session.snapshot().readings;
    if (!isVisible() || readings == m_plotted || (m_plotted && Clock::now() < m_nextPlot && m_session.isRunning()))
        return;
    m_plotted = readings;
    m_nextPlot = after(Clock::now(), plotInterval);
    offer(*readings);
    if (m_titles.empty()) {
        for (PlotView* view : m_plots) view->setPlot({});
    } else if (const std::size_t chosen = m_choice->currentIndex(); chosen < readings->histories.size()) {
        plotHistory(readings->histories[chosen]);
    } else {
        plotProfile(readings->profiles[chosen - readings->histories.size()]);
    }
}

}  // namespace flumen
