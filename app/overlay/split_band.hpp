#pragma once
#include "document/session.hpp"
#include "render/theme.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// The band along the top of the flow that shows which slab owns which part. Its cuts can be dragged.
class SplitBand {
public:
    static constexpr double height = 20;

    SplitBand(Session& session, const Viewpoint& viewpoint, const Theme& theme)
        : m_session(session), m_viewpoint(viewpoint), m_theme(theme) {}
    void layOut();
    [[nodiscard]] double top() const;

private:
    /// What the band lies above: a 2D grid, or else the whole stage.
    [[nodiscard]] QRectF beneath() const;
    [[nodiscard]] double xOf(int plane) const {
        return beneath().left() + beneath().width() * plane / m_viewpoint.grid().nx;
    }
    void drawSlab(const MemberReport& slab) const;
    void handleCut(const MemberReport& left, const MemberReport& right);

    Session& m_session;
    const Viewpoint& m_viewpoint;
    const Theme& m_theme;
    /// The slabs beside the cut that is held, as they were when it was taken. Either may vanish during the drag.
    std::optional<std::pair<MemberReport, MemberReport>> m_held;
};

}  // namespace flumen
