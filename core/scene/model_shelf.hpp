#pragma once
#include <filesystem>
#include <map>
#include "base/progress.hpp"
#include "importing/model.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

/// The models that a scene's bodies name: those under its [embedded], or else files. Each is read once.
class ModelShelf {
public:
    /// Paths count from `folder`.
    ModelShelf(std::optional<Entry> embedded, std::filesystem::path folder, Progress progress)
        : m_embedded(std::move(embedded)), m_folder(std::move(folder)), m_progress(std::move(progress)) {}

    std::shared_ptr<const Model> at(const Entry& path);

    std::vector<std::string> warnings;

private:
    Model read(const Entry& path);

    std::optional<Entry> m_embedded;
    std::filesystem::path m_folder;
    Progress m_progress;
    std::map<std::string, std::shared_ptr<const Model>> m_models;
};

}  // namespace flumen
