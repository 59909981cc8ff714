#pragma once
#include "solver/picture.hpp"
#include "solver/slab_chain.hpp"

/// Gathers what each slab shows of itself.
namespace flumen {

std::vector<CellFlow> readSamples(SlabChain& chain, const Sampling& samples);

/// A row of it runs along y or, in a slice across y, along z.
Picture pictureOfFlow(SlabChain& chain, const Sampling& samples, const TextureLender& lend);

struct VortexMesh {
    int quads = 0;
    std::optional<Picture> vertices;  ///< as kernels/surface_net.h packs them; none if there are too many
};

/// The surface on which Q, in lattice units, is `level`.
VortexMesh pictureOfVortices(SlabChain& chain, const Sampling& samples, float level, int mostQuads,
                             const TextureLender& lend);

}  // namespace flumen
