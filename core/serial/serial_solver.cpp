#include "serial/serial_solver.hpp"

#include <cmath>

#include "serial/serial_collision.hpp"
#include "setup/geometry.hpp"
#include "setup/side_history.hpp"
#include "setup/starting_flow.hpp"

namespace flumen {
namespace {

using serial::Moments;

double inwards(Side side, glm::dvec3 vector) { return vector[normalAxis(side)] * (isUpper(side) ? -1 : 1); }

template <class Set>
class SolverOn final : public SerialSolver {
public:
    explicit SolverOn(const Scene& scene) : m_plan(makePlan(scene)), m_geometry(m_plan, scene.bodies) {
        const FlowField start = initialFlow(scene, m_plan, m_mask, m_all);
        m_all.forEach([&](glm::ivec3 cell) {
            const CellFlow& flow = start.at(cell);
            m_now.push_back(L::equilibrium(1.0 + flow.excess, glm::dvec3(flow.u) + m_plan.force / 2.0));
            m_plain.push_back(std::ranges::all_of(
                c, [&](glm::ivec3 step) { return m_all.contains(cell + step) && !m_mask.isSolid(cell + step); }));
        });
        m_next = m_now;
    }

    void advance(int steps) override {
        for (const kernel::StepValues& values : m_history.rows(m_step, steps)) {
            m_values = values;
            m_all.forEach([&](glm::ivec3 cell) {
                if (m_mask.isSolid(cell)) return;
                Populations& f = m_next[m_all.indexOf(cell)];
                if (m_plain[m_all.indexOf(cell)]) {
                    for (int i = 0; i < L::directions; ++i) f[i] = m_now[m_all.indexOf(cell - c[i])][i];
                } else {
                    f = gatherAtBoundary(cell);
                }
                m_collider.collide(f);
            });
            std::swap(m_now, m_next);
        }
        m_step += steps;
    }

    [[nodiscard]] FlowField flow() const override {
        FlowField field(m_all);
        m_all.forEach([&](glm::ivec3 cell) {
            const Moments sum = L::momentsOf(at(cell));
            if (!m_mask.isSolid(cell))
                field.at(cell) = CellFlow::fluid(sum.momentum - m_plan.force / 2.0, sum.density - 1);
        });
        return field;
    }

    [[nodiscard]] glm::dvec3 force() const override {
        glm::dvec3 total{};
        for (int x = 0; x < m_plan.grid.nx; ++x) {
            for (const WallLink& link : m_geometry.linksOf(x)) {
                if (link.body < 0) continue;
                const int back = directionOf(link);
                const double in = at(link.cell(x))[L::indexOf(-c[back])] - L::weightOf(back);
                const double out = gatherAtBoundary(link.cell(x))[back] - L::weightOf(back);
                total += in * (-glm::dvec3(c[back]) - glm::dvec3(link.velocity)) -
                         out * (glm::dvec3(c[back]) - glm::dvec3(link.velocity));
            }
        }
        return total;
    }

private:
    using L = serial::Lattice<Set>;
    using Populations = typename L::Populations;
    static constexpr auto& c = Set::c;

    struct Arrival {
        double value = 0;
        std::optional<Side> owner;  ///< the side whose rule it follows
    };

    static int mirrored(Side side, glm::ivec3 velocity) {
        velocity[normalAxis(side)] *= -1;
        return L::indexOf(velocity);
    }

    static double soundShare(const Populations& f, int outgoing) {
        const double departure = f[outgoing] - L::weightOf(outgoing);
        return departure * (0.83 * departure / (6 * L::weightOf(outgoing)) - 0.268);
    }

    static double weightOf(const std::vector<int>& directions) {
        double sum = 0;
        for (const int i : directions) sum += L::weightOf(i);
        return sum;
    }

    [[nodiscard]] int directionOf(const WallLink& link) const {
        return L::indexOf(VelocitySet::of(m_plan.grid).velocity(link.q));
    }
    [[nodiscard]] bool isSolid(glm::ivec3 cell) const { return m_mask.isSolid(m_plan.grid.wrap(cell)); }
    [[nodiscard]] const Populations& at(glm::ivec3 cell) const { return m_now[m_all.indexOf(m_plan.grid.wrap(cell))]; }

