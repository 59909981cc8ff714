#pragma once
#include <QString>

#include "document/session.hpp"
#include "overlay/space_handles.hpp"
#include "overlay/split_band.hpp"

namespace flumen {

/// The readouts and controls that lie over the flow.
class Hud {
public:
    Hud(Session& session, Viewpoint& viewpoint, const Theme& theme);

    void layOut();
    /// Shows a message until the user dismisses it or another replaces it.
    void showNotice(const QString& text) { m_notice = text.toStdString(); }
    void followScene() { m_notice.clear(); }

    /// The outline of the brush, in pixels, where it is over the flow.
    std::optional<double> brushRadius;

private:
    void speedPanel() const;
    void badges() const;
    void legend() const;
    void reynoldsSlider();
    void probes() const;
    void gaps() const;
    void message();

    Session& m_session;
    const Viewpoint& m_viewpoint;
    const Theme& m_theme;
    SplitBand m_band;
    SpaceHandles m_handles;
    std::string m_notice;
};

}  // namespace flumen
