#include "solver/pictures.hpp"

#include "kernels/surface_net.h"

namespace flumen {
namespace {

/// Adds a slab's rows to `picture`: by `paint`, into a texture, where the slab can be lent one, and otherwise by
/// `read`.
template <class Paint, class Read>
void addPatch(Picture& picture, int rows, Jobs& jobs, SlabDriver& driver, const TextureLender& lend, Paint paint,
              Read read) {
    Patch patch{driver.spec.id, Range{0, rows}.shifted(picture.height())};
    if (lend) patch.texture = lend(driver.device(), picture.width, rows);
    if (patch.texture) {
        jobs.start(driver, [paint, image = cl::ImageGL(patch.texture->image, true),
                            isRefused = patch.texture->isRefused](Slab& slab) {
            try {
                paint(slab, image);
            } catch (const cl::Error&) {
                *isRefused = true;  // if the device itself has failed, copying will show it
            }
        });
    } else {
        const auto texels = std::make_shared<std::vector<glm::vec4>>(static_cast<std::size_t>(rows) * picture.width);
        patch.texels = {texels, texels->data()};
        jobs.start(driver, [read, texels](Slab& slab) { read(slab, std::as_writable_bytes(std::span(*texels))); });
    }
    picture.patches.push_back(std::move(patch));
}

}  // namespace

std::vector<CellFlow> readSamples(SlabChain& chain, const Sampling& samples) {
    const auto all = std::make_shared<std::vector<CellFlow>>(samples.count());
    std::span<CellFlow> rest = *all;
    Jobs jobs;
    for (const auto& driver : chain.drivers()) {
        const Sampling part = samples.within(driver->spec.planes);
        if (part.box.empty()) continue;
        jobs.start(*driver, [all, part, into = rest.first(part.count())](Slab& slab) {
            slab.readFlow(part, std::as_writable_bytes(into));
        });
        rest = rest.subspan(part.count());
    }
    chain.finish(jobs);
    return std::move(*all);
}

Picture pictureOfFlow(SlabChain& chain, const Sampling& samples, const TextureLender& lend) {
    Picture picture{samples, samples.rows() > 1 ? samples.rows() : samples.layers()};
    Jobs jobs;
    for (const auto& driver : chain.drivers()) {
        const Sampling part = samples.within(driver->spec.planes);
        if (part.box.empty()) continue;
        addPatch(
            picture, static_cast<int>(part.count()) / picture.width, jobs, *driver, lend,
            [part, width = picture.width](Slab& slab, const cl::ImageGL& image) { slab.paintFlow(part, image, width); },
            [part](Slab& slab, std::span<std::byte> into) { slab.readFlow(part, into); });
    }
    chain.finish(jobs);
    return picture;
}

VortexMesh pictureOfVortices(SlabChain& chain, const Sampling& samples, float level, int mostQuads,
                             const TextureLender& lend) {
    std::vector<std::pair<SlabDriver*, VortexSearch>> searches;
    for (const auto& driver : chain.drivers()) {
        const Sampling own = samples.within(driver->spec.planes);
        if (own.box.empty()) continue;
        const auto twoColumnsFrom = [&](int x) {
            return readSamples(chain, samples.within({x, x + 2 * samples.stride}));
        };
        searches.emplace_back(driver.get(), VortexSearch{own,
                                                         {twoColumnsFrom(own.box.x.first - 2 * samples.stride),
                                                          twoColumnsFrom(own.box.x.end)},
                                                         level,
                                                         mostQuads});
    }
    Jobs finding;
    std::vector<std::shared_ptr<int>> counts;
    counts.reserve(searches.size());
    for (auto& [driver, search] : searches) {
        counts.push_back(
            finding.ask(*driver, [wanted = std::move(search)](Slab& slab) { return slab.findVortices(wanted); }));
    }
    chain.finish(finding);

    VortexMesh mesh;
    for (const auto& count : counts) mesh.quads += *count;
    if (mesh.quads > mostQuads) return mesh;
    Picture picture{samples, kernel::TEXELS_PER_MESH_ROW};
    Jobs fetching;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const int rows = divideUp<int>(*counts[i], kernel::QUADS_PER_MESH_ROW);
        if (rows == 0) continue;
        addPatch(
            picture, rows, fetching, *searches[i].first, lend,
            [rows](Slab& slab, const cl::ImageGL& image) { slab.paintVortices(image, rows); },
            [](Slab& slab, std::span<std::byte> into) { slab.readVortices(into); });
    }
    chain.finish(fetching);
    mesh.vertices = std::move(picture);
    return mesh;
}

}  // namespace flumen
