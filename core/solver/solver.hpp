#pragma once
#include "solver/picture.hpp"
#include "solver/slab_chain.hpp"

namespace flumen {

/// Sums and extremes over the fluid cells, in lattice units. They do not depend on the arrangement.
struct Survey {
    std::uint64_t checksum = 0;
    std::int64_t fluidCells = 0;
    std::int64_t notFinite = 0;
    double meanExcess = 0;
    double lowestDensity = 1;
    double highestDensity = 1;
    double topSpeed = 0;
};

/// A whole flow on the host, to go on from on any devices.
struct SavedFlow {
    std::int64_t step = 0;
    std::vector<Body> bodies;
    PlaneBlocks blocks;
};

/// One scene's flow, on the slabs of an arrangement. For one thread. Any call may throw a DeviceError.
class Solver {
public:
    /// Starts from the scene's initial flow. Throws an InputError, before it takes any memory, if the grid cannot fit.
    Solver(Machine& machine, Scene scene, const Arrangement& arrangement);

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] const Plan& plan() const { return m_plan; }
    [[nodiscard]] const SlabChain& chain() const { return m_chain; }
    [[nodiscard]] std::int64_t step() const { return m_step; }

    void arrange(const Arrangement& arrangement) { m_chain.arrange(arrangement); }
    /// Takes 1 to mostStepsPerBatch steps, and returns what each slab did.
    std::vector<Activity> advance(int steps);

    void setBodies(const std::vector<Body>& bodies);
    /// The time step stays as it is.
    void setViscosity(SquareMetresPerSecond viscosity);
    void restart();
    [[nodiscard]] SavedFlow save();
    void restore(const SavedFlow& saved);

    [[nodiscard]] FlowField readFlow(const CellRect& rect);
    /// Sets the cells that are marked as fluid to equilibrium with their values.
    void writeFlow(FlowField flow);
    [[nodiscard]] Picture picture(const Sampling& samples, const TextureLender& lend = {});
    [[nodiscard]] Survey survey(bool withChecksum);

private:
    void writeInitialFlow();
    void uploadCells(const CellRect& changed);

    Scene m_scene;
    Plan m_plan;
    SolidMask m_mask;
    SideHistory m_history;
    SlabChain m_chain;
    std::int64_t m_step = 0;
};

}  // namespace flumen
