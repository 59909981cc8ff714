#include <gmock/gmock.h>
#include <QString>
#include "scene/catalogue.hpp"
#include "scene/placement.hpp"
#include "scene/scene_writer.hpp"
#include "scene/shapes.hpp"
#include "support/meshes.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

constexpr auto tunnelText = R"(title = "t"
domain = { size = [8, 4], cells = 64 }
fluid.viscosity = 0.1
reference = { speed = 1, length = 1 }
sides = { left = { type = "inlet", velocity = [1, 0] }, right.type = "outlet" }
[[body]]
shape = "file"
)";

class SceneFiles : public testing::Test {
protected:
    [[nodiscard]] Scene with(const std::string& keys) const {
        return loadScene(folder.write("scene.toml", tunnelText + keys));
    }

    ScratchFolder folder;
    std::string wing = folder.write("formes/Aile é.DAT", rowsOf(ellipsePoints()));
    std::string brick = folder.write("brick.stl", binaryStl(boxCorners({0, 0, 0}, {10, 20, 30})));
};

TEST_F(SceneFiles, AShapeIsFittedUnlessItIsPlaced) {
    const Box fitted = boundsOf(with("path = 'formes/Aile é.DAT'").bodies.at(0).shape);
    EXPECT_NEAR(fitted.min.value.x, 1.4, 1e-6);
    EXPECT_NEAR(fitted.max.value.x, 3.4, 1e-6);
    EXPECT_NEAR(fitted.max.value.y, 2.2, 1e-6);

    const Box placed = boundsOf(
        with("path = 'brick.stl'\ncenter = [4, 2]\nscale = 0.1\ntilt = [90, 0]\nangle = 90").bodies.at(0).shape);
    EXPECT_NEAR(placed.max.value.x, 5.5, 1e-9);
    EXPECT_NEAR(placed.max.value.y, 2.5, 1e-9);
    EXPECT_THAT(refusalOf([&] { (void)with("path = 'absent.stl'"); }),
                testing::AllOf(HasSubstr("line 8"), HasSubstr("absent.stl cannot be read")));
    EXPECT_THAT(refusalOf([&] { (void)with("path = 'brick.stl'\nsize = 1\nscale = 1"); }), HasSubstr("only one"));
}

TEST_F(SceneFiles, AsWindowsSavesThemTheyAreTheSame) {
    const Scene clean = with("path = 'formes/Aile é.DAT'\n");
    for (const std::string& text : {tunnelText + std::string(R"(path = 'formes\Aile é.DAT')"), writeScene(clean)}) {
        const std::string saved = "\xef\xbb\xbf" + QString::fromStdString(text).replace("\n", "\r\n").toStdString();
        for (const char* name : {"Scène une.TOML", "scene.toml.txt"})
            EXPECT_EQ(loadScene(folder.write(name, saved)).bodies, clean.bodies) << name;
    }
}

TEST_F(SceneFiles, ASavedOneCarriesItsShapesEvenTwoOfOneName) {
    const std::string other = folder.write("other/brick.stl", binaryStl(sphereCorners(6)));
    const Scene scene = with(
        "path = 'brick.stl'\ncut = 0.3\nangle = 12.5\n[[body]]\nshape = 'file'\npath = "
        "'other/brick.stl'\n[[body]]\nshape = 'file'\npath = 'formes/Aile é.DAT'");
    const ScratchFolder elsewhere;
    const std::string text = writeScene(scene);
    const Scene moved = loadScene(elsewhere.write("moved.toml", text));
    EXPECT_EQ(moved.bodies.at(0), scene.bodies.at(0));
    EXPECT_EQ(std::get<Import>(moved.bodies.at(1).shape).model->walls,
              std::get<Import>(scene.bodies.at(1).shape).model->walls);
    EXPECT_EQ(moved.bodies.at(2), scene.bodies.at(2));
    EXPECT_THAT(refusalOf([&] { loadScene(elsewhere.write("a.toml", std::string(text).erase(text.size() - 60, 8))); }),
                HasSubstr("is damaged"));
}

/// Case 24 of the stress cases.
TEST_F(SceneFiles, EmptyCutHugeOrNewerOnesAreRefusedWithTheirName) {
    const std::string text = writeScene(with("path = 'brick.stl'"));
    const auto refusal = [&](const std::string& bytes) {
        return refusalOf([&] { loadScene(folder.write("a.toml", bytes)); });
    };
    EXPECT_THAT(refusal(""), HasSubstr("a.toml is empty"));
    EXPECT_THAT(refusal(text.substr(0, text.size() - 20)), HasSubstr("a.toml, line"));
    EXPECT_THAT(refusal(std::string(17 * mebibyte, '#')), HasSubstr("a.toml is larger than 16 MiB"));
    EXPECT_THAT(refusal("format = 99\nnew = 1"), HasSubstr("Update Flumen"));
}

}  // namespace

}  // namespace flumen
