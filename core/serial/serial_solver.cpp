#include "serial/serial_solver.hpp"

#include <cmath>

#include "setup/starting_flow.hpp"

namespace flumen {
namespace {

using namespace serial;

int indexOf(glm::ivec2 velocity) { return static_cast<int>(std::ranges::find(c, velocity) - c.begin()); }

double inwards(Side side, glm::dvec2 vector) { return vector[normalAxis(side)] * (isUpper(side) ? -1 : 1); }

std::size_t halfCellAlong(Side side, glm::dvec2 point) {
    return static_cast<std::size_t>(2 * point[1 - normalAxis(side)]);
}

int mirrored(Side side, glm::ivec2 velocity) {
    velocity[normalAxis(side)] *= -1;
    return indexOf(velocity);
}

double soundShare(const Populations& f, int outgoing) {
    const double departure = f[outgoing] - w[outgoing];
    return departure * (0.83 * departure / (6 * w[outgoing]) - 0.268);
}

template <class Visit>
void forEachLink(const Geometry& geometry, glm::ivec2 cell, Visit visit) {
    const std::span<const WallLink> links = geometry.linksOf(cell.x);
    for (auto link = std::ranges::lower_bound(links, cell.y, {}, &WallLink::y);
         link != links.end() && link->y == cell.y; ++link) {
        visit(*link, indexOf({kernel::cx(link->q), kernel::cy(link->q)}));
    }
}

}  // namespace

SerialSolver::SerialSolver(const Scene& scene, Plan plan)
    : m_plan(std::move(plan)), m_geometry(m_plan, scene.bodies), m_history(m_plan), m_collider(m_plan) {
    const CellRect all = m_plan.grid.rect();
    const FlowField start = initialFlow(scene, m_plan, m_mask, all);
    for (int x = 0; x < m_plan.grid.nx; ++x) {
        for (int y = 0; y < m_plan.grid.ny; ++y) {
            const CellFlow& flow = start.at(x, y);
            Populations& f = m_now.emplace_back();
            for (int i = 0; i < directions; ++i) {
                f[i] = equilibrium(i, 1.0 + flow.excess, glm::dvec2(flow.ux, flow.uy) + m_plan.force / 2.0);
            }
            m_plain.push_back(std::ranges::all_of(c, [&](glm::ivec2 step) {
                return all.contains(x + step.x, y + step.y) && !m_mask.isSolid(x + step.x, y + step.y);
            }));
        }
    }
    m_next = m_now;
}

bool SerialSolver::isSolid(glm::ivec2 cell) const {
    return m_mask.isSolid(wrapped(cell.x, m_plan.grid.nx), wrapped(cell.y, m_plan.grid.ny));
}

const SerialSolver::Populations& SerialSolver::at(glm::ivec2 cell) const {
    return m_now[m_mask.rect().indexOf(wrapped(cell.x, m_plan.grid.nx), wrapped(cell.y, m_plan.grid.ny))];
}

SerialSolver::Arrival SerialSolver::arrival(glm::ivec2 cell, int direction) const {
    const glm::ivec2 size{m_plan.grid.nx, m_plan.grid.ny};
    glm::ivec2 source = cell - c[direction];
    const Arrival bounced{at(cell)[indexOf(-c[direction])], std::nullopt};

    // Walk back over each side that the link crosses, to the cell and direction that a ghost cell there would copy.
    glm::ivec2 velocity = c[direction];
    std::vector<Side> crossed;
    for (const Side side : allSides) {
        const int axis = normalAxis(side);
        if (m_plan.isPeriodic(axis) || source[axis] != (isUpper(side) ? size[axis] : -1)) continue;
        crossed.push_back(side);
        source[axis] = cell[axis];
        if (m_plan.sides[side].rule == SideRule::slip) velocity[axis] *= -1;
    }
    const auto crossing = [&](auto matches) -> std::optional<Side> {
        const auto found = std::ranges::find_if(crossed, [&](Side side) { return matches(m_plan.sides[side].rule); });
        return found == crossed.end() ? std::nullopt : std::optional(*found);
    };
    const auto is = [](SideRule wanted) { return [wanted](SideRule rule) { return rule == wanted; }; };
    const auto offSide = [&](Side side) { return Arrival{bounced.value, side}; };

    if (const auto inlet = crossing(is(SideRule::inlet))) return offSide(*inlet);
    if (crossing(is(SideRule::stillWall)) || isSolid(source)) return bounced;
    const auto outlet = crossing(drains);
    if (const auto wall = crossing(slides)) return crossed.size() == 1 || outlet ? offSide(*wall) : bounced;

    const glm::ivec2 alongX{c[direction].x, 0};
    const glm::ivec2 alongY{0, c[direction].y};
    const bool squeezed = crossed.empty() && isSolid(cell - alongX) && isSolid(cell - alongY);
    const bool twoOutlets = crossed.size() == 2 && !crossing(is(SideRule::slip));
    if (squeezed || (twoOutlets && (isSolid(cell + alongX) || isSolid(cell + alongY)))) return bounced;
    const bool letsSoundOut = outlet && m_plan.sides[*outlet].rule == SideRule::outlet;
    const double sound = letsSoundOut ? soundShare(at(source), mirrored(*outlet, velocity)) : 0;
    return {at(source)[indexOf(velocity)] + sound, outlet};
}

SerialSolver::Populations SerialSolver::gatherAtBoundary(glm::ivec2 cell) const {
    Populations f{};
    PerSide<std::vector<int>> owned;
    for (int i = 0; i < directions; ++i) {
        const Arrival arrived = arrival(cell, i);
        f[i] = arrived.value;
        if (arrived.owner) owned[*arrived.owner].push_back(i);
    }
    interpolateWalls(cell, f);
    for (const Side side : allSides) {
        if (!owned[side].empty() && !drains(m_plan.sides[side].rule)) applySliding(side, cell, owned[side], f);
    }
    for (const Side side : {topSide, bottomSide, rightSide, leftSide}) {
        if (m_plan.sides[side].rule != SideRule::outlet) continue;
        for (const int i : owned[side]) f[i] -= soundShare(f, mirrored(side, c[i]));
    }
    for (const Side side : allSides) {
        if (m_plan.sides[side].rule == SideRule::outlet) applyOutlet(side, owned[side], f);
        if (m_plan.sides[side].rule == SideRule::pressure) applyPressure(side, cell, owned[side], f);
    }
    return f;
}

void SerialSolver::interpolateWalls(glm::ivec2 cell, Populations& f) const {
    forEachLink(m_geometry, cell, [&](const WallLink& link, int i) {
        const auto [ofArrived, ofLeft, push] = link.interpolation();
        f[i] += ofArrived * (f[indexOf(-c[i])] - f[i]) + ofLeft * (at(cell)[i] - f[i]) + push;
    });
}

void SerialSolver::applySliding(Side side, glm::ivec2 cell, const std::vector<int>& owned, Populations& f) const {
    const SidePlan& planned = m_plan.sides[side];
    const glm::dvec2 centre = glm::dvec2(cell) + 0.5;
    const glm::dvec2 u = planned.velocity[halfCellAlong(side, centre)];
    double scale = m_values.scales[side];
    if (const double inflow = inwards(side, u); planned.rule == SideRule::inlet && inflow != 0) {
        const double excess = momentsOf(f).density - 1 + scale * inflow;
        const double over = std::copysign(std::max(std::abs(excess) - m_values.inletAllowance, 0.0), excess);
        scale -= over / (inflow + std::copysign(m_plan.inletSpeed, inflow));
    }
    for (const int i : owned) {
        f[i] += 6 * w[i] * scale * project(i, planned.velocity[halfCellAlong(side, centre - 0.5 * glm::dvec2(c[i]))]);
    }
    if (planned.rule != SideRule::equilibriumWall) return;
    double mass = 0;
    double weights = 0;
    for (const int i : owned) {
        mass += f[i] - equilibrium(i, 0, scale * u);
        weights += w[i];
    }
    for (const int i : owned) f[i] = equilibrium(i, mass / weights, scale * u);
}

void SerialSolver::applyOutlet(Side side, const std::vector<int>& owned, Populations& f) const {
    const Moments sum = momentsOf(f);
    const double outflow = -inwards(side, sum.momentum);
    const double stretching = m_collider.stretching(f, 1 - normalAxis(side));
    for (const int i : owned) {
        const double change = outflow < 0
                                  ? -project(i, sum.momentum) - 0.577 * (sum.density - 1)
                                  : std::clamp(0.82 - 2.5 * outflow, 0.0, m_plan.outletConvergence()) * stretching;
        f[i] += w[i] * (3 * change - m_plan.outletPull * (sum.density - 1));
    }
}

void SerialSolver::applyPressure(Side side, glm::ivec2 cell, const std::vector<int>& owned, Populations& f) const {
    const Moments sum = momentsOf(f);
    double wanted = 1 + m_values.scales[side] * m_plan.sides[side].excess[halfCellAlong(side, glm::dvec2(cell) + 0.5)];
    double weights = 0;
    for (const int i : owned) weights += w[i];
    if (inwards(side, sum.momentum) > 0 && m_collider.isUnresolved(f))
        wanted -= 1.5 * glm::dot(sum.momentum, sum.momentum);
    glm::dvec2 slide = inwards(side, sum.momentum) > 0 ? sum.momentum : glm::dvec2(0);
    slide[normalAxis(side)] = 0;
    for (const int i : owned) f[i] += w[i] * ((wanted - sum.density) / (0.5 + weights) - 3 * project(i, slide));
}

glm::dvec2 SerialSolver::force() const {
    glm::dvec2 total{};
    for (int x = 0; x < m_plan.grid.nx; ++x) {
        for (const WallLink& link : m_geometry.linksOf(x)) {
            if (link.body < 0) continue;
            const int back = indexOf({kernel::cx(link.q), kernel::cy(link.q)});
            const double in = at({x, link.y})[indexOf(-c[back])] - w[back];
            const double out = gatherAtBoundary({x, link.y})[back] - w[back];
            total += in * (-glm::dvec2(c[back]) - glm::dvec2(link.velocity)) -
                     out * (glm::dvec2(c[back]) - glm::dvec2(link.velocity));
        }
    }
    return total;
}

void SerialSolver::advance(int steps) {
    const CellRect all = m_plan.grid.rect();
    for (const kernel::StepValues& values : m_history.rows(m_step, steps)) {
        m_values = values;
        for (int x = 0; x < m_plan.grid.nx; ++x) {
            for (int y = 0; y < m_plan.grid.ny; ++y) {
                if (m_mask.isSolid(x, y)) continue;
                Populations f{};
                if (m_plain[all.indexOf(x, y)]) {
                    for (int i = 0; i < directions; ++i) f[i] = m_now[all.indexOf(x - c[i].x, y - c[i].y)][i];
                } else {
                    f = gatherAtBoundary({x, y});
                }
                m_collider.collide(f);
                m_next[all.indexOf(x, y)] = f;
            }
        }
        std::swap(m_now, m_next);
    }
    m_step += steps;
}

FlowField SerialSolver::flow() const {
    FlowField field(m_plan.grid.rect());
    for (int x = 0; x < m_plan.grid.nx; ++x) {
        for (int y = 0; y < m_plan.grid.ny; ++y) {
            if (m_mask.isSolid(x, y)) continue;
            const Moments sum = momentsOf(at({x, y}));
            const glm::vec2 u = sum.momentum - m_plan.force / 2.0;
            field.at(x, y) = {u.x, u.y, static_cast<float>(sum.density - 1), 1};
        }
    }
    return field;
}

}  // namespace flumen