    /// Whether solid lies one step from `cell` along all of the axes that `step` moves along, or along any of them.
    [[nodiscard]] bool isFlanked(glm::ivec3 cell, glm::ivec3 step, bool onAll) const {
        for (const int axis : allAxes) {
            if (step[axis] != 0 && isSolid(cell + step * unitAlong(axis)) != onAll) return !onAll;
        }
        return onAll && step != glm::ivec3(0);
    }

    [[nodiscard]] Arrival arrival(glm::ivec3 cell, int direction) const {
        glm::ivec3 source = cell - c[direction];
        const Arrival bounced{at(cell)[L::indexOf(-c[direction])], std::nullopt};

        // Walk back over each side that the link crosses, to the cell and direction that a ghost cell there would copy.
        glm::ivec3 velocity = c[direction];
        std::vector<Side> crossed;
        for (const Side side : allSides) {
            const int axis = normalAxis(side);
            if (m_plan.isPeriodic(axis) || source[axis] != (isUpper(side) ? m_all[axis].end : -1)) continue;
            crossed.push_back(side);
            source[axis] = cell[axis];
            if (m_plan.sides[side].rule == SideRule::slip) velocity[axis] *= -1;
        }
        const auto crossing = [&](auto matches) -> std::optional<Side> {
            const auto found =
                std::ranges::find_if(crossed, [&](Side side) { return matches(m_plan.sides[side].rule); });
            return found == crossed.end() ? std::nullopt : std::optional(*found);
        };
        const auto is = [](SideRule wanted) { return [wanted](SideRule rule) { return rule == wanted; }; };
        const auto offSide = [&](Side side) { return Arrival{bounced.value, side}; };

        if (const auto inlet = crossing(is(SideRule::inlet))) return offSide(*inlet);
        if (crossing(is(SideRule::stillWall)) || isSolid(source)) return bounced;
        const auto outlet = crossing(drains);
        if (const auto wall = crossing(slides)) return crossed.size() == 1 || outlet ? offSide(*wall) : bounced;

        const bool squeezed = crossed.empty() && isFlanked(cell, -c[direction], true);
        const bool twoOutlets = crossed.size() == 2 && !crossing(is(SideRule::slip));
        if (squeezed || (twoOutlets && isFlanked(cell, c[direction], false))) return bounced;
        const bool letsSoundOut = outlet && m_plan.sides[*outlet].rule == SideRule::outlet;
        const double sound = letsSoundOut ? soundShare(at(source), mirrored(*outlet, velocity)) : 0;
        return {at(source)[L::indexOf(velocity)] + sound, outlet};
    }

    [[nodiscard]] Populations gatherAtBoundary(glm::ivec3 cell) const {
        Populations f{};
        PerSide<std::vector<int>> owned;
        for (int i = 0; i < L::directions; ++i) {
            const Arrival arrived = arrival(cell, i);
            f[i] = arrived.value;
            if (arrived.owner) owned[*arrived.owner].push_back(i);
        }
        interpolateWalls(cell, f);
        for (const Side side : allSides) {
            if (!owned[side].empty() && !drains(m_plan.sides[side].rule)) applySliding(side, cell, owned[side], f);
        }
        for (const Side side : {frontSide, backSide, topSide, bottomSide, rightSide, leftSide}) {
            if (m_plan.sides[side].rule != SideRule::outlet) continue;
            for (const int i : owned[side]) f[i] -= soundShare(f, mirrored(side, c[i]));
        }
        for (const Side side : allSides) {
            if (m_plan.sides[side].rule == SideRule::outlet) applyOutlet(side, owned[side], f);
            if (m_plan.sides[side].rule == SideRule::pressure) applyPressure(side, cell, owned[side], f);
        }
        return f;
    }

