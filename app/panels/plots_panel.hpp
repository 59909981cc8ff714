#pragma once
#include <QComboBox>

#include "document/session.hpp"
#include "panels/plot_view.hpp"

namespace flumen {

/// The contents of the Plots dock: a history with its spectrum, or the velocity and pressure along a line.
class PlotsPanel : public QWidget {
public:
    PlotsPanel(Session& session, const Theme& theme);

    [[nodiscard]] std::array<PlotView*, 2> plotViews() const { return m_plots; }
    /// Chooses the first plot of the instrument with this name, as soon as there is one.
    void turnTo(const std::string& instrument) { m_wanted = QString::fromStdString(instrument); }

private:
    void follow();
    void offer(const Readings& readings);
    void plotHistory(const Signal& history);
    void plotProfile(const ProfileReading& profile);
    [[nodiscard]] QColor colourOf(std::size_t part) const;

    Session& m_session;
    const Theme& m_theme;
    QComboBox* m_choice = new QComboBox;
    std::array<PlotView*, 2> m_plots;
    QStringList m_titles;
    QString m_wanted;
    std::shared_ptr<const Readings> m_plotted;
    Clock::time_point m_nextPlot;
};

}  // namespace flumen
