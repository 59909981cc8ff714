#pragma once
#include "document/session.hpp"
#include "panels/number_field.hpp"
#include "panels/plot_view.hpp"

namespace flumen {

/// The contents of the Lesson dock: its text, its control to type in, and its plot.
class LessonPanel : public QWidget {
public:
    LessonPanel(Session& session, const Theme& theme);
    [[nodiscard]] PlotView& plotView() { return *m_plot; }

private:
    void followScene();
    void follow();

    Session& m_session;
    const Theme& m_theme;
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_controlName;
    NumberField* m_setting;
    PlotView* m_plot;
    std::pair<std::shared_ptr<const Readings>, bool> m_plotted;  ///< and whether the answer was hidden
    Clock::time_point m_nextPlot;
};

}  // namespace flumen
