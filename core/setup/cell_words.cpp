#include "setup/cell_words.hpp"

#include "kernels/contract.h"

namespace flumen {
namespace {

static_assert(static_cast<int>(SideRule::stillWall) == kernel::STILL_WALL &&
              static_cast<int>(SideRule::periodic) == kernel::PERIODIC &&
              static_cast<int>(SideRule::movingWall) == kernel::MOVING_WALL &&
              static_cast<int>(SideRule::equilibriumWall) == kernel::EQUILIBRIUM_WALL &&
              static_cast<int>(SideRule::inlet) == kernel::INLET && static_cast<int>(SideRule::slip) == kernel::SLIP &&
              static_cast<int>(SideRule::outlet) == kernel::OUTLET &&
              static_cast<int>(SideRule::pressure) == kernel::PRESSURE);

class LinkFinder {
public:
    LinkFinder(const Plan& plan, const SolidMask& mask) : m_plan(plan), m_mask(mask) {}

    [[nodiscard]] CellWord wordAt(int x, int y) const {
        if (m_mask.isSolid(x, y)) return kernel::WALL_BITS;
        int word = 0;
        for (int q = 0; q < kernel::Q; ++q) {
            if (arrivesFromStillWall(x, y, kernel::cx(q), kernel::cy(q))) word |= kernel::wallBit(q);
        }
        for (const auto side : {sideAt(0, x - 1), sideAt(0, x + 1), sideAt(1, y - 1), sideAt(1, y + 1)}) {
            if (side && m_plan.sides[*side].rule != SideRule::stillWall) word |= kernel::sideBit(*side);
        }
        return static_cast<CellWord>(word);
    }

private:
    /// The side beyond which this index lies. Periodic sides do not count.
    [[nodiscard]] std::optional<Side> sideAt(int axis, int index) const {
        if (m_plan.isPeriodic(axis)) return std::nullopt;
        if (index < 0) return axis == 0 ? leftSide : bottomSide;
        if (index >= (axis == 0 ? m_plan.grid.nx : m_plan.grid.ny)) return axis == 0 ? rightSide : topSide;
        return std::nullopt;
    }

    [[nodiscard]] bool isSolid(int x, int y) const {
        return m_mask.isSolid(wrapped(x, m_plan.grid.nx), wrapped(y, m_plan.grid.ny));
    }

    [[nodiscard]] bool arrivesFromStillWall(int x, int y, int cx, int cy) const {
        const std::optional<Side> xSide = sideAt(0, x - cx);
        const std::optional<Side> ySide = sideAt(1, y - cy);
        if (xSide && ySide) {
            const SideRule a = m_plan.sides[*xSide].rule;
            const SideRule b = m_plan.sides[*ySide].rule;
            // An inlet keeps all its links, so that it delivers exactly the flow that was asked for.
            if (a == SideRule::inlet || b == SideRule::inlet) return false;
            if (drains(a) && drains(b)) return isSolid(x + cx, y) || isSolid(x, y + cy);
            if (a == SideRule::stillWall || b == SideRule::stillWall) return true;
            // A sliding wall would pump mass through its last link, unless an outlet lets it go.
            return (slides(a) || slides(b)) && !drains(a) && !drains(b);
        }
        if (const std::optional<Side> side = xSide ? xSide : ySide) {
            const SideRule rule = m_plan.sides[*side].rule;
            if (rule == SideRule::inlet) return false;
            return rule == SideRule::stillWall || (xSide ? isSolid(x, y - cy) : isSolid(x - cx, y));
        }
        // Two solid cells that touch at a corner close the link between them, so diagonal lines do not leak.
        return isSolid(x - cx, y - cy) || (isSolid(x - cx, y) && isSolid(x, y - cy));
    }

    const Plan& m_plan;
    const SolidMask& m_mask;
};

}  // namespace

std::vector<CellWord> cellWords(const Plan& plan, const SolidMask& mask, const CellRect& rect, int pitch) {
    const LinkFinder finder(plan, mask);
    const CellRect inner = plan.grid.rect().grown(-1);
    std::vector<CellWord> words(static_cast<std::size_t>(rect.x.size()) * pitch);
    for (int plane = rect.x.first; plane < rect.x.end; ++plane) {
        const int x = wrapped(plane, plan.grid.nx);
        if (x != plane && !plan.isPeriodic(0)) continue;
        CellWord* column = &words[static_cast<std::size_t>(plane - rect.x.first) * pitch];
        // Most of a grid is plain fluid, which a quick look at a run of rows can tell.
        constexpr int runLength = 64;
        for (int first = rect.y.first; first < rect.y.end; first += runLength) {
            const Range run = Range{first, first + runLength}.within(rect.y);
            const Range around = run.grown(1).within(mask.rect().y);
            const bool clear = inner.x.contains(x) && !mask.anySolid(x - 1, around) && !mask.anySolid(x, around) &&
                               !mask.anySolid(x + 1, around);
            if (clear && inner.y.contains(run)) continue;
            for (int y = run.first; y < run.end; ++y) {
                if (!clear || !inner.y.contains(y)) column[y - rect.y.first] = finder.wordAt(x, y);
            }
        }
    }
    return words;
}

}  // namespace flumen
