#pragma once
#include <glm/vec4.hpp>

#include "compute/buffers.hpp"
#include "solver/slab_kernels.hpp"

namespace flumen {

/// What a slab needs to find its part of the vortex surfaces.
struct VortexSearch {
    Sampling own;
    /// The columns of samples just before and just after its own: two of each, but for the ends of the box.
    std::array<std::vector<CellFlow>, 2> borders;
    float level = 0;  ///< of Q, in lattice units
    int mostQuads = 0;
};

/// The launches of kernels/fields/vortices.cl for one slab.
class SlabVortices {
public:
    SlabVortices(const cl::Program& program, const Device& device, cl::CommandQueue queue);

    /// Returns how many quads there are. If that is not too many, they are kept, in whole rows of a mesh's texture.
    int find(const VortexSearch& search, SlabKernels& kernels, const SlabInputs& inputs, const PlaneRing& ring);
    [[nodiscard]] const cl::Buffer& vertices() const { return m_vertices.buffer(); }

    /// Launches each kernel on nothing.
    static void warmUp(const cl::Program& program, const Device& device, const cl::CommandQueue& queue);

private:
    Device m_device;
    cl::CommandQueue m_queue;
    cl::Context m_context;
    cl::Kernel m_measureSwirl;
    cl::Kernel m_findVortices;
    ScratchBuffer m_flow;
    ScratchBuffer m_calm;
    ScratchBuffer m_vertices;
    cl::Buffer m_count;
};

}  // namespace flumen
