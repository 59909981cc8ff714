#include "base/files.hpp"
#include <QSaveFile>
#include <fstream>
#include "base/errors.hpp"

namespace flumen {

std::string readStart(const std::filesystem::path& path, std::size_t most, const Progress& progress) {
    // A pipe or a device has no size to ask for.
    std::error_code unsized;
    const std::size_t size = file_size(path, unsized);
    const std::size_t expected = unsized ? 0 : std::min(size + 1, most);
    std::string bytes;
    bytes.reserve(expected);
    std::ifstream file(path, std::ios::binary);
    while (file && bytes.size() < most) {
        const std::size_t done = bytes.size();
        bytes.resize(std::min(done + 4 * mebibyte, done < expected ? expected : most));
        file.read(&bytes[done], static_cast<std::streamsize>(bytes.size() - done));
        bytes.resize(done + file.gcount());
        if (bytes.size() < expected) progress(static_cast<double>(bytes.size()) / static_cast<double>(expected));
    }
    if (!file.is_open() || file.bad())
        throw InputError("{} cannot be read: {}.", path.string(), std::generic_category().message(errno));
    return bytes;
}

std::string readFile(const std::filesystem::path& path, std::size_t limit, std::string_view kind,
                     const Progress& progress) {
    std::error_code unsized;
    const bool isTooLarge = file_size(path, unsized) > limit && !unsized;
    std::string bytes = isTooLarge ? "" : readStart(path, limit + 1, progress);
    if (isTooLarge || bytes.size() > limit)
        throw InputError("{} is larger than {} MiB, the limit for {}.", path.string(), limit / mebibyte, kind);
    if (bytes.empty()) throw InputError("{} is empty.", path.string());
    return bytes;
}

std::string extensionOf(const std::filesystem::path& path) {
    return QByteArray::fromStdString(path.extension()).toLower().toStdString();
}

NewFile::NewFile(std::filesystem::path path)
    : m_path(std::move(path)), m_file(std::make_unique<QSaveFile>(QString::fromStdString(m_path))) {
    if (m_file->fileName().toStdString() != m_path)
        throw Error("{} was not saved: its name is not UTF-8.", m_path.string());
    std::error_code failure;
    if (exists(m_path, failure) && !is_regular_file(m_path, failure))
        throw Error("{} was not saved: a folder or a device has that name.", m_path.string());
    if (m_path.has_parent_path()) create_directories(m_path.parent_path(), failure);
    if (failure) throw Error("{} was not saved: {}.", m_path.string(), failure.message());
    // With a buffer, Qt 6.4 commits a file whose last bytes found the disk full.
    check(m_file->open(QIODevice::WriteOnly | QIODevice::Unbuffered));
}

NewFile::~NewFile() = default;

void NewFile::check(bool wentWell) const {
    if (!wentWell) throw Error("{} was not saved: {}.", m_path.string(), m_file->errorString().toStdString());
}

void NewFile::write(std::string_view bytes) {
    // The cause of a short write shows only at the next.
    while (!bytes.empty()) {
        const qint64 written = m_file->write(bytes.data(), std::ssize(bytes));
        check(written > 0);
        bytes.remove_prefix(written);
    }
}

void NewFile::seek(std::size_t offset) { check(m_file->seek(static_cast<qint64>(offset))); }

void NewFile::commit() { check(m_file->commit()); }

void saveFile(const std::filesystem::path& path, std::string_view bytes) {
    NewFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace flumen
