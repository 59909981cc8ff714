#pragma once
#include "compute/machine.hpp"
#include "lattice/flow_field.hpp"
#include "solver/plane_ring.hpp"
#include "solver/tiling.hpp"

namespace flumen {

/// The programs for one kind of scene on one device. They build in the background.
struct SlabPrograms {
    Tiling tiling;
    std::shared_future<cl::Program> scalar;  ///< the one-step kernel and the field kernels
    std::shared_future<cl::Program> march;   ///< not valid where the tiling takes one step per pass

    SlabPrograms(Machine& machine, const Device& device, const Plan& plan, const Tiling& chosen);
    [[nodiscard]] bool ready() const;
    /// Throws the DeviceError of a build that failed.
    void wait() const;
};

/// What kernels read besides the populations.
struct SlabInputs {
    kernel::Constants constants{};
    cl::Buffer cells;
    int firstCellPlane = 0;
    cl::Buffer profiles;
    cl::Buffer scales;
};

/// Typed launches of a slab's kernels on its queue. None of them waits, except survey().
class SlabKernels {
public:
    SlabKernels(const SlabPrograms& programs, const Device& device, const Plan& plan, cl::CommandQueue queue);

    [[nodiscard]] const Tiling& tiling() const { return m_tiling; }
    /// The steps that the next pass takes, when `wanted` are left.
    [[nodiscard]] int stepsInPass(int wanted) const;

    void advance(const SlabInputs& inputs, const PlaneRing& from, const PlaneRing& to, Range planes, int firstStep,
                 int steps, cl::Event* event);
    void fillAtRest(const SlabInputs& inputs, const PlaneRing& ring);
    void writeFlow(const SlabInputs& inputs, const PlaneRing& ring, const CellRect& rect, const cl::Buffer& values);
    void readFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples, const cl::Buffer& values);
    void paintFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples, const cl::Memory& image);
    std::vector<kernel::Tally> survey(const SlabInputs& inputs, const PlaneRing& ring, Range planes, bool withChecksum);

private:
    void sample(cl::Kernel& launched, const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                const cl::Memory& values);

    cl::CommandQueue m_queue;
    Device m_device;
    Tiling m_tiling;
    int m_strips = 0;
    cl::Program m_scalar;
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
