#include <gmock/gmock.h>
#include <QRegularExpression>
#include "importing/shape_file.hpp"
#include "setup/imprint.hpp"
#include "setup/solid_mask.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;

/// The area or the volume that it has on a fine grid, in its file's units.
double sizeOnTheLattice(const Model& model) {
    const int cells = model.isFlat() ? 1000 : 300;
    const Grid grid{cells, cells, model.isFlat() ? 1 : cells};
    const Import shape{std::make_shared<const Model>(model),
                       {glm::dvec3(cells / 2.0)},
                       {0.8 * cells},
                       model.isFlat() ? glm::dvec2() : glm::dvec2(7, 4),
                       5};
    const SolidMask mask(grid.box(), {{.shape = shape}}, {.cell = {1}, .dimensions = grid.dimensions()});
    double solid = 0;
    grid.box().forEach([&](glm::ivec3 cell) { solid += mask.isSolid(cell) ? 1 : 0; });
    return solid * std::pow(model.longestSide() / shape.size.value, grid.dimensions());
}

void expectAnswers(const ShapeFile& file, const QString& answers) {
    const auto after = [&](const QString& pattern) {
        return QRegularExpression(pattern).match(answers).captured(1).toDouble();
    };
    if (const auto* airfoil = std::get_if<AirfoilFacts>(&file.facts)) {
        EXPECT_EQ(airfoil->points, after(R"((\d+) points)"));
        EXPECT_NEAR(airfoil->thickness, after(R"(t/c ([\d.]+))"), 2e-4);
        EXPECT_NEAR(airfoil->area, after(R"(area/c. (\d\.\d+))"), 1e-5);
        EXPECT_NEAR(sizeOnTheLattice(file.model) / std::pow(after(R"(chord ([\d.]+))"), 2) / airfoil->area, 1, 0.01);
    } else if (const auto* picture = std::get_if<PictureFacts>(&file.facts)) {
        EXPECT_NEAR(picture->solidFraction, after(R"(solid fraction (\d\.\d+))"),
                    answers.contains("pixels") ? 1e-4 : 1e-3);
        EXPECT_EQ(picture->size.x, after(R"((\d+) ×)"));
    } else {
        const auto& mesh = std::get<MeshFacts>(file.facts);
        const bool isOpen = answers.contains("not watertight");
        EXPECT_EQ(mesh.triangles, after(R"((\d+) triangles)"));
        EXPECT_EQ(mesh.openEdges, isOpen ? after(R"((\d+) open edges)") : 0);
        EXPECT_EQ(file.warnings.size(), isOpen ? 1 : 0);
        if (isOpen) return;
        EXPECT_NEAR(mesh.volume / after(R"(volume ([\d.e+]+))"), 1, 1e-4);
        EXPECT_NEAR(sizeOnTheLattice(file.model) / mesh.volume, 1, 0.01);
    }
}

TEST(SampleGeometry, EveryFileGivesItsAnswers) {
    const std::filesystem::path folder = FLUMEN_SOURCES "/../shared/geometry";
    if (!exists(folder / "SOURCES.md")) GTEST_SKIP() << "The samples are not at " << folder;
    std::string kind;
    int files = 0;
    for (const QString& line : QString::fromStdString(contentOf(folder / "SOURCES.md")).split('\n')) {
        if (line.startsWith("## ")) kind = line.mid(3).toStdString();
        if (!line.startsWith("| `")) continue;
        const std::filesystem::path path = folder / kind / line.section('`', 1, 1).toStdString();
        SCOPED_TRACE(path);
        expectAnswers(readShapeFile(path), line.section('|', 5, 5));
        ++files;
    }
    EXPECT_GE(files, 37);
}

}  // namespace

}  // namespace flumen
