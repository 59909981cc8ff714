#pragma once
#include <deque>

#include "setup/side_history.hpp"
#include "solver/mass_keeper.hpp"
#include "solver/pictures.hpp"

namespace flumen {

/// Where and when a value was first seen that no healthy flow has.
struct Ruin {
    std::int64_t step = 0;
    glm::ivec3 cell{};
};

/// The sums of the first few bodies' load terms at one step; see Surface.
struct LoadSample {
    std::int64_t step = 0;
    std::vector<LatticeLoad> sums;
    bool operator==(const LoadSample&) const = default;
};

/// Sums and extremes over the fluid cells, in lattice units. They do not depend on the arrangement.
struct Survey {
    std::uint64_t checksum = 0;
    std::int64_t fluidCells = 0;
    std::int64_t eddyCells = 0;    ///< in which the eddy viscosity acts
    std::int64_t brakedCells = 0;  ///< at the speed limit
    double meanExcess = 0;
    glm::dvec3 meanVelocity{};
    double meanSpeedSquared = 0;
    double lowestDensity = 1;
    double highestDensity = 1;
    double topSpeed = 0;
    std::optional<Ruin> ruin;
};

/// A whole flow on the host, to go on from on any devices.
struct SavedFlow {
    std::int64_t step = 0;
    std::vector<Body> bodies;
    PlaneBlocks blocks;
    std::optional<MassKeeper> massKeeper;
};

/// One scene's flow, on the slabs of an arrangement. For one thread. Any call may throw a DeviceError.
class Solver {
public:
    /// Starts from the scene's initial flow. Throws an InputError, before it takes any memory, if the grid cannot fit.
    /// A caller who has made the scene's plan can spare it that work.
    Solver(Machine& machine, Scene scene, const Arrangement& arrangement, const Plan* plan = nullptr);

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] const Plan& plan() const { return m_plan; }
    [[nodiscard]] const Geometry& geometry() const { return m_geometry; }
    [[nodiscard]] const SlabChain& chain() const { return m_chain; }
    [[nodiscard]] std::int64_t step() const { return m_step; }

    void arrange(const Arrangement& arrangement) { m_chain.arrange(arrangement); }
    /// Takes 1 to mostStepsPerBatch steps, and returns what each slab did.
    std::vector<Activity> advance(int steps);
    /// What the passes' own health check has found.
    [[nodiscard]] const std::optional<Ruin>& ruin() const { return m_ruin; }

    void setBodies(const std::vector<Body>& bodies);
    /// The time step stays as it is.
    void setViscosity(SquareMetresPerSecond viscosity);
    /// It must keep to the axes that it had.
    void setAcceleration(Acceleration acceleration);
    void setProbes(const std::vector<Probe>& probes) { m_scene.probes = probes; }
    void restart();
    /// Goes on from equilibrium with this flow, as it was at `step`.
    void resume(FlowField flow, std::int64_t step);
    [[nodiscard]] SavedFlow save();
    void restore(const SavedFlow& saved);
    /// For a flow too large to hold twice: it goes out and comes in by parts, and then goOnFrom() follows.
    [[nodiscard]] PlaneBlocks readPlanes(Range planes) { return m_chain.read(planes); }
    void writePlanes(const PlaneBlocks& blocks) { m_chain.write(blocks); }
    [[nodiscard]] std::vector<FixedSum> keptMasses() const {
        return m_massKeeper ? m_massKeeper->masses() : std::vector<FixedSum>();
    }
    void goOnFrom(std::int64_t step, const std::vector<FixedSum>& masses);

    [[nodiscard]] std::vector<CellFlow> readSamples(const Sampling& samples) {
        return flumen::readSamples(m_chain, samples);
    }
    [[nodiscard]] FlowField readFlow(const CellBox& box) { return {box, readSamples({box})}; }
    /// After its last collision, in the order of its velocity set.
    [[nodiscard]] std::vector<double> readPopulations(glm::ivec3 cell);
    /// Sets the cells that are marked as fluid to equilibrium with their values.
    void writeFlow(FlowField flow);
    [[nodiscard]] Picture picture(const Sampling& samples, const TextureLender& lend = {}) {
        return pictureOfFlow(m_chain, samples, lend);
    }
    [[nodiscard]] VortexMesh vortices(const Sampling& samples, float level, int mostQuads,
                                      const TextureLender& lend = {}) {
        return pictureOfVortices(m_chain, samples, level, mostQuads, lend);
    }
    /// These two are worked out once after each edit.
    [[nodiscard]] const std::vector<Surface>& surfaces();
    [[nodiscard]] const std::vector<glm::ivec3>& narrowGaps();
    [[nodiscard]] Survey survey(bool withChecksum);
    /// The sum of each body's load terms now.
    [[nodiscard]] std::vector<LatticeLoad> measureLoads();
    /// Evenly spaced samples, oldest first, since the bodies or the viscosity last changed.
    [[nodiscard]] const std::deque<LoadSample>& loadHistory() const { return m_loadHistory; }

private:
    void writeInitialFlow();
    void runBatch(int steps, std::vector<Activity>& activities);
    void forgetHistory();

    Scene m_scene;
    Plan m_plan;
    Geometry m_geometry;
    std::optional<std::vector<Surface>> m_surfaces;
    std::optional<std::vector<glm::ivec3>> m_narrowGaps;
    SideHistory m_history;
    SlabChain m_chain;
    std::int64_t m_step = 0;
    std::optional<MassKeeper> m_massKeeper;  ///< none between an edit and the next step
    std::deque<LoadSample> m_loadHistory;
    std::optional<Ruin> m_ruin;
};

}  // namespace flumen
