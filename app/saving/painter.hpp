#pragma once
#include <QImage>
#include "render/legend.hpp"

namespace flumen {

constexpr int mostPixelsPerSide = 16384;

/// Paints a scene's field and bodies with no GL, for a run with no display. In 3D it shows the slice across z.
class FlowPainter {
public:
    /// With a height of 0, the picture has the shape of the flow. Otherwise the flow is fitted into it.
    FlowPainter(const Solver& solver, QSize size);

    [[nodiscard]] QSize size() const { return m_size; }
    [[nodiscard]] QImage paint(Solver& solver, double gauge) const;

private:
    [[nodiscard]] std::vector<float> partsOfLegend(const FlowField& samples, double gauge) const;

    Legend m_legend;
    double m_pixelsPerCell = 1;
    QSize m_size;
    CellBox m_pixels;  ///< that show the flow, counted from the corner of the grid
    Sampling m_samples;
    QImage m_bodies;
};

}  // namespace flumen
