#pragma once
#include <cstdlib>
#include <filesystem>
#include "base/files.hpp"

namespace flumen::lab {

/// A new folder, which goes when this does.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = std::filesystem::temp_directory_path() / "flumen-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("No scratch folder can be made.");
        m_path = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        remove_all(m_path, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Returns its path.
    [[nodiscard]] std::string write(const std::string& name, std::string_view bytes) const {
        saveFile(m_path / name, bytes);
        return m_path / name;
    }

private:
    std::filesystem::path m_path;
};

inline std::string contentOf(const std::filesystem::path& path) { return readStart(path, 256 * mebibyte); }

}  // namespace flumen::lab
