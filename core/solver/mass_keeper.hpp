#pragma once
#include "setup/pockets.hpp"
#include "solver/slab_chain.hpp"

namespace flumen {

/// Gives each pocket back the little mass that curved walls and FP16 let slip. It does so evenly, which in this model
/// moves nothing. Returning it in the cell where it slipped would cost the walls their second order.
class MassKeeper {
public:
    /// Steps between two restorations, counted from the start of the run.
    static constexpr int interval = 1024;

    /// From now on it keeps the masses that the pockets have now.
    MassKeeper(SlabChain& chain, const Geometry& geometry);

    [[nodiscard]] bool isIdle() const { return m_masses.empty(); }
    void restore(SlabChain& chain) const;
    [[nodiscard]] const std::vector<FixedSum>& masses() const { return m_masses; }
    /// Those that another kept of the same pockets.
    void takeOver(const std::vector<FixedSum>& masses) {
        if (masses.size() == m_masses.size()) m_masses = masses;
    }

private:
    /// Each pocket's excess mass, after adding its shift to its density.
    std::vector<FixedSum> shiftAndWeigh(SlabChain& chain, const std::vector<float>& shifts) const;

    std::vector<std::pair<kernel::Run, std::size_t>> m_runs;  ///< with their pocket, in the order of their planes
    std::vector<double> m_cells;
    std::vector<FixedSum> m_masses;
};

}  // namespace flumen
