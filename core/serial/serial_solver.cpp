#include "serial/serial_solver.hpp"

#include <glm/geometric.hpp>

#include "setup/starting_flow.hpp"

namespace flumen {
namespace {

constexpr int directions = 9;
const std::array<glm::ivec2, directions> c{
    {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr std::array<double, directions> w{4. / 9, 1. / 9, 1. / 9, 1. / 9, 1. / 9, 1. / 36, 1. / 36, 1. / 36, 1. / 36};

int indexOf(glm::ivec2 velocity) { return static_cast<int>(std::ranges::find(c, velocity) - c.begin()); }
double project(int i, glm::dvec2 vector) { return glm::dot(glm::dvec2(c[i]), vector); }

double equilibrium(int i, double density, glm::dvec2 u) {
    const double cu = project(i, u);
    return w[i] * (density + 3 * cu + 4.5 * cu * cu - 1.5 * glm::dot(u, u));
}

struct Moments {
    double density = 0;
    glm::dvec2 momentum{};
};

Moments momentsOf(const std::array<double, directions>& f) {
    Moments sum;
    for (int i = 0; i < directions; ++i) {
        sum.density += f[i];
        sum.momentum += f[i] * glm::dvec2(c[i]);
    }
    return sum;
}

bool slides(SideRule rule) { return rule == SideRule::movingWall || rule == SideRule::equilibriumWall; }

}  // namespace

SerialSolver::SerialSolver(const Scene& scene, Plan plan)
    : m_plan(std::move(plan)),
      m_mask(m_plan.grid.rect(), scene.bodies, m_plan.scale),
      m_history(m_plan),
      m_omega(m_plan.omega()) {
    const CellRect all = m_plan.grid.rect();
    const FlowField start = initialFlow(scene, m_plan.scale, m_mask, all);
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

glm::dvec2 SerialSolver::sideVelocity(Side side, glm::dvec2 point) const {
    const auto half = static_cast<std::size_t>(2 * point[1 - normalAxis(side)]);
    return m_plan.sides[side].velocity[half] * static_cast<double>(m_scales[side]);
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
    const auto offSide = [&](Side side) {
        const glm::dvec2 midLink = glm::dvec2(cell) + 0.5 - 0.5 * glm::dvec2(c[direction]);
        return Arrival{bounced.value + 6 * w[direction] * project(direction, sideVelocity(side, midLink)), side};
    };

    if (const auto inlet = crossing(is(SideRule::inlet))) return offSide(*inlet);
    if (crossing(is(SideRule::stillWall)) || isSolid(source)) return bounced;
    const auto outlet = crossing(is(SideRule::outlet));
    if (const auto wall = crossing(slides)) return crossed.size() == 1 || outlet ? offSide(*wall) : bounced;

    const glm::ivec2 alongX{c[direction].x, 0};
    const glm::ivec2 alongY{0, c[direction].y};
    const bool squeezed = crossed.empty() && isSolid(cell - alongX) && isSolid(cell - alongY);
    const bool twoOutlets = crossed.size() == 2 && !crossing(is(SideRule::slip));
    if (squeezed || (twoOutlets && (isSolid(cell + alongX) || isSolid(cell + alongY)))) return bounced;
    return {at(source)[indexOf(velocity)], outlet};
}

SerialSolver::Populations SerialSolver::gatherAtBoundary(glm::ivec2 cell) const {
    Populations f{};
    PerSide<std::vector<int>> owned;
    for (int i = 0; i < directions; ++i) {
        const Arrival arrived = arrival(cell, i);
        f[i] = arrived.value;
        if (arrived.owner) owned[*arrived.owner].push_back(i);
    }
    for (const Side side : allSides) {
        if (m_plan.sides[side].rule != SideRule::equilibriumWall || owned[side].empty()) continue;
        const glm::dvec2 u = sideVelocity(side, glm::dvec2(cell) + 0.5);
        double mass = 0;
        double weights = 0;
        for (const int i : owned[side]) {
            mass += f[i] - equilibrium(i, 0, u);
            weights += w[i];
        }
        for (const int i : owned[side]) f[i] = equilibrium(i, mass / weights, u);
    }
    for (const Side side : allSides) {
        if (m_plan.sides[side].rule != SideRule::outlet) continue;
        const Moments sum = momentsOf(f);
        const double outflow = sum.momentum[normalAxis(side)] * (isUpper(side) ? 1 : -1);
        const int tangent = 1 - normalAxis(side);
        double stress = 0;
        for (int i = 0; i < directions; ++i) {
            stress += c[i][tangent] * c[i][tangent] * (f[i] - equilibrium(i, sum.density, sum.momentum));
        }
        const double stretching = -1.5 * m_omega * stress;  // of the velocity along the side
        for (const int i : owned[side]) {
            const double change = outflow < 0 ? -project(i, sum.momentum) - 0.25 * (sum.density - 1)
                                              : std::min(1 - 1.9 * outflow, 0.88) * stretching;
            f[i] += w[i] * (3 * change - m_plan.outletPull * (sum.density - 1));
        }
    }
    return f;
}

void SerialSolver::collide(Populations& f) const {
    const Moments sum = momentsOf(f);
    const glm::dvec2 force = m_plan.force;
    const glm::dvec2 u = sum.momentum + force / 2.0;
    for (int i = 0; i < directions; ++i) f[i] += m_omega * (equilibrium(i, sum.density, u) - f[i]);
    if (force == glm::dvec2(0)) return;
    for (int i = 0; i < directions; ++i) {
        const double push = project(i, force);
        f[i] += (1 - m_omega / 2) * w[i] * (3 * (push - glm::dot(u, force)) + 9 * project(i, u) * push);
    }
}

void SerialSolver::advance(int steps) {
    const CellRect all = m_plan.grid.rect();
    for (const PerSide<float>& scales : m_history.rows(m_step, steps)) {
        m_scales = scales;
        for (int x = 0; x < m_plan.grid.nx; ++x) {
            for (int y = 0; y < m_plan.grid.ny; ++y) {
                if (m_mask.isSolid(x, y)) continue;
                Populations f{};
                if (m_plain[all.indexOf(x, y)]) {
                    for (int i = 0; i < directions; ++i) f[i] = m_now[all.indexOf(x - c[i].x, y - c[i].y)][i];
                } else {
                    f = gatherAtBoundary({x, y});
                }
                collide(f);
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
