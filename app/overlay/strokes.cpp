#include "overlay/strokes.hpp"

#include <QLineF>

namespace flumen {
namespace {

constexpr ImU32 edge = IM_COL32(0, 0, 0, 150);

}  // namespace

void polyline(const QPolygonF& points, const QColor& colour, bool isClosed, double width) {
    std::vector<ImVec2> corners(points.size());
    std::ranges::transform(points, corners.begin(), [](QPointF point) { return toImGui(point); });
    for (const auto& [paint, thickness] : {std::pair(edge, width + 2), std::pair(toImGui(colour), width)}) {
        ImGui::GetBackgroundDrawList()->AddPolyline(corners.data(), static_cast<int>(corners.size()), paint,
                                                    isClosed ? ImDrawFlags_Closed : 0, static_cast<float>(thickness));
    }
}

void ring(QPointF centre, double radius, const QColor& colour) {
    ImGui::GetBackgroundDrawList()->AddCircle(toImGui(centre), static_cast<float>(radius), edge, 0, 3.5F);
    ImGui::GetBackgroundDrawList()->AddCircle(toImGui(centre), static_cast<float>(radius), toImGui(colour), 0, 1.5F);
}

void arrow(QPointF from, QPointF to, const QColor& colour, double width) {
    const double length = QLineF(from, to).length();
    if (length < 2) return;
    const QPointF back = (from - to) / length * std::min(4 * width, length);
    const QPointF aside = 0.45 * QPointF(back.y(), -back.x());
    polyline({from, to + back}, colour, false, width);
    polyline({to, to + back + aside, to + back - aside}, colour, true, 1);
    ImGui::GetBackgroundDrawList()->AddTriangleFilled(toImGui(to), toImGui(to + back + aside),
                                                      toImGui(to + back - aside), toImGui(colour));
}

}  // namespace flumen
