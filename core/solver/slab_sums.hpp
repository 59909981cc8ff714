#pragma once
#include "compute/buffers.hpp"
#include "solver/slab_kernels.hpp"
#include "solver/wall_tables.hpp"

namespace flumen {

/// In fixed point. Sums of any parts add up to the same bits.
using FixedSum = std::uint64_t;
double fromFixedPoint(FixedSum sum);

/// The launches of kernels/fields/sums.cl for one slab.
class SlabSums {
public:
    SlabSums(const cl::Program& program, const Device& device, cl::CommandQueue queue);

    void setWalls(const WallTables& tables);
    /// Makes room to sample the loads on the first `bodies` bodies up to `samples` times.
    void beginLoads(int bodies, int samples);
    /// It does not wait.
    void sampleLoads(const SlabInputs& inputs, const PlaneRing& ring, Range planes);
    /// By sample, then body, then part of the load.
    std::vector<FixedSum> takeLoads();

    /// Shifts the density of each run, and returns the sum of its excess density. None lies left of the first.
    std::vector<FixedSum> shiftAndWeigh(const SlabInputs& inputs, const PlaneRing& ring,
                                        const std::vector<kernel::Run>& runs);

    /// Launches each kernel on nothing.
    static void warmUp(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                       int buffersPerRing);

private:
    std::vector<FixedSum> read(std::size_t count);

    Device m_device;
    cl::CommandQueue m_queue;
    cl::Context m_context;
    cl::Kernel m_sumLoads;
    cl::Kernel m_shiftAndWeigh;
    std::size_t m_groupSize;
    cl::Buffer m_terms;
    cl::Buffer m_starts;
    std::vector<int> m_groupBodies;
    ScratchBuffer m_sums;
    int m_bodies = 0;
    int m_groups = 0;
    int m_samples = 0;
};

}  // namespace flumen