    void interpolateWalls(glm::ivec3 cell, Populations& f) const {
        const std::span<const WallLink> links = m_geometry.linksOf(cell.x);
        for (auto link = std::ranges::lower_bound(links, std::pair(cell.z, cell.y), {}, &WallLink::place);
             link != links.end() && link->cell(cell.x) == cell; ++link) {
            const int i = directionOf(*link);
            const auto [ofArrived, ofLeft, push] = link->interpolation(VelocitySet::of(m_plan.grid));
            f[i] += ofArrived * (f[L::indexOf(-c[i])] - f[i]) + ofLeft * (at(cell)[i] - f[i]) + push;
        }
    }

    void applySliding(Side side, glm::ivec3 cell, const std::vector<int>& owned, Populations& f) const {
        const SidePlan& planned = m_plan.sides[side];
        const glm::dvec3 u = planned.profile.at(centreOf(cell));
        double scale = m_values.scales[side];
        if (const double inflow = inwards(side, u); planned.rule == SideRule::inlet && inflow != 0) {
            const double excess = L::momentsOf(f).density - 1 + scale * inflow;
            const double over = std::copysign(std::max(std::abs(excess) - m_values.inletAllowance, 0.0), excess);
            scale -= over / (inflow + std::copysign(m_plan.inletSpeed, inflow));
        }
        for (const int i : owned) {
            f[i] +=
                6 * L::weightOf(i) * scale * L::project(i, planned.profile.at(centreOf(cell) - 0.5 * glm::dvec3(c[i])));
        }
        if (planned.rule != SideRule::equilibriumWall) return;
        const Populations massless = L::equilibrium(0, scale * u);
        double mass = 0;
        for (const int i : owned) mass += f[i] - massless[i];
        for (const int i : owned) f[i] = massless[i] + L::weightOf(i) * mass / weightOf(owned);
    }

    void applyOutlet(Side side, const std::vector<int>& owned, Populations& f) const {
        if (owned.empty()) return;
        const Moments sum = L::momentsOf(f);
        const double outflow = -inwards(side, sum.momentum);
        double stretching = 0;
        for (int axis = 0; axis < Set::dimensions; ++axis)
            stretching += axis == normalAxis(side) ? 0 : m_collider.stretching(f, axis);
        for (const int i : owned) {
            const double change = outflow < 0
                                      ? -L::project(i, sum.momentum) - 0.577 * (sum.density - 1)
                                      : std::clamp(0.82 - 2.5 * outflow, 0.0, m_plan.outletConvergence()) * stretching;
            f[i] += L::weightOf(i) * (3 * change - m_plan.outletPull * (sum.density - 1));
        }
    }

    void applyPressure(Side side, glm::ivec3 cell, const std::vector<int>& owned, Populations& f) const {
        const Moments sum = L::momentsOf(f);
        double wanted = 1 + m_values.scales[side] * m_plan.sides[side].profile.at(centreOf(cell)).x;
        if (inwards(side, sum.momentum) > 0 && m_collider.isUnresolved(f))
            wanted -= 1.5 * glm::dot(sum.momentum, sum.momentum);
        glm::dvec3 slide = inwards(side, sum.momentum) > 0 ? sum.momentum : glm::dvec3(0);
        slide[normalAxis(side)] = 0;
        for (const int i : owned)
            f[i] += L::weightOf(i) * ((wanted - sum.density) / (0.5 + weightOf(owned)) - 3 * L::project(i, slide));
    }

    Plan m_plan;
    Geometry m_geometry;
    CellBox m_all = m_plan.grid.box();
    const SolidMask& m_mask = m_geometry.mask();
    SideHistory m_history{m_plan};
    serial::Collider<Set> m_collider{m_plan};
    std::int64_t m_step = 0;
    kernel::StepValues m_values{};
    std::vector<bool> m_plain;  ///< fluid whose neighbours are all fluid and inside the box
    std::vector<Populations> m_now;
    std::vector<Populations> m_next;
};

}  // namespace

std::unique_ptr<SerialSolver> SerialSolver::of(const Scene& scene) {
    if (scene.grid.dimensions() == 2) return std::make_unique<SolverOn<serial::D2Q9>>(scene);
    return std::make_unique<SolverOn<serial::D3Q19>>(scene);
}

}  // namespace flumen
