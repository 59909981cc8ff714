#pragma once
#include <array>
#include <functional>
#include <memory>

#include "setup/cell_words.hpp"
#include "solver/halo_port.hpp"
#include "solver/slab_sums.hpp"
#include "solver/slab_vortices.hpp"
#include "solver/throttle.hpp"

namespace flumen {

constexpr int mostStepsPerBatch = 8192;

/// The steps between two looks at the flow. Every slab takes the same batch.
struct Batch {
    std::int64_t firstStep = 0;
    std::vector<kernel::StepValues> history;  ///< one row per step
    kernel::Constants constants{};
    int haloDepth = 1;
    int sampledBodies = 0;   ///< the first so many have their loads sampled
    int sampleInterval = 1;  ///< whenever the count of steps reaches a multiple of this

    [[nodiscard]] int steps() const { return static_cast<int>(history.size()); }
    /// The steps from `step` of this batch to the next sample.
    [[nodiscard]] int stepsToSample(int step) const {
        return sampledBodies == 0 ? mostStepsPerBatch + 1
                                  : sampleInterval - static_cast<int>((firstStep + step) % sampleInterval);
    }
};

struct BatchResult {
    Activity activity;
    kernel::Alarm alarm{};
    std::vector<FixedSum> loads;  ///< as SlabSums::takeLoads() gives them
};

/// The memory of one slab.
struct SlabStorage {
    PlaneRing ring;
    cl::Buffer cells;
    Range reach;  ///< the planes that `cells` describes, and that the slab and its halos may therefore cover
};

/// The populations of some planes outside any slab: on the host or, between two slabs of one context, in a buffer.
struct PlaneBlock {
    Range planes;
    std::shared_ptr<std::byte> memory;
    cl::Buffer buffer;
};
using PlaneBlocks = std::vector<std::shared_ptr<const PlaneBlock>>;

/// A run of planes on one device. All of its calls come from one thread, and return with the device's work done.
/// Between batches only the planes that it owns mean anything: each batch starts by exchanging halos.
class Slab {
public:
    Slab(const cl::Context& context, const Device& device, const SlabPrograms& programs, const Plan& plan);

    /// Fills new storage with fluid at rest, which also shows whether the device really has the memory.
    void prepare(const SlabStorage& storage);
    /// Takes over `planes`, in `storage` if that is new. Planes that it owned before keep their populations.
    void own(Range planes, const SlabStorage& storage);
    /// Joins it to its left and right neighbours, where it has them, for halos up to `depth` planes deep.
    void connect(const std::array<std::optional<CutEnd>, 2>& ends, int depth);

    BatchResult advance(const Batch& batch, const Throttle& throttle);

    PlaneBlock readPlanes(Range planes, bool staysInContext);
    /// Takes the planes of `block` that it owns.
    void writePlanes(const PlaneBlock& block);
    /// Each plane's words are one run of spots, from the first cell of `box` on.
    void writeCells(const CellBox& box, const std::vector<CellWord>& words);
    /// For all the planes of its storage's reach.
    void setWalls(const WallTables& tables, TilePlanner planner);
    void fillAtRest();
    void writeFlow(const CellBox& box, std::span<const CellFlow> flow);
    void readFlow(const Sampling& samples, std::span<std::byte> into);
    /// None if the cell is not its own.
    std::vector<double> readPopulations(glm::ivec3 cell, Precision precision);
    /// Painting writes into a GL texture that GL has finished with, and has released it again when it returns.
    void paintFlow(const Sampling& samples, const cl::ImageGL& texture, int width);
    /// Returns the count of quads, which the next two then fetch.
    int findVortices(const VortexSearch& search);
    void readVortices(std::span<std::byte> into);
    void paintVortices(const cl::ImageGL& texture, int rows);
    std::vector<kernel::Tally> survey(bool withChecksum);
    std::vector<FixedSum> measureLoads(int bodies);
    std::vector<FixedSum> shiftAndWeigh(const std::vector<kernel::Run>& runs);

private:
    struct Cut {
        bool onRight = false;
        std::unique_ptr<HaloPort> port;
        std::array<cl::Buffer, 2> edges;  ///< in turn, since the neighbour may still be reading the last one
    };

    [[nodiscard]] Range ownedAndHalos(int depth) const;
    [[nodiscard]] Range edgeAt(const Cut& cut, int depth) const;
    [[nodiscard]] ByteRange neededBytes(bool goesRight, int depth) const;
    [[nodiscard]] int longestLaunch(int steps) const;

    void whileHolding(const cl::ImageGL& texture, const std::function<void()>& paint);
    void sendStoredEdges(int depth);
    void receiveHalos(int depth);
    void enqueueRound(const Batch& batch, int firstStep, int steps, int nextDepth);
    void enqueuePass(Range planes, int firstStep, int steps, bool endsRound);
    void sendEdge(Cut& cut, int depth, const cl::Event& ready);
    void finishSends();
    void runTimedRound(const Batch& batch, int firstStep, int steps, int nextDepth, const Throttle& throttle);

    Device m_device;
    Grid m_grid;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    cl::CommandQueue m_transferQueue;
    SlabKernels m_kernels;
    SlabSums m_sums;
    std::optional<SlabVortices> m_vortices;  ///< in 3D
    SlabInputs m_inputs;
    bool m_keepsTime = false;
    PlaneRing m_ring;
    Range m_owned;
    int m_margin = 0;  ///< planes that a pass may read beyond either end
    bool m_turnsBack = false;
    std::vector<Cut> m_cuts;
    int m_edgeTurn = 0;
    ScratchBuffer m_scratch;
    ActivityLog m_log;
    cl::Event m_roundStart;
    cl::Event m_roundEnd;
    WallTime m_overslept{};
    double m_updatesPerSecond;
};

}  // namespace flumen
