#include "lesson/flow_cache.hpp"

#include <fmt/core.h>
#include <fstream>
#include <span>

#include "base/system.hpp"
#include "scene/lesson.hpp"
#include "scene/scene_writer.hpp"

namespace flumen {
namespace {

std::size_t hashOf(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

std::string_view bytesOf(const std::vector<CellFlow>& cells) {
    return {reinterpret_cast<const char*>(cells.data()), std::span(cells).size_bytes()};
}

/// A file's first line, which changes with all that the flow depends on and with each of its bytes.
std::string sealOf(Scene scene, const std::vector<CellFlow>& cells) {
    const Seconds time = scene.lesson->development;
    scene.lesson.reset();
    scene.viewing = {};
    scene.dyeRakes.clear();
    return fmt::format("Flumen {} flow at {} s, {:x} {:x}", FLUMEN_VERSION, time.value, hashOf(writeScene(scene)),
                       hashOf(bytesOf(cells)));
}

}  // namespace

std::optional<FlowCache> FlowCache::usual() {
    const std::optional<std::filesystem::path> folder = userCacheFolder();
    return folder ? std::optional(FlowCache(*folder / "flumen" / "flows")) : std::nullopt;
}

std::filesystem::path FlowCache::fileOf(const Scene& scene) const {
    return m_folder / fmt::format("{:x}-{}", hashOf(scene.title), scene.grid.text("x"));
}

std::optional<FlowField> FlowCache::load(const Scene& scene) const {
    std::ifstream file(fileOf(scene), std::ios::binary);
    std::array<char, 128> seal{};
    if (!file.getline(seal.data(), seal.size())) return std::nullopt;
    std::vector<CellFlow> cells(scene.grid.cells());
    file.read(reinterpret_cast<char*>(cells.data()), std::ssize(bytesOf(cells)));
    if (!file || seal.data() != sealOf(scene, cells)) return std::nullopt;
    return FlowField(scene.grid.box(), std::move(cells));
}

void FlowCache::store(const Scene& scene, const FlowField& flow) const {
    std::error_code ignored;
    create_directories(m_folder, ignored);
    // Two programs that write at once can only spoil the seal.
    std::ofstream(fileOf(scene), std::ios::binary) << sealOf(scene, flow.cells()) << '\n' << bytesOf(flow.cells());
}

}  // namespace flumen
