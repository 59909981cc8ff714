#pragma once
#include <filesystem>
#include <memory>
#include <string>
#include "base/progress.hpp"

class QSaveFile;

namespace flumen {

constexpr std::size_t mebibyte = 1 << 20;

/// The first bytes of a file, or all if it has fewer. Throws an InputError that names the file and the cause.
std::string readStart(const std::filesystem::path& path, std::size_t most, const Progress& progress = {});
/// Also throws one if it is empty or larger than `limit`, which is that of `kind`, like "a scene".
std::string readFile(const std::filesystem::path& path, std::size_t limit, std::string_view kind,
                     const Progress& progress = {});

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// Takes the place of a file whole, on commit(), or not at all. It makes the folder. Each call may throw an Error that
/// names the file and the cause.
class NewFile {
public:
    explicit NewFile(std::filesystem::path path);
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;
    ~NewFile();

    void write(std::string_view bytes);
    void seek(std::size_t offset);
    void commit();

private:
    void check(bool wentWell) const;

    std::filesystem::path m_path;
    std::unique_ptr<QSaveFile> m_file;
};

void saveFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace flumen
