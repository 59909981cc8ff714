#include "base/packing.hpp"
#include <zstd.h>
#include <QByteArray>
#include <memory>

namespace flumen {

std::string compressed(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // with that much room, nothing else can fail
    frame.resize(size);
    return frame;
}

std::optional<std::string> decompressed(std::string_view frame, std::size_t most) {
    constexpr std::size_t highestRatio = ZSTD_BLOCKSIZE_MAX / 4;  // a block takes four bytes or more
    const std::size_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > std::min(most, highestRatio * frame.size())) return std::nullopt;
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) != size) return std::nullopt;
    return bytes;
}

std::string toBase64(std::string_view bytes) {
    constexpr std::size_t bytesPerLine = 90;
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += bytesPerLine) {
        const std::string_view line = bytes.substr(at, bytesPerLine);
        text += QByteArray::fromRawData(line.data(), std::ssize(line)).toBase64().toStdString() + '\n';
    }
    return text;
}

std::string fromBase64(std::string_view text) {
    return QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text))).toStdString();
}

}  // namespace flumen
