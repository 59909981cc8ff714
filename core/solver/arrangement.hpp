#pragma once
#include <optional>
#include <vector>

#include "lattice/grid.hpp"
#include "solver/tiling.hpp"

namespace flumen {

constexpr int deepestHalo = 64;

/// The deepest that Flumen chooses by itself. The planes of a 3D grid are too dear to keep and repeat many of.
int deepestUsefulHalo(const Plan& plan);

enum class BufferLayout { perDevice, subBuffers };

struct SlabSpec {
    int id = 0;  ///< a slab that keeps its id, device and tiling keeps its planes where they are
    int device = 0;
    Range planes;
    Tiling tiling;
    double throttle = 1;

    bool operator==(const SlabSpec&) const = default;
};

/// Who computes what. No arrangement changes the answer.
struct Arrangement {
    std::vector<SlabSpec> slabs;  ///< from left to right, covering the grid, none empty
    BufferLayout layout = BufferLayout::perDevice;
    int haloDepth = 1;              ///< also the steps between exchanges; no slab is narrower
    bool halosThroughHost = false;  ///< even between slabs that share a context
    bool savesMemory = false;       ///< keeps rings tight even where there is room for two copies

    [[nodiscard]] std::vector<int> ids() const;
    bool operator==(const Arrangement&) const = default;
};

/// Cuts `planes` in proportion to `weights`. A part that would be under half of `narrowest` gets nothing, and the
/// others get at least `narrowest`, or all there is. Some weight must be positive.
std::vector<Range> partition(int planes, std::vector<double> weights, int narrowest);

}  // namespace flumen
