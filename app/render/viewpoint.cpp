#include "render/viewpoint.hpp"

#include <glm/geometric.hpp>

namespace flumen {

void Viewpoint::open(const Scene& scene) {
    const Scale scale{.cell = scene.cellSize};
    const Viewing& viewing = scene.viewing;
    field = viewing.field;
    layers = viewing.layers;
    inspectedCell.reset();
    m_grid = scene.grid;
    const Box frame = viewing.frame.value_or(Box{});
    const auto corner = [&](Point point) { return QPointF(scale.toLattice(point).x, scale.toLattice(point).y); };
    m_camera.setGrid(m_grid, {corner(frame.min), corner(frame.max)});
    m_orbit.setGrid(m_grid);
    for (const int axis : allAxes) {
        showsSlice[axis] = viewing.slices[axis].has_value();
        moveSlice(axis, scale.toLattice(viewing.slices[axis].value_or(Metres{scene.size().value[axis] / 2})));
    }
    rake = {scale.toLattice(viewing.rake[0]), scale.toLattice(viewing.rake[1])};
    showsVortices = viewing.showsVortices;
    vortexLevel = viewing.vortexLevel;
    cutsAway = viewing.cutsAway;
}

void Viewpoint::carryOver(const Scene& scene) {
    if (scene.grid == m_grid) return;
    const Viewpoint before = *this;
    open(scene);
    if (is3d() != before.is3d()) return;
    field = before.field;
    layers = before.layers;
}

void Viewpoint::setViewport(QSizeF size) {
    m_camera.setViewport(size);
    m_orbit.setViewport(size);
}

void Viewpoint::fit() {
    m_camera.fit();
    m_orbit.fit();
}

void Viewpoint::zoomAt(QPointF pixel, double factor) {
    if (!is3d()) return m_camera.zoomAt(pixel, factor);
    const glm::dvec3 held =
        m_orbit.lineThrough(pixel).at(glm::distance(m_orbit.eye(), glm::dvec3(m_grid.size()) / 2.0));
    m_orbit.zoom(factor);
    m_orbit.pan(pixel - m_orbit.toPixel(held));
}

void Viewpoint::drag(QPointF pixels, bool slides) {
    if (!is3d()) return m_camera.pan(pixels);
    slides ? m_orbit.pan(pixels) : m_orbit.turn(pixels);
}

void Viewpoint::moveSlice(int axis, double cells) {
    m_sliceIndices[axis] = static_cast<int>(std::clamp<double>(cells, 0, m_grid.size()[axis] - 1));
}

std::vector<Slice> Viewpoint::slices() const {
    std::vector<Slice> shown;
    for (const int axis : allAxes) {
        if (showsSlice[axis]) shown.push_back({axis, m_sliceIndices[axis]});
    }
    return shown;
}

double Viewpoint::pixelsPerCellAt(glm::dvec3 cells) const {
    return is3d() ? m_orbit.pixelsPerCellAt(cells) : m_camera.pixelsPerCell();
}

SightLine Viewpoint::lineThrough(QPointF pixel) const {
    return is3d() ? m_orbit.lineThrough(pixel) : SightLine{{m_camera.toCells(pixel), 2}, {0, 0, -1}};
}

std::optional<SliceSpot> Viewpoint::spotAt(QPointF pixel) const {
    if (!is3d()) return SliceSpot{{}, {m_camera.toCells(pixel), 0}};
    const SightLine line = lineThrough(pixel);
    std::optional<SliceSpot> nearest;
    double least = std::numeric_limits<double>::max();
    for (const Slice& slice : slices()) {
        const double t = line.reaching(slice.normal, slice.position());
        if (!(t > 0 && t < least) || glm::clamp(line.at(t), glm::dvec3(0), glm::dvec3(m_grid.size())) != line.at(t))
            continue;
        nearest = {slice, line.at(t)};
        least = t;
    }
    return nearest;
}

glm::dvec3 Viewpoint::levelWith(glm::dvec3 cells, int axis, QPointF pixel) const {
    const SightLine line = lineThrough(pixel);
    const double t = line.reaching(axis, cells[axis]);
    if (!is3d()) return line.at(t);
    const glm::dvec3 size = m_grid.size();
    return t > 0 && std::isfinite(t) ? glm::clamp(line.at(t), -size, 2.0 * size) : cells;
}

int Viewpoint::facedAxis() const {
    const glm::dvec3 facing = glm::abs(m_orbit.backwards());
    return is3d() ? std::ranges::max(allAxes, {}, [&](int axis) { return facing[axis]; }) : 2;
}

View Viewpoint::view(double pixelRatio) const {
    if (!is3d()) {
        return {.slices = {std::nullopt, std::nullopt, m_camera.sampling(pixelRatio)},
                .wantsDye = field == Field::dye,
                .wantsTracers = shows(Layer::tracers),
                .inspectedCell = showsLattice() ? inspectedCell : std::nullopt};
    }
    View wanted{.wantsVolume = showsRake, .vortexLevel = showsVortices ? std::optional(vortexLevel) : std::nullopt};
    const int stride = static_cast<int>(std::ceil(1 / (pixelsPerCellAt(glm::dvec3(m_grid.size()) / 2.0) * pixelRatio)));
    for (const Slice& slice : slices()) {
        // At least two samples each way, or the picture would not say which way it lies.
        const Grid flat = slice.gridIn(m_grid);
        wanted.slices[slice.normal] = {m_grid.box().with(slice.normal, {slice.index, slice.index + 1}),
                                       std::min({stride, flat.nx / 2, flat.ny / 2})};
    }
    return wanted;
}

}  // namespace flumen
