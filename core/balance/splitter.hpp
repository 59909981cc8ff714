#pragma once
#include "balance/balancer.hpp"
#include "balance/halo_tuner.hpp"
#include "balance/team.hpp"

namespace flumen {

/// Turns a team into an arrangement, and keeps improving it with the times that it is told of.
class Splitter {
public:
    Splitter(const Machine& machine, Plan plan) : m_machine(machine), m_plan(std::move(plan)) {}

    /// Throws an InputError, and changes nothing, if the team is not valid or the grid cannot fit on it.
    void setTeam(const Team& team);
    [[nodiscard]] const Team& team() const { return m_team; }
    [[nodiscard]] const Arrangement& arrangement() const { return m_arrangement; }
    /// Why a member has no slab, or nothing if it has one or was given none by hand.
    [[nodiscard]] std::string whyIdle(const Member& member) const;

    /// Takes in a batch that ran on arrangement().
    void record(int steps, WallTime wall, const std::vector<Activity>& activities);
    void measureAfresh();

private:
    [[nodiscard]] Arrangement arrange(const Team& team, const std::vector<double>& weights) const;
    [[nodiscard]] std::vector<double> balancedWeights(const Team& team, const Balancer& balancer) const;
    [[nodiscard]] bool fits(const Arrangement& arrangement) const;
    void adopt(const Arrangement& next);

    const Machine& m_machine;
    Plan m_plan;
    Team m_team{.members = {}};
    std::map<std::pair<int, std::optional<int>>, Tiling> m_tilings;  ///< by device and steps per pass
    Balancer m_balancer;
    HaloTuner m_haloTuner;
    Arrangement m_arrangement;
};

}  // namespace flumen
