#pragma once
#include <QCheckBox>

#include "document/session.hpp"
#include "shell/load_painting.hpp"

class QChart;
class QLineSeries;
class QValueAxis;

namespace flumen {

/// The contents of the Activity dock: the timeline of each slab's work, and the history of the total.
class ActivityPanel : public QWidget {
public:
    ActivityPanel(Session& session, const Theme& theme);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void followTheme();

    Session& m_session;
    const Theme& m_theme;
    TimelineView* m_timeline;
    QCheckBox* m_closeUp = new QCheckBox(tr("Close-up"));
    QChart* m_chart;
    QLineSeries* m_measured;
    QLineSeries* m_ideal;
    QValueAxis* m_speedAxis;
    std::shared_ptr<const Readings> m_plotted;
};

}  // namespace flumen
