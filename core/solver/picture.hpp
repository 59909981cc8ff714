#pragma once
#include <functional>
#include <memory>
#include <optional>

#include "compute/devices.hpp"
#include "lattice/flow_field.hpp"

namespace flumen {

/// A GL texture of RGBA floats that OpenCL can write. While someone holds it, nobody else is lent it.
struct SharedTexture {
    cl_mem image = nullptr;  ///< the lender keeps it alive
    unsigned name = 0;
};

/// One slab's part of a picture: in a texture, whose rows are columns of the flow, or else as values.
struct Patch {
    int slab = 0;
    Sampling samples;
    std::shared_ptr<const SharedTexture> texture;
    std::shared_ptr<const std::vector<CellFlow>> values;
};

enum class DisplayPath { interop, copy };

struct Picture {
    Sampling samples;
    std::vector<Patch> patches;

    /// None for a slab that is not in view.
    [[nodiscard]] std::optional<DisplayPath> pathOf(int slab) const {
        const auto patch = std::ranges::find(patches, slab, &Patch::slab);
        if (patch == patches.end()) return std::nullopt;
        return patch->texture ? DisplayPath::interop : DisplayPath::copy;
    }
};

/// Lends a texture that holds these samples and that GL has finished with, or none if the device cannot share.
using TextureLender = std::function<std::shared_ptr<const SharedTexture>(const Device&, const Sampling&)>;

}  // namespace flumen
