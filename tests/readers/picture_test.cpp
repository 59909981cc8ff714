#include <gmock/gmock.h>
#include <QBuffer>
#include <QImage>
#include <QImageWriter>
#include "importing/shape_file.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

/// 96 by 64, with its upper left quarter in `ink`.
QImage quarter(QColor ink, QColor paper) {
    QImage picture(96, 64, QImage::Format_ARGB32);
    for (int i = 0; i < 96 * 64; ++i) picture.setPixelColor(i % 96, i / 96, i % 96 < 48 && i / 96 < 32 ? ink : paper);
    return picture;
}

std::string encoded(const QImage& picture, const char* format) {
    QBuffer bytes;
    EXPECT_TRUE(picture.save(&bytes, format)) << format;
    return bytes.data().toStdString();
}

void expectTheQuarter(const std::string& path) {
    SCOPED_TRACE(path);
    const ShapeFile file = readShapeFile(path);
    EXPECT_NEAR(std::get<PictureFacts>(file.facts).solidFraction, 0.25, 1e-3);
    EXPECT_NEAR(file.model.high.x - file.model.low.x, 48, 0.2);
    EXPECT_NEAR(file.model.low.y, 32, 0.2);
}

TEST(Pictures, DarkAndOpaqueIsSolidInEveryFormatAndOneThatIsCutOffIsRefused) {
    const ScratchFolder folder;
    expectTheQuarter(folder.write("alpha.png", encoded(quarter(Qt::black, QColor(0, 0, 0, 0)), "png")));
    expectTheQuarter(folder.write("misnamed.png", encoded(quarter(Qt::black, Qt::white), "jpg")));
    for (const char* format : {"png", "JPG", "bmp", "tiff", "webp", "pgm"}) {
        const std::string bytes = encoded(quarter(Qt::black, Qt::white), format);
        const std::string name = std::string("à b.") + format;
        expectTheQuarter(folder.write(name, bytes));
        EXPECT_THAT(refusalOf([&] { readShapeFile(folder.write(name, bytes.substr(0, bytes.size() - 30))); }),
                    HasSubstr(name + " cannot be read"));
    }
}

TEST(Pictures, AHugeOrBlankOneIsRefused) {
    const ScratchFolder folder;
    EXPECT_THAT(refusalOf([&] { readShapeFile(folder.write("a.pgm", "P5 30000 30000 255\n")); }),
                HasSubstr("30000 x 30000 pixels"));
    EXPECT_THAT(
        refusalOf([&] { readShapeFile(folder.write("a.png", encoded(quarter(Qt::yellow, Qt::white), "png"))); }),
        HasSubstr("nothing solid"));
}

TEST(Svgs, AreFramedByTheirViewBoxOrTheirSize) {
    const ScratchFolder folder;
    const auto svg = [&](std::string_view attributes, std::string_view body) {
        return folder.write("a.SVG", "<svg xmlns='http://www.w3.org/2000/svg' " + std::string(attributes) + ">" +
                                         std::string(body) + "</svg>");
    };
    expectTheQuarter(svg("width='96' height='64'", "<rect width='48' height='32'/>"));
    expectTheQuarter(svg("width='30mm' height='20mm' viewBox='-48 -32 96 64'",
                         "<rect x='-48' y='-32' width='48' height='32' fill='currentColor'/>"));
    expectTheQuarter(
        svg("width='100%' viewBox='0 0 96 64'",
            "<style>.a{fill:white}</style><clipPath id='c'><rect width='48' height='64'/></clipPath>"
            "<rect width='96' height='64' clip-path='url(#c)'/><rect class='a' y='32' width='96' height='32'/>"));
    EXPECT_NEAR(std::get<PictureFacts>(readShapeFile(svg("", "<circle r='7'/>")).facts).solidFraction, 0.785, 0.01);
    EXPECT_THAT(refusalOf([&] { readShapeFile(svg("viewBox='0 0 9 9'", "<rect")); }),
                HasSubstr("cannot be read as SVG"));
}

}  // namespace

}  // namespace flumen
