#pragma once
#include <QLabel>

#include "base/clock.hpp"
#include "lattice/curve.hpp"
#include "render/theme.hpp"

class QChart;

namespace flumen {

/// Drawing a plot takes several milliseconds from the flow's frames.
constexpr WallTime plotInterval{0.19};

struct Plot {
    enum class Style { line, dashes, dots };
    struct Series {
        std::string name;
        Curve curve;
        QColor colour;
        Style style = Style::line;
    };

    std::string heading;  ///< what is plotted upwards
    std::string across;
    std::vector<Series> series;
    bool isLogarithmicAcross = false;
    std::optional<std::pair<double, double>> range;  ///< across; otherwise that of the curves
    bool includesZero = false;
};

/// Draws a plot, over a pale copy of one that was pinned.
class PlotView : public QWidget {
public:
    explicit PlotView(const Theme& theme);

    void setPlot(Plot plot);
    [[nodiscard]] const Plot& plot() const { return m_plot; }
    /// Keeps what is measured now, or lets go of what was kept.
    void setPinned(bool isPinned);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void redraw();
    void provideSeries(const std::vector<Plot::Series>& all);
    void fitAxes(const std::vector<Plot::Series>& all);

    const Theme& m_theme;
    QLabel* m_heading;
    QChart* m_chart;
    Plot m_plot;
    Plot m_pinned;
    std::vector<Plot::Style> m_styles;
    std::pair<double, double> m_upwards;
};

}  // namespace flumen
