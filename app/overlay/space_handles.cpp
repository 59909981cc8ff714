#include "overlay/space_handles.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "overlay/panel.hpp"

namespace flumen {

void SpaceHandles::layOut() {
    for (const Slice& slice : m_viewpoint.slices()) sliceGrip(slice);
    if (m_viewpoint.showsRake) rakeGrips();
    if (m_viewpoint.showsVortices) vortexSlider();
}

glm::dvec3 SpaceHandles::gripOf(const Slice& slice, const Grid& grid) {
    glm::dvec3 cells = grid.size();
    cells[slice.axes().x] /= 2;
    cells[slice.normal] = slice.position();
    return cells;
}

std::optional<QPointF> SpaceHandles::grip(const std::string& name, const std::string& label, glm::dvec3 cells,
                                          const char* hint) {
    const QPointF centre = m_viewpoint.toPixel(cells);
    const float radius = label.empty() ? 6 : 10;
    const Grip area(name.c_str(), centre, {radius + 3, radius + 3}, hint);
    if (area.isTaken) m_heldAt = cells;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(toImGui(centre), radius + 1.5F, toImGui(m_theme.panel));
    list.AddCircleFilled(toImGui(centre), radius, toImGui(area.isLit ? m_theme.accent : m_theme.text));
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    list.AddText(toImGui(centre - QPointF(size.x, size.y + 2) / 2), toImGui(m_theme.panel), label.c_str());
    if (!area.isHeld) return std::nullopt;
    const ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    return m_viewpoint.toPixel(m_heldAt) + QPointF(dragged.x, dragged.y);
}

void SpaceHandles::sliceGrip(const Slice& slice) {
    const std::string axis(axisNames[slice.normal]);
    const auto pixel = grip("slice " + axis, axis, gripOf(slice, m_viewpoint.grid()), "Drag to move the slice");
    if (!pixel) return;
    // To the point of its axis that is nearest the line of sight. Seen end on, it moves less than that.
    const SightLine line = m_viewpoint.lineThrough(*pixel);
    const glm::dvec3 miss = line.at(glm::dot(m_heldAt - line.origin, line.step)) - m_heldAt;
    const double across = std::max(1 - std::pow(line.step[slice.normal], 2), 0.04);
    m_viewpoint.moveSlice(slice.normal, m_heldAt[slice.normal] + miss[slice.normal] / across);
}

void SpaceHandles::rakeGrips() {
    auto& [from, to] = m_viewpoint.rake;
    const glm::dvec3 size = m_viewpoint.grid().size();
    const auto under = [&](QPointF pixel) { return m_viewpoint.levelWith(m_heldAt, m_viewpoint.facedAxis(), pixel); };
    ImGui::GetBackgroundDrawList()->AddLine(toImGui(m_viewpoint.toPixel(from)), toImGui(m_viewpoint.toPixel(to)),
                                            toImGui(m_theme.text), 2.5F);
    if (const auto pixel =
            grip("rake", "", (from + to) / 2.0, "Drag to move the rake that the streamlines start from")) {
        const glm::dvec3 shift =
            glm::clamp(under(*pixel) - (from + to) / 2.0, -glm::min(from, to), size - glm::max(from, to));
        from += shift;
        to += shift;
    }
    for (int i = 0; glm::dvec3 & end : m_viewpoint.rake) {
        if (const auto pixel = grip(fmt::format("rake end {}", i++), "", end, "Drag to move this end of the rake")) {
            end = glm::clamp(under(*pixel), glm::dvec3(0), size);
        }
    }
}

void SpaceHandles::vortexSlider() {
    const QSizeF size = m_viewpoint.viewport();
    const Panel panel("vortices", {size.width() - 2 * gap, size.height() - 10 * gap}, {1, 1});
    slider(fmt::format("Q {:.2g}", m_viewpoint.vortexLevel), m_viewpoint.vortexLevel,
           {.label = "Q", .lowest = 1e-3, .highest = 1e3}, 26 * gap);
    tip("The level of Q on the vortex surfaces, over (reference speed / reference length)². Higher shows only the "
        "strongest.");
}

}  // namespace flumen
