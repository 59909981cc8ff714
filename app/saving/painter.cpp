#include "saving/painter.hpp"
#include <QPainter>
#include "importing/model.hpp"

namespace flumen {
namespace {

constexpr int shades = 1024;

std::vector<QRgb> shadesOf(const ColourMap& map) {
    std::vector<QRgb> all;
    for (int shade = 0; shade <= shades; ++shade) {
        const double along = 1.0 * shade / shades * static_cast<double>(map.size() - 1);
        const auto stop = std::min(static_cast<std::size_t>(along), map.size() - 2);
        const auto mixed = [&](int (*partOf)(QRgb)) {
            return qRound(std::lerp(partOf(map[stop]), partOf(map[stop + 1]), along - static_cast<double>(stop)));
        };
        all.push_back(qRgb(mixed(qRed), mixed(qGreen), mixed(qBlue)));
    }
    return all;
}

/// Bodies on a grid finer than the pixels, so that their outlines are smooth.
QImage bodiesOn(const CellBox& pixels, const Solver& solver, double pixelsPerCell, int layer, QColor colour) {
    const bool hasSheets = std::ranges::any_of(solver.scene().bodies, [](const Body& body) {
        const auto* imported = std::get_if<Import>(&body.shape);
        return imported != nullptr && !imported->model->sheets.empty();
    });
    // A sheet is one such cell thick, and would hardly show.
    const int fineness = pixels.count() < 4'000'000 && !hasSheets ? 3 : 1;
    Scale scale = solver.plan().scale;
    scale.cell.value /= pixelsPerCell * fineness;
    const int z = scale.dimensions == 2 ? 0 : static_cast<int>((layer + 0.5) * pixelsPerCell * fineness);
    const SolidMask mask({{fineness * pixels.x.first, fineness * pixels.x.end},
                          {fineness * pixels.y.first, fineness * pixels.y.end},
                          {z, z + 1}},
                         solver.scene().bodies, scale);
    QImage picture(pixels.x.size(), pixels.y.size(), QImage::Format_ARGB32);
    pixels.forEach([&](glm::ivec3 pixel) {
        int covered = 0;
        Grid{fineness, fineness}
            .box()
            .shifted({fineness * pixel.x, fineness * pixel.y, z})
            .forEach([&](glm::ivec3 part) { covered += mask.isSolid(part) ? 1 : 0; });
        reinterpret_cast<QRgb*>(picture.scanLine(pixels.y.end - 1 - pixel.y))[pixel.x - pixels.x.first] =
            (colour.rgb() & RGB_MASK) | 255U * covered / fineness / fineness << 24;
    });
    return picture;
}

}  // namespace

FlowPainter::FlowPainter(const Solver& solver, QSize size) : m_size(size) {
    const Scene& scene = solver.scene();
    const Plan& plan = solver.plan();
    // Dye is carried only in the window, and vorticity shows much the same.
    m_legend = Legend::of(
        scene.viewing.field == Field::dye ? Field::vorticity : scene.viewing.field,
        {.scene = std::make_shared<const Scene>(scene), .scale = plan.scale, .fastestExpected = plan.fastestExpected()},
        darkTheme());
    const Box frame = scene.viewing.frame.value_or(Box{{}, scene.size()});
    const glm::dvec2 cells = plan.scale.toLattice(frame.max) - plan.scale.toLattice(frame.min);
    m_pixelsPerCell =
        std::min(size.width() / cells.x, (size.height() > 0 ? size.height() : mostPixelsPerSide) / cells.y);
    const glm::ivec2 first = glm::round(plan.scale.toLattice(frame.min) * m_pixelsPerCell);
    const glm::ivec2 pixels = glm::max(glm::round(cells * m_pixelsPerCell), 1.0);
    m_pixels = Grid{pixels.x, pixels.y}.box().shifted({first, 0});
    if (size.height() == 0) m_size.setHeight(pixels.y);

    const int layer = std::min(
        static_cast<int>(plan.scale.toLattice(scene.viewing.slices[2].value_or(Metres{scene.size().value.z / 2}))),
        plan.grid.nz - 1);
    m_samples = {plan.grid.box().with(2, {layer, layer + 1}), std::max(static_cast<int>(1 / m_pixelsPerCell), 1)};
    m_bodies = bodiesOn(m_pixels, solver, m_pixelsPerCell, layer, m_legend.solid);
}

/// As shaders/scalar.frag has them.
std::vector<float> FlowPainter::partsOfLegend(const FlowField& samples, double gauge) const {
    const auto isFluid = [&](glm::ivec3 at) { return samples.box().contains(at) && samples.at(at).isFluid(); };
    const auto slopeAt = [&](glm::ivec3 at, glm::ivec3 way) {
        const int ahead = isFluid(at + way) ? 1 : 0;
        const int behind = isFluid(at - way) ? 1 : 0;
        return (samples.at(at + ahead * way).u - samples.at(at - behind * way).u) /
               static_cast<float>(std::max(ahead + behind, 1) * m_samples.stride);
    };
    std::vector<float> parts;
    samples.box().forEach([&](const glm::ivec3 sample) {
        glm::ivec3 at = sample;
        for (const glm::ivec3 step : allFaceSteps)
            at = m_legend.isSigned() && !isFluid(at) && isFluid(sample + step) ? sample + step : at;
        const double value = m_legend.field == Field::speed       ? glm::length(samples.at(at).u)
                             : m_legend.field == Field::vorticity ? slopeAt(at, {1, 0, 0}).y - slopeAt(at, {0, 1, 0}).x
                                                                  : samples.at(at).excess - gauge;
        const double part = value / m_legend.topOnLattice;
        parts.push_back(static_cast<float>(m_legend.isSigned() ? (1 + part) / 2 : part));
    });
    return parts;
}

QImage FlowPainter::paint(Solver& solver, double gauge) const {
    const glm::ivec2 count = m_samples.size();
    const std::vector<float> parts =
        partsOfLegend({Grid{count.x, count.y}.box(), solver.readSamples(m_samples)}, gauge);
    const std::vector<QRgb> colours = shadesOf(m_legend.colours);
    const auto sampleAt = [&](int pixel, int axis) {
        return static_cast<float>(
            std::clamp(((pixel + 0.5) / m_pixelsPerCell - 0.5) / m_samples.stride, 0.0, count[axis] - 1.0));
    };
    std::vector<float> columns;
    for (int x = m_pixels.x.first; x < m_pixels.x.end; ++x) columns.push_back(sampleAt(x, 0));

    QImage picture(m_size, QImage::Format_RGB32);
    if (picture.isNull()) throw std::bad_alloc();
    picture.fill(darkTheme().backdrop);
    const QPoint corner((m_size.width() - m_pixels.x.size()) / 2, (m_size.height() - m_pixels.y.size()) / 2);
    std::vector<float> row(count.x + 1);
    for (int line = 0; line < m_pixels.y.size(); ++line) {
        const float y = sampleAt(m_pixels.y.end - 1 - line, 1);
        const auto below = static_cast<int>(y);
        for (std::size_t x = 0; x + 1 < row.size(); ++x)
            row[x] = glm::mix(parts[x * count.y + below], parts[x * count.y + std::min(below + 1, count.y - 1)],
                              y - static_cast<float>(below));
        for (auto* pixel = reinterpret_cast<QRgb*>(picture.scanLine(corner.y() + line)) + corner.x();
             const float x : columns) {
            const auto left = static_cast<int>(x);
            *pixel++ = colours[static_cast<int>(
                shades * std::clamp(glm::mix(row[left], row[left + 1], x - static_cast<float>(left)), 0.F, 1.F))];
        }
    }
    QPainter(&picture).drawImage(corner, m_bodies);
    return picture;
}

}  // namespace flumen
