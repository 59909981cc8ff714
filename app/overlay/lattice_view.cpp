#include "overlay/lattice_view.hpp"

#include <glm/geometric.hpp>

#include "output/vector_text.hpp"
#include "overlay/panel.hpp"
#include "overlay/strokes.hpp"
#include "render/legend.hpp"

namespace flumen {
namespace {

void drawCells(const Camera& camera, const Grid& grid, const QColor& ink) {
    const glm::dvec2 size(grid.nx, grid.ny);
    const glm::ivec2 low = glm::clamp(camera.toCells({0, camera.viewport().height()}), glm::dvec2(0), size);
    const glm::ivec2 high = glm::clamp(camera.toCells({camera.viewport().width(), 0}) + 1.0, glm::dvec2(0), size);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto line = [&](glm::dvec2 from, glm::dvec2 to, double opacity) {
        list.AddLine(toImGui(camera.toPixel(from)), toImGui(camera.toPixel(to)), toImGui(ink, opacity));
    };
    const double strength = std::min((camera.pixelsPerCell() - 10) / 50, 0.35);
    for (int x = low.x; x <= high.x; ++x) line({x, low.y}, {x, high.y}, strength);
    for (int y = low.y; y <= high.y; ++y) line({low.x, y}, {high.x, y}, strength);
    if (camera.pixelsPerCell() < 48) return;
    CellBox{{low.x, high.x}, {low.y, high.y}}.forEach([&](glm::ivec3 cell) {
        for (const glm::dvec2 link : {glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(1, 1), glm::dvec2(1, -1)})
            line(glm::dvec2(centreOf(cell)) - 0.2 * link, glm::dvec2(centreOf(cell)) + 0.2 * link, 0.4);
    });
}

/// Three rows of three, as they point.
void tabulate(const CellReading& reading, const VelocitySet& set, const Theme& theme) {
    double density = 0;
    glm::dvec3 velocity{};
    const float start = ImGui::GetCursorPosX();
    Grid{3, 3}.box().forEach([&](glm::ivec3 place) {
        for (int q = 0; q < set.size(); ++q) {
            if (set.velocity(q) != glm::ivec3(place.y - 1, 1 - place.x, 0)) continue;
            if (place.y > 0) ImGui::SameLine(start + 9.F * gap * static_cast<float>(place.y));
            text(fmt::format("{:.5f}", reading.populations[q]),
                 reading.populations[q] >= set.weight(q) ? theme.warning : theme.accent);
            density += reading.populations[q];
            velocity += reading.populations[q] * glm::dvec3(set.velocity(q));
        }
    });
    text(fmt::format("ρ = Σ f = {:.5f}", density), theme.text);
    text("u = Σ f c = " + vectorText(velocity, 2, 3), theme.text);
    text("Amber is more than at rest.", theme.faintText);
}

}  // namespace

void layOutLattice(const Snapshot& snapshot, const Viewpoint& viewpoint, const Theme& theme) {
    const Camera& camera = viewpoint.camera();
    drawCells(camera, viewpoint.grid(), Legend::of(viewpoint.field, snapshot, theme).ink);
    const std::optional<CellReading>& reading = snapshot.readings->cell;
    const Panel panel("cell", {inset, 17 * gap}, {0, 0}, Panel::letsClicksThrough);
    if (!reading || reading->cell != viewpoint.inspectedCell)
        return text("Click a cell with the probe (H) to see inside it", theme.text);

    const glm::dvec2 corner(reading->cell);
    polyline({camera.toPixel(corner), camera.toPixel(corner + glm::dvec2(1, 0)), camera.toPixel(corner + 1.0),
              camera.toPixel(corner + glm::dvec2(0, 1))},
             Qt::white, true, 2);
    text(fmt::format("Cell ({}, {}){}", reading->cell.x, reading->cell.y,
                     reading->populations.empty() ? " is solid" : ": populations f"),
         theme.text);
    if (reading->populations.empty()) return;
    const VelocitySet& set = VelocitySet::of(viewpoint.grid());
    tabulate(*reading, set, theme);
    for (int q = 0; q < set.size(); ++q) {
        // As long as its link at rest. Its change from that is shown threefold.
        const double length = std::max(1 + 3 * (reading->populations[q] / set.weight(q) - 1), 0.1);
        arrow(camera.toPixel(corner + 0.5), camera.toPixel(corner + 0.5 + length * glm::dvec2(set.velocity(q))),
              length >= 1 ? theme.warning : theme.accent, 2.5);
    }
}

}  // namespace flumen
