#include "runner/viewer.hpp"

#include <cmath>

namespace flumen {
namespace {

/// The finest samples of the whole box, up to `most`, that each device can take in the time of a few thousandths of a
/// second's steps.
Sampling affordableVolume(const Solver& solver, std::size_t most) {
    const Grid& grid = solver.plan().grid;
    const auto isTooFine = [&](const Sampling& samples) {
        return samples.count() > most || std::ranges::any_of(solver.chain().drivers(), [&](const auto& driver) {
                   const Device& device = driver->device();
                   const double affordable =
                       std::min(0.0015 * guessSpeed(device, grid), static_cast<double>(device.memoryBytes) / 500);
                   return static_cast<double>(samples.within(driver->spec.planes).count()) > std::max(affordable, 3e5);
               });
    };
    Sampling samples{grid.box()};
    while (isTooFine(samples)) ++samples.stride;
    return samples;
}

}  // namespace

std::optional<DisplayPath> Sights::pathOf(int slab) const {
    for (const auto& picture : {slices[2], slices[1], slices[0], volume, vortices}) {
        if (const auto path = picture ? picture->pathOf(slab) : std::nullopt) return path;
    }
    return std::nullopt;
}

Sights Viewer::look(Solver& solver, const View& view) {
    while (true) {
        Sights sights = takePictures(solver, view);
        const std::array all{sights.slices[0], sights.slices[1], sights.slices[2], sights.volume, sights.vortices};
        if (std::ranges::none_of(all, [](const auto& picture) { return picture && picture->wasRefused(); }))
            return sights;
    }
}

Sights Viewer::takePictures(Solver& solver, const View& view) {
    Sights sights;
    for (const int axis : allAxes) {
        if (const auto& slice = view.slices[axis])
            sights.slices[axis] = std::make_shared<const Picture>(solver.picture(*slice, m_lend));
    }
    if (view.wantsVolume) {
        // Its picture has a row for each x and z, and a GL of today allows this many.
        constexpr int mostRows = 8192;
        Sampling samples = affordableVolume(solver, 1 << 20);
        while (samples.columns() * samples.layers() > mostRows) ++samples.stride;
        sights.volume = std::make_shared<const Picture>(solver.picture(samples, m_lend));
    }
    if (view.vortexLevel) sights.vortices = lookForVortices(solver, *view.vortexLevel, view.mostVortexQuads);
    return sights;
}

std::shared_ptr<const Picture> Viewer::lookForVortices(Solver& solver, double level, int mostQuads) {
    const double steps = solver.plan().scale.toLattice(solver.scene().referenceTime());
    Sampling samples = affordableVolume(solver, 1 << 24);
    for (samples.stride = std::max(samples.stride, m_vortexStride);; ++samples.stride) {
        VortexMesh mesh = solver.vortices(samples, static_cast<float>(level / (steps * steps)), mostQuads, m_lend);
        if (!mesh.vertices) continue;
        // A finer grid also finds vortices that this one misses.
        const bool finerWouldFit =
            samples.stride > 1 && mesh.quads * std::pow(samples.stride / (samples.stride - 1.0), 2) < 0.6 * mostQuads;
        m_vortexStride = samples.stride - (finerWouldFit ? 1 : 0);
        return std::make_shared<const Picture>(std::move(*mesh.vertices));
    }
}

}  // namespace flumen
