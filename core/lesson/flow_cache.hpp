#pragma once
#include <filesystem>

#include "lattice/flow_field.hpp"
#include "scene/scene.hpp"

namespace flumen {

/// Keeps each lesson's developed flow in a file. It only ever saves time: a file that is missing, stale or damaged
/// counts as none, and one that cannot be written is left out.
class FlowCache {
public:
    explicit FlowCache(std::filesystem::path folder) : m_folder(std::move(folder)) {}
    /// That of this user, if they have a home.
    static std::optional<FlowCache> usual();

    [[nodiscard]] std::optional<FlowField> load(const Scene& scene) const;
    void store(const Scene& scene, const FlowField& flow) const;

private:
    /// One for each title and grid, so that a lesson which is being written does not fill the disk.
    [[nodiscard]] std::filesystem::path fileOf(const Scene& scene) const;

    std::filesystem::path m_folder;
};

}  // namespace flumen
