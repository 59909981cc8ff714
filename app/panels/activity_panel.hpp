#pragma once
#include <QCheckBox>

#include "document/session.hpp"
#include "panels/load_painting.hpp"
#include "panels/plot_view.hpp"

namespace flumen {

/// The contents of the Activity dock: the timeline of each slab's work, and the history of the total.
class ActivityPanel : public QWidget {
public:
    ActivityPanel(Session& session, const Theme& theme);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();

    Session& m_session;
    const Theme& m_theme;
    TimelineView* m_timeline;
    QCheckBox* m_closeUp = new QCheckBox(tr("Close-up"));
    PlotView* m_history;
    std::deque<std::pair<double, double>> m_plotted;
};

}  // namespace flumen
