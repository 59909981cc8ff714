#include "overlay/split_band.hpp"

#include "document/wording.hpp"
#include "overlay/panel.hpp"

namespace flumen {

QRectF SplitBand::beneath() const {
    return m_viewpoint.is3d() ? m_viewpoint.orbit().stage() : m_viewpoint.camera().gridRect();
}

double SplitBand::top() const { return std::max(beneath().top() - height - 2, 12.5 * gap); }

void SplitBand::layOut() {
    const MemberReport* before = nullptr;
    for (const MemberReport& slab : m_session.snapshot().team.members) {
        if (slab.planes.empty()) continue;
        drawSlab(slab);
        if (before != nullptr) handleCut(*before, slab);
        before = &slab;
    }
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) m_held.reset();
    if (m_held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) && ImGui::GetIO().MouseDelta.x != 0) {
        const double plane = (ImGui::GetMousePos().x - xOf(0)) / (xOf(1) - xOf(0));
        const auto& [left, right] = *m_held;
        m_session.roster().moveCut(left, right, (plane - left.planes.first) / m_session.snapshot().scene->grid.nx);
    }
}

void SplitBand::drawSlab(const MemberReport& slab) const {
    const QRectF band = QRectF(QPointF(xOf(slab.planes.first), top()), QPointF(xOf(slab.planes.end), top() + height)) &
                        QRectF({}, m_viewpoint.viewport());
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(toImGui(band.topLeft()), toImGui(band.bottomRight()), toImGui(slabColour(slab.member.id)),
                       gap / 2.F);
    // The longest label that fits.
    const std::string share = fmt::format("{:.0f}%", 100 * slab.share);
    const std::string speed = fmt::format("{} · {} MLUPS", share, mlupsText(slab.speed.mlups));
    for (const std::string& label : {fmt::format("{} · {}", slab.name, speed), speed, share}) {
        const ImVec2 size = ImGui::CalcTextSize(label.c_str());
        if (size.x > band.width() - 3 * gap) continue;
        list.AddText(toImGui(band.center() - QPointF(size.x, size.y) / 2), IM_COL32_BLACK, label.c_str());
        break;
    }
}

void SplitBand::handleCut(const MemberReport& left, const MemberReport& right) {
    const double x = xOf(right.planes.first);
    if (x < 0 || x > m_viewpoint.viewport().width()) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [slab, shift] : {std::pair(&left, -1.0), std::pair(&right, 1.0)}) {
        const double bottom =
            m_viewpoint.is3d() ? top() + height : std::min(beneath().bottom(), m_viewpoint.viewport().height());
        list.AddLine(toImGui({x + shift, top() + height}), toImGui({x + shift, bottom}),
                     toImGui(slabColour(slab->member.id), 0.85), 2);
    }

    const QPointF centre(x, top() + height / 2);
    const QPointF half(gap, height / 2 + 3);
    const Grip area(fmt::format("cut {}", left.member.id).c_str(), centre, half, "Drag to move the cut");
    if (area.isTaken) m_held = {left, right};
    ImDrawList& grip = *ImGui::GetWindowDrawList();
    grip.AddRectFilled(toImGui(centre - half), toImGui(centre + half),
                       toImGui(area.isLit ? m_theme.accent : m_theme.text), gap / 2.F);
    for (const double shift : {-2.5, 1.5}) {
        grip.AddLine(toImGui(centre + QPointF(shift, -6)), toImGui(centre + QPointF(shift, 6)), toImGui(m_theme.panel));
    }
}

}  // namespace flumen
