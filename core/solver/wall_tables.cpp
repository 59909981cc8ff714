#include "solver/wall_tables.hpp"

namespace flumen {

WallTables::WallTables(const Geometry& geometry, Range planes) : index(planes.size()) {
    constexpr int blockRows = kernel::ROWS_PER_BLOCK;
    for (int x = planes.first; x < planes.end; ++x) {
        std::uint32_t& start = index[x - planes.first];
        const std::span<const WallLink> ofPlane = geometry.linksOf(x);
        if (std::ranges::all_of(ofPlane, &WallLink::isPlain)) continue;
        const std::size_t blocks = start = index.size();
        index.resize(blocks + std::size_t{2} * divideUp(geometry.plan().grid.ny, blockRows));
        for (const WallLink& link : ofPlane) {
            if (link.isPlain()) continue;
            std::uint32_t* block = &index[blocks + std::size_t{2} * (link.y / blockRows)];
            const std::uint32_t bit = 1U << (link.y % blockRows);
            if (block[0] == 0) block[1] = links.size();
            if ((block[0] & bit) == 0) links.emplace_back();
            block[0] |= bit;
            const int i = kernel::linkOf(link.q);
            const Interpolation weights = link.interpolation();
            links.back().ofArrived[i] = weights.ofArrived;
            links.back().ofLeft[i] = weights.ofLeft;
            links.back().push[i] = weights.push;
        }
    }

    constexpr int termsPerGroup = 1024;
    for (int body = 0; const auto& ofBody : loadTermsOf(geometry, planes)) {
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
