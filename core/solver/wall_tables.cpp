#include "solver/wall_tables.hpp"

#include "solver/tiling.hpp"

namespace flumen {
namespace {

constexpr int blockSpots = kernel::SPOTS_PER_BLOCK;

std::size_t indexLengthPerPlane(const Grid& grid) {
    return std::size_t{2} * divideUp(layoutOf(grid).pitch, blockSpots);
}

}  // namespace

std::size_t WallTables::bytesFor(const Geometry& geometry, Range planes) {
    const Grid& grid = geometry.plan().grid;
    // A link has up to three terms, and a cell's links are about a quarter of its directions.
    constexpr std::size_t perLink = 3 * sizeof(kernel::LoadTerm) + 6 * sizeof(kernel::Interpolation);
    std::size_t bytes = 0;
    for (int x = planes.first; x < planes.end; ++x) {
        const std::size_t links = geometry.linksOf(x).size();
        if (links > 0) bytes += perLink * links + sizeof(std::uint32_t) * indexLengthPerPlane(grid);
    }
    return bytes;
}

WallTables::WallTables(const Geometry& geometry, Range planes) : index(planes.size()) {
    const Grid& grid = geometry.plan().grid;
    const VelocitySet& set = VelocitySet::of(grid);
    const PlaneLayout layout = layoutOf(grid);
    const int perCell = set.size() - 1;
    for (int x = planes.first; x < planes.end; ++x) {
        const std::span<const WallLink> ofPlane = geometry.linksOf(x);
        if (std::ranges::all_of(ofPlane, &WallLink::isPlain)) continue;
        const std::size_t blocks = index[x - planes.first] = index.size();
        index.resize(blocks + indexLengthPerPlane(grid));
        for (const WallLink& link : ofPlane) {
            if (link.isPlain()) continue;
            const int spot = layout.spotOf(link.y, link.z);
            std::uint32_t* block = &index[blocks + std::size_t{2} * (spot / blockSpots)];
            const std::uint32_t bit = 1U << (spot % blockSpots);
            if (block[0] == 0) block[1] = links.size() / perCell;
            if ((block[0] & bit) == 0) links.resize(links.size() + perCell);
            block[0] |= bit;
            links[links.size() - perCell + kernel::linkIn(set.dimensions(), link.q)] = link.interpolation(set);
        }
    }

    constexpr int termsPerGroup = 1024;
    const auto ofBodies = loadTermsOf(geometry, planes);
    terms.reserve(
        std::transform_reduce(ofBodies.begin(), ofBodies.end(), std::size_t{}, std::plus(), std::ranges::size));
    for (int body = 0; const auto& ofBody : ofBodies) {
        for (int first = 0; first < std::ssize(ofBody); first += termsPerGroup) {
            groupStarts.push_back(static_cast<int>(terms.size()) + first);
            groupBodies.push_back(body);
        }
        terms.insert(terms.end(), ofBody.begin(), ofBody.end());
        ++body;
    }
    groupStarts.push_back(static_cast<int>(terms.size()));
}

}  // namespace flumen
