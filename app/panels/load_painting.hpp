#pragma once
#include <QWidget>

#include "render/theme.hpp"
#include "runner/timeline.hpp"

/// Pictures of how slabs spend their time. In both, a slab's own colour is compute, a pale shade of it the rest of a
/// simulated throttle, the contrasting colour transfer, and the empty part waiting.
namespace flumen {

class LoadBar : public QWidget {
public:
    LoadBar(int slab, const Theme& theme);
    void setLoad(const Load& load);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int m_slab;
    const Theme& m_theme;
    Load m_load;
};

/// One lane for each slab, with the present at the right.
class TimelineView : public QWidget {
public:
    explicit TimelineView(const Theme& theme);
    void setTimeline(const std::shared_ptr<const Timeline>& timeline);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    std::shared_ptr<const Timeline> m_timeline;
};

}  // namespace flumen
