#include "importing/model.hpp"
#include <algorithm>
#include <cstring>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include "base/packing.hpp"

namespace flumen {
namespace {

void forEachList(auto& model, const auto& visit) {
    visit(model.outline);
    visit(model.vertices);
    visit(model.walls);
    visit(model.caps);
    visit(model.sheets);
}

}  // namespace

double Model::longestSide() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }

bool Model::measure() {
    low = glm::dvec3(std::numeric_limits<double>::max());
    high = -low;
    bool isFinite = true;
    const auto include = [&](glm::dvec3 point) {
        isFinite = isFinite && std::isfinite(point.x + point.y + point.z);
        low = glm::min(low, point);
        high = glm::max(high, point);
    };
    for (const Edge& edge : outline) {
        for (const glm::vec2 end : edge) include({end, 0});
    }
    std::ranges::for_each(vertices, include);
    return isFinite && longestSide() > 0;
}

std::string packed(const Model& model) {
    std::string bytes;
    forEachList(model, [&](const auto& list) {
        bytes.append(bytesOf(std::array{std::uint64_t{list.size()}})).append(bytesOf(list));
    });
    return toBase64(compressed(bytes));
}

std::optional<Model> unpacked(std::string_view text) {
    constexpr std::size_t mostBytesPerFacet = 96;  // three vertices of its own, and three caps
    const std::string bytes = decompressed(fromBase64(text), mostBytesPerFacet * mostFacets).value_or("");
    std::string_view rest = bytes;
    bool isWhole = true;
    const auto take = [&](void* into, std::size_t size) {
        isWhole = isWhole && size <= rest.size();
        if (!isWhole || size == 0) return;
        std::memcpy(into, rest.data(), size);
        rest.remove_prefix(size);
    };
    Model model;
    forEachList(model, [&](auto& list) {
        std::uint64_t count = 0;
        take(&count, sizeof count);
        isWhole = isWhole && count <= rest.size() / sizeof list[0];
        if (isWhole) list.resize(count);
        take(list.data(), bytesOf(list).size());
    });
    const auto isOfVertices = [&](glm::uvec3 corners) {
        return std::max({corners.x, corners.y, corners.z}) < model.vertices.size();
    };
    for (const Model::Triangles* triangles : {&model.walls, &model.caps, &model.sheets})
        isWhole = isWhole && std::ranges::all_of(*triangles, isOfVertices);
    if (!isWhole || !rest.empty() || model.isFlat() != model.vertices.empty() || !model.measure()) return std::nullopt;
    return model;
}

}  // namespace flumen
