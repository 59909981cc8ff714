#pragma once
#include "document/session.hpp"
#include "render/camera.hpp"
#include "render/theme.hpp"

namespace flumen {

/// The band along the top of the flow that shows which slab owns which part. Its cuts can be dragged.
class SplitBand {
public:
    static constexpr double height = 20;

    SplitBand(Session& session, const Camera& camera, const Theme& theme)
        : m_session(session), m_camera(camera), m_theme(theme) {}
    void layOut();

private:
    [[nodiscard]] double top() const;
    [[nodiscard]] double xOf(int plane) const { return m_camera.toPixel({plane, 0}).x(); }
    void drawSlab(const MemberReport& slab) const;
    void handleCut(const MemberReport& left, const MemberReport& right);

    Session& m_session;
    const Camera& m_camera;
    const Theme& m_theme;
    /// The slabs beside the cut that is held, as they were when it was taken. Either may vanish during the drag.
    std::optional<std::pair<MemberReport, MemberReport>> m_held;
};

}  // namespace flumen
