#pragma once
#include <cstdlib>
#include <filesystem>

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

private:
    std::filesystem::path m_path;
};

}  // namespace flumen::lab
