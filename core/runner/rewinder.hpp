#pragma once
#include <deque>

#include "runner/simulation.hpp"
#include "tracing/dye.hpp"

namespace flumen {

/// Copies of the flow from the last seconds on screen, as many as memory allows, to go back to.
class Rewinder {
public:
    static constexpr WallTime span{12};

    explicit Rewinder(const Plan& plan);

    /// Counts time in which the flow was seen to run, and keeps a copy when one is due. Those of later steps are
    /// dropped.
    void follow(Simulation& simulation, const std::optional<Dye>& dye, WallTime shown);
    /// Goes to the moment nearest `step`. The present is kept as one, to come forward to again.
    void goTo(std::int64_t step, Simulation& simulation, std::optional<Dye>& dye);
    void forget() { m_moments.clear(); }
    [[nodiscard]] std::vector<std::int64_t> steps() const;

private:
    struct Moment {
        WallTime shownAt;
        SavedFlow flow;
        std::optional<Dye> dye;
    };

    std::optional<WallTime> m_interval;  ///< none where the grid is too large to keep
    WallTime m_shown{};
    std::deque<Moment> m_moments;
};

}  // namespace flumen
