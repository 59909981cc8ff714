#pragma once
#include <deque>

#include "lattice/flow_field.hpp"
#include "solver/plane_ring.hpp"
#include "solver/slab_programs.hpp"
#include "solver/tile_planner.hpp"

namespace flumen {

/// What kernels read besides the populations.
struct SlabInputs {
    kernel::Constants constants{};
    int buffersPerRing = 1;  ///< that the kernels were built to take
    cl::Buffer cells;
    int firstCellPlane = 0;
    cl::Buffer wallIndex;
    cl::Buffer walls;
    cl::Buffer profiles;
    cl::Buffer history;
    cl::Buffer alarm;

    [[nodiscard]] BufferArguments buffersOf(const PlaneRing& ring) const { return {ring.buffers, buffersPerRing}; }
};

/// Sets the STATE_ARGUMENTS of a field kernel that works on planes from `firstPlane` on, and then the rest.
template <class... Args>
void setStateAndArguments(cl::Kernel& launched, const SlabInputs& inputs, const PlaneRing& ring, int firstPlane,
                          const Args&... rest) {
    setArguments(launched, inputs.buffersOf(ring), ring.near(firstPlane), inputs.cells, inputs.firstCellPlane,
                 inputs.constants, rest...);
}

kernel::Samples samplesOf(const Sampling& samples);

/// One work-item for each of some cells in each of some planes, and a few more.
void launchOverCells(const cl::CommandQueue& queue, const cl::Kernel& launched, const Device& device, int perPlane,
                     int planes, cl::Event* event = nullptr);

/// The work-items that share one sum.
std::size_t summingGroupSize(const cl::Kernel& launched, const Device& device);

/// Typed launches of a slab's kernels on its queue. None of them waits, except survey().
class SlabKernels {
public:
    SlabKernels(const SlabPrograms& programs, const Device& device, const Plan& plan, cl::CommandQueue queue);

    [[nodiscard]] const Tiling& tiling() const { return m_tiling; }
    /// The steps that the next pass takes, when `wanted` are left.
    [[nodiscard]] int stepsInPass(int wanted) const;

    void setPlanner(TilePlanner planner);
    void advance(const SlabInputs& inputs, const PlaneRing& from, const PlaneRing& to, Range planes, int firstStep,
                 int steps, cl::Event* event);
    void fillAtRest(const SlabInputs& inputs, const PlaneRing& ring);
    void writeFlow(const SlabInputs& inputs, const PlaneRing& ring, const CellBox& box, const cl::Buffer& values);
    void readFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples, const cl::Buffer& values,
                  int firstValue = 0);
    void paintFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples, const cl::Memory& image,
                   int width);
    std::vector<kernel::Tally> survey(const SlabInputs& inputs, const PlaneRing& ring, Range planes, bool withChecksum);

    /// These launch each kernel of a program on nothing.
    static void warmUpScalar(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                             int buffersPerRing);
    static void warmUpMarch(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                            const Tiling& tiling);

private:
    struct Tiles {
        Range planes;
        int count = 0;
        cl::Buffer places;
    };

    const Tiles& tilesFor(Range planes);
    void sample(cl::Kernel& launched, const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                const cl::Memory& values, int last);

    cl::CommandQueue m_queue;
    Device m_device;
    Tiling m_tiling;
    PlaneLayout m_layout;
    int m_yStrips = 0;
    int m_zStrips = 0;
    TilePlanner m_planner;
    std::deque<Tiles> m_recentTiles;
    cl::Program m_scalar;
    cl::Program m_marchProgram;
    cl::Kernel m_oneStep;
    cl::Kernel m_march;
    cl::Kernel m_fillAtRest;
    cl::Kernel m_writeFlow;
    cl::Kernel m_readFlow;
    cl::Kernel m_paintFlow;
    cl::Kernel m_survey;
    cl::Buffer m_tallies;
};

}  // namespace flumen
