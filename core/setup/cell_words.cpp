#include "setup/cell_words.hpp"

#include "lattice/velocity_set.hpp"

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

    /// Most of a grid is plain fluid, which a quick look at the lines around a cell can tell.
    void fillPlane(CellWord* words, const CellBox& plane, PlaneLayout layout) const {
        const CellBox inner = m_plan.grid.box().grown(-1, m_set.dimensions());
        for (int z = plane.z.first; z < plane.z.end; ++z) {
            const CellBox line = plane.with(2, {z, z + 1});
            const auto fill = [&](Range rows) {
                line.with(1, rows.within(line.y)).forEach([&](glm::ivec3 cell) {
                    words[layout.spotOf(cell.y - plane.y.first, z - plane.z.first)] = wordAt(cell);
                });
            };
            if (!inner.x.contains(line.x) || !inner.z.contains(z)) {
                fill(line.y);
                continue;
            }
            std::vector<Range> near{{0, 1}, {inner.y.end, inner.y.end + 1}};
            line.grown(1, m_set.dimensions()).with(1, {0, 1}).forEach([&](glm::ivec3 start) {
                for (const Range run : m_mask.solidRuns(start.x, start.z, line.y.grown(1)))
                    near.push_back(run.grown(1));
            });
            std::ranges::sort(near, {}, &Range::first);
            for (int done = 0; const Range rows : near) {
                fill({std::max(rows.first, done), rows.end});
                done = std::max(done, rows.end);
            }
        }
    }

private:
    [[nodiscard]] CellWord wordAt(glm::ivec3 cell) const {
        if (m_mask.isSolid(cell)) return kernel::wallBitsIn(m_set.dimensions());
        CellWord word = 0;
        for (int q = 0; q < m_set.size(); ++q) {
            if (arrivesFromStillWall(cell, m_set.velocity(q))) word |= kernel::wallBit(q);
        }
        for (const Side side : allSides) {
            const int axis = normalAxis(side);
            const SideRule rule = m_plan.sides[side].rule;
            const bool liesOnIt = cell[axis] == (isUpper(side) ? m_plan.grid.size()[axis] - 1 : 0);
            if (liesOnIt && rule != SideRule::stillWall && rule != SideRule::periodic) word |= kernel::sideBit(side);
        }
        return word;
    }

    /// The rule of the side beyond which `cell` lies along `axis`. Periodic sides do not count.
    [[nodiscard]] std::optional<SideRule> ruleCrossed(glm::ivec3 cell, int axis) const {
        if (m_plan.grid.box()[axis].contains(cell[axis]) || m_plan.isPeriodic(axis)) return std::nullopt;
        return m_plan.sides[sideOn(axis, cell[axis] > 0)].rule;
    }

    [[nodiscard]] bool isSolid(glm::ivec3 cell) const { return m_mask.isSolid(m_plan.grid.wrap(cell)); }

    [[nodiscard]] bool arrivesFromStillWall(glm::ivec3 cell, glm::ivec3 velocity) const {
        // A link moves along two axes at most.
        const int first = velocity.x != 0 ? 0 : 1;
        const int second = velocity.z != 0 ? 2 : 1 - first;
        const glm::ivec3 alongFirst = velocity * unitAlong(first);
        const glm::ivec3 alongSecond = velocity * unitAlong(second);
        const std::optional<SideRule> a = ruleCrossed(cell - velocity, first);
        const std::optional<SideRule> b = ruleCrossed(cell - velocity, second);
        // An inlet keeps all its links, so that it delivers exactly the flow that was asked for.
        if (a == SideRule::inlet || b == SideRule::inlet) return false;
        if (a == SideRule::stillWall || b == SideRule::stillWall) return true;
        if (a && b) {
            if (drains(*a) && drains(*b)) return isSolid(cell + alongFirst) || isSolid(cell + alongSecond);
            // A sliding wall would pump mass through its last link, unless an outlet lets it go.
            return (slides(*a) || slides(*b)) && !drains(*a) && !drains(*b);
        }
        if (a || b) return isSolid(cell - (a ? alongSecond : alongFirst));
        // Two solid cells that touch at an edge close the link between them, so diagonal walls do not leak.
        return isSolid(cell - velocity) || (isSolid(cell - alongFirst) && isSolid(cell - alongSecond));
    }

    const Plan& m_plan;
    const SolidMask& m_mask;
    const VelocitySet& m_set = VelocitySet::of(m_plan.grid);
};

}  // namespace

std::vector<CellWord> cellWords(const Plan& plan, const SolidMask& mask, const CellBox& box, PlaneLayout layout) {
    const LinkFinder finder(plan, mask);
    std::vector<CellWord> words(static_cast<std::size_t>(box.x.size()) * layout.pitch);
    const CellWord* clearPlane = nullptr;  // all planes with no body or side near are alike
    for (int plane = box.x.first; plane < box.x.end; ++plane) {
        const int x = wrapped(plane, plan.grid.nx);
        if (x != plane && !plan.isPeriodic(0)) continue;
        CellWord* ofPlane = &words[static_cast<std::size_t>(plane - box.x.first) * layout.pitch];
        const bool isClear = x > 0 && x < plan.grid.nx - 1 && !mask.anySolid(mask.box().with(0, {x - 1, x + 2}));
        if (isClear && clearPlane != nullptr) {
            std::copy_n(clearPlane, layout.pitch, ofPlane);
            continue;
        }
        finder.fillPlane(ofPlane, box.with(0, {x, x + 1}), layout);
        if (isClear) clearPlane = ofPlane;
    }
    return words;
}

}  // namespace flumen
