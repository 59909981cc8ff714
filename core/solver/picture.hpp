#pragma once
#include <atomic>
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
    /// Set where the driver would not let OpenCL write it after all. The picture is then no good, and the lender lends
    /// that device no more.
    std::shared_ptr<std::atomic<bool>> isRefused;
};

/// One slab's part of a picture: some of its rows, at the start of a texture or else as texels.
struct Patch {
    int slab = 0;
    Range rows;
    std::shared_ptr<const SharedTexture> texture;
    std::shared_ptr<const void> texels;
};

enum class DisplayPath { interop, copy };

/// Rows of RGBA floats for the window: samples of the flow in their order, or the vertices of a mesh.
struct Picture {
    Sampling samples;
    int width = 0;
    std::vector<Patch> patches;

    [[nodiscard]] int height() const { return patches.empty() ? 0 : patches.back().rows.end; }
    [[nodiscard]] bool wasRefused() const {
        return std::ranges::any_of(patches,
                                   [](const Patch& patch) { return patch.texture && *patch.texture->isRefused; });
    }
    /// None for a slab that is not in view.
    [[nodiscard]] std::optional<DisplayPath> pathOf(int slab) const {
        const auto patch = std::ranges::find(patches, slab, &Patch::slab);
        if (patch == patches.end()) return std::nullopt;
        return patch->texture ? DisplayPath::interop : DisplayPath::copy;
    }
};

/// Lends a texture of at least this size that GL has finished with, or none if the device cannot share.
using TextureLender = std::function<std::shared_ptr<const SharedTexture>(const Device&, int width, int height)>;

}  // namespace flumen
