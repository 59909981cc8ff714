#include "balance/splitter.hpp"

#include "solver/memory_budget.hpp"

namespace flumen {
namespace {

/// Automatic slabs on one device at its full speed are one worker: no split among them is faster than another.
bool arePooled(const Member& a, const Member& b) {
    return a.id == b.id || (a.device == b.device && !a.share && !b.share && a.throttle == 1 && b.throttle == 1);
}

int workerOf(const Member& member, const Team& team) {
    return std::ranges::find_if(team.members, [&](const Member& other) { return arePooled(member, other); })->id;
}

}  // namespace

void Splitter::setTeam(const Team& team) {
    checkTeam(team, m_machine);
    checkPrecision(team, m_machine, m_plan);
    std::vector<Balancer::Worker> workers;
    std::vector<double> memories;
    for (const Member& member : team.members) {
        const Device& device = m_machine.device(member.device);
        m_tilings[{member.device, team.stepsPerPass}] = chooseTiling(device, m_plan, team.stepsPerPass);
        memories.push_back(static_cast<double>(device.memoryBytes));
        if (workerOf(member, team) != member.id) continue;
        workers.push_back({member.id, member.share, guessSpeed(device, m_plan.grid) * member.throttle,
                           (device.sharesHostMemory || device.isCpu) && member.throttle == 1});
    }
    Balancer balancer = m_balancer;
    balancer.setWorkers(workers);

    Arrangement next = arrange(team, balancedWeights(team, balancer));
    if (!fits(next) &&
        std::ranges::none_of(team.members, [](const Member& member) { return member.share.has_value(); })) {
        next = arrange(team, memories);
    }
    budgetMemory(m_machine, m_plan, next);
    m_team = team;
    m_balancer = std::move(balancer);
    adopt(next);
}

std::vector<double> Splitter::balancedWeights(const Team& team, const Balancer& balancer) const {
    std::vector<double> weights;
    for (const Member& member : team.members) {
        const auto pool =
            std::ranges::count_if(team.members, [&](const Member& other) { return arePooled(member, other); });
        const double share = balancer.shares().at(workerOf(member, team)) / static_cast<double>(pool);
        // An automatic share is not rounded away: whether the smallest slab pays is for the balancer to find out.
        const double least =
            1.0 * team.haloDepth.value_or(team.stepsPerPass.value_or(usualStepsPerPass(m_plan))) / m_plan.grid.nx;
        weights.push_back(share > 0 && !member.share ? std::max(share, least) : share);
    }
    return weights;
}

Arrangement Splitter::arrange(const Team& team, const std::vector<double>& weights) const {
    const int pass = team.stepsPerPass.value_or(usualStepsPerPass(m_plan));
    const int evenWidth = std::max(m_plan.grid.nx / static_cast<int>(team.members.size()), 1);
    const std::vector<Range> ranges =
        partition(m_plan.grid.nx, weights, std::min(team.haloDepth.value_or(pass), evenWidth));

    Arrangement next{.layout = team.layout,
                     .haloDepth = team.haloDepth.value_or(
                         std::min(m_haloTuner.depth(pass), roundUp(deepestUsefulHalo(m_plan), pass))),
                     .halosThroughHost = team.halosThroughHost};
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const Member& member = team.members[i];
        const int width = ranges[i].size();
        if (width == 0) continue;
        const Tiling& tiling = m_tilings.at({member.device, team.stepsPerPass});
        next.slabs.push_back({member.id, member.device, ranges[i], tiling, member.throttle});
        next.haloDepth = std::min(next.haloDepth, width < pass || team.haloDepth ? width : width / pass * pass);
    }
    return next;
}

bool Splitter::fits(const Arrangement& arrangement) const {
    try {
        budgetMemory(m_machine, m_plan, arrangement);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void Splitter::adopt(const Arrangement& next) {
    if (next.ids() != m_arrangement.ids()) m_haloTuner = {};
    m_arrangement = next;
}

void Splitter::record(int steps, WallTime wall, const std::vector<Activity>& activities) {
    std::map<int, Balancer::Effort> efforts;
    WallTime busiest{};
    for (std::size_t i = 0; i < activities.size(); ++i) {
        const SlabSpec& slab = m_arrangement.slabs[i];
        Balancer::Effort& effort = efforts[workerOf(*std::ranges::find(m_team.members, slab.id, &Member::id), m_team)];
        effort.updates += 1.0 * slab.planes.size() * m_plan.grid.cellsPerPlane() * steps;
        effort.busy = std::max(effort.busy, activities[i].busy());
        busiest = std::max(busiest, effort.busy);
    }
    const int cuts = static_cast<int>(activities.size()) - (m_plan.isPeriodic(0) ? 0 : 1);
    m_haloTuner.record(m_arrangement, cuts, steps, busiest, wall - busiest);
    m_balancer.record(wall, efforts);
    if (const Arrangement next = arrange(m_team, balancedWeights(m_team, m_balancer)); fits(next)) adopt(next);
}

void Splitter::measureAfresh() {
    m_balancer.measureAfresh();
    m_haloTuner = {};
}

std::string Splitter::whyIdle(const Member& member) const {
    if (std::ranges::count(m_arrangement.slabs, member.id, &SlabSpec::id) > 0 || member.share == 0.0) return {};
    const int worker = workerOf(member, m_team);
    return m_balancer.shares().at(worker) > 0 ? "Its share is thinner than a halo." : m_balancer.whyIdle(worker);
}

}  // namespace flumen
