#include "importing/picture_file.hpp"
#include <librsvg/rsvg.h>
#include <QBuffer>
#include <QImageReader>
#include <QtEndian>
#include <mutex>
#include "base/errors.hpp"
#include "base/files.hpp"
#include "importing/contours.hpp"
#include "lattice/grid.hpp"

namespace flumen {
namespace {

constexpr std::int64_t mostPixels = 250'000'000;
constexpr int mostTracedPerSide = 4096;
constexpr int svgPixels = 2048;

float solidityOf(QRgb pixel) {
    const float luma = static_cast<float>(299 * qRed(pixel) + 587 * qGreen(pixel) + 114 * qBlue(pixel)) / 1000;
    return Solidity::none + std::min(static_cast<float>(qAlpha(pixel)), 255 - luma);
}

/// `size` is the picture's in the units of its file.
ShapeFile traced(const QImage& picture, glm::dvec2 size, const std::string& name, const Progress& progress) {
    // Of pixels that are taken together, the most solid counts, so that thin lines last.
    const int together = divideUp(std::max(picture.width(), picture.height()), mostTracedPerSide);
    Solidity solidity{{divideUp(picture.width(), together), divideUp(picture.height(), together)}};
    solidity.values.assign(static_cast<std::size_t>(solidity.size.x) * solidity.size.y, Solidity::none);
    std::int64_t solidPixels = 0;
    for (int y = 0; y < picture.height(); ++y) {
        const QImage row =
            picture.copy(0, picture.height() - 1 - y, picture.width(), 1).convertToFormat(QImage::Format_ARGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(row.constBits());
        float* values = &solidity.values[static_cast<std::size_t>(y / together) * solidity.size.x];
        for (int x = 0; x < picture.width(); ++x) {
            const float value = solidityOf(pixels[x]);
            solidPixels += value > 0 ? 1 : 0;
            values[x / together] = std::max(values[x / together], value);
        }
        progress(0.5 + 0.4 * y / picture.height());
    }
    if (solidPixels == 0)
        throw InputError("{} has nothing solid in it. Solid is what is dark and opaque, so draw in black.", name);

    ShapeFile file{{.outline = contoursOf(solidity)},
                   PictureFacts{size, static_cast<double>(solidPixels) / picture.width() / picture.height()}};
    if (file.model.outline.size() > mostFacets)
        throw InputError("{} has an outline of over {} edges, the limit. Blur it, or make it smaller.", name,
                         mostFacets);
    const glm::vec2 perPixel = 1.0 * together * size / glm::dvec2(picture.width(), picture.height());
    for (Model::Edge& edge : file.model.outline) edge = {edge[0] * perPixel, edge[1] * perPixel};
    return file;
}

bool endsItsLastScan(const QByteArray& jpeg) {
    // Segments are skipped by their length, since one may hold a thumbnail with an end of its own.
    qsizetype at = 2;
    while (at + 4 <= jpeg.size() && jpeg[at] == '\xff' && jpeg[at + 1] != '\xda')
        at += jpeg[at + 1] == '\xff' ? 1 : 2 + qFromBigEndian<quint16>(jpeg.constData() + at + 2);
    return jpeg.indexOf("\xff\xd9", at) >= 0;
}

/// Qt fills in what these lack, with no complaint.
bool isCutOff(const QByteArray& format, const QByteArray& bytes) {
    if (format == "jpeg") return !endsItsLastScan(bytes);
    if (format == "bmp") return qFromLittleEndian<quint32>(bytes.constData() + 2) > bytes.size();
    return format == "gif" && !bytes.right(64).contains(QByteArray("\0;", 2));
}

template <class Object, auto release>
using Owned = std::unique_ptr<Object, decltype([](Object* object) { release(object); })>;

/// The part of its plane that an SVG means to show, and the viewport that puts it there.
std::pair<RsvgRectangle, RsvgRectangle> framingOf(RsvgHandle* svg) {
    gboolean hasViewBox = 0;
    RsvgRectangle frame{};
    rsvg_handle_get_intrinsic_dimensions(svg, nullptr, nullptr, nullptr, nullptr, &hasViewBox, &frame);
    frame.x = frame.y = 0;
    if (hasViewBox != 0 || rsvg_handle_get_intrinsic_size_in_pixels(svg, &frame.width, &frame.height) != 0)
        return {frame, frame};
    const RsvgRectangle page{0, 0, 1000, 1000};
    rsvg_handle_get_geometry_for_layer(svg, nullptr, &page, &frame, nullptr, nullptr);
    return {frame, page};
}

}  // namespace

ShapeFile readPicture(const std::filesystem::path& path, const Progress& progress) {
    const std::string content = readFile(path, 1024 * mebibyte, "a picture", progress.stage(0, 0.1));
    QByteArray bytes = QByteArray::fromRawData(content.data(), std::ssize(content));
    QBuffer buffer(&bytes);
    static std::once_flag once;
    std::call_once(once, QImageReader::setAllocationLimit,
                   static_cast<int>(mostPixels * sizeof(QRgba64) / mebibyte) + 1);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (std::int64_t{size.width()} * size.height() > mostPixels)
        throw InputError("{} has {} x {} pixels, and the limit is {} million. Make it smaller.", path.string(),
                         size.width(), size.height(), mostPixels / 1'000'000);
    const QByteArray format = reader.format();
    if (format.startsWith("svg")) return readSvg(path, progress);
    const bool isWhole = size.isValid() && !isCutOff(format, bytes);
    const QImage picture = isWhole ? reader.read() : QImage();
    if (picture.isNull())
        throw InputError("{} cannot be read as a picture: {}.", path.string(),
                         format.isEmpty() ? "its format is not known" : "it is damaged, or has been cut off");
    return traced(picture, {picture.width(), picture.height()}, path, progress);
}

ShapeFile readSvg(const std::filesystem::path& path, const Progress& progress) {
    const std::string bytes = readFile(path, 64 * mebibyte, "an SVG");
    GError* failure = nullptr;
    const auto check = [&] {
        const Owned<GError, g_error_free> owned(failure);
        if (owned)
            throw InputError("{} cannot be read as SVG: {}.", path.string(),
                             QString(owned->message).simplified().toStdString());
    };
    // With no address of its own, it can refer to no other file.
    const Owned<RsvgHandle, g_object_unref> svg(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &failure));
    check();
    progress(0.2);
    rsvg_handle_set_dpi(svg.get(), 96);
    const auto [frame, viewport] = framingOf(svg.get());
    if (!std::isnormal(frame.width) || !std::isnormal(frame.height) || frame.width < 0 || frame.height < 0)
        throw InputError("{} has no size, or nothing in it. Give it a viewBox.", path.string());

    QImage picture(
        QSizeF(frame.width, frame.height).scaled(svgPixels, svgPixels, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}),
        QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(
        cairo_image_surface_create_for_data(picture.bits(), CAIRO_FORMAT_ARGB32, picture.width(), picture.height(),
                                            static_cast<int>(picture.bytesPerLine())));
    const Owned<cairo_t, cairo_destroy> painter(cairo_create(surface.get()));
    cairo_scale(painter.get(), picture.width() / frame.width, picture.height() / frame.height);
    cairo_translate(painter.get(), -frame.x, -frame.y);
    rsvg_handle_render_document(svg.get(), painter.get(), &viewport, &failure);
    check();
    cairo_surface_flush(surface.get());
    return traced(picture, {frame.width, frame.height}, path, progress);
}

}  // namespace flumen
