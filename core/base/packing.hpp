#pragma once
#include <bit>
#include <optional>
#include <span>
#include <string>

namespace flumen {

static_assert(std::endian::native == std::endian::little, "Files hold numbers as they lie in memory.");

template <class Values>
std::string_view bytesOf(const Values& values) {
    return {reinterpret_cast<const char*>(std::data(values)), std::span(values).size_bytes()};
}

/// One Zstandard frame, with its size and a checksum.
std::string compressed(std::string_view bytes);
/// None if the frame is damaged, or holds more than `most` bytes.
std::optional<std::string> decompressed(std::string_view frame, std::size_t most);

/// Base64, in lines.
std::string toBase64(std::string_view bytes);
std::string fromBase64(std::string_view text);

}  // namespace flumen
