#include "scene/scene_reader.hpp"

#include <filesystem>
#include <fstream>

#include "scene/catalogue.hpp"
#include "support/lab.hpp"
#include "support/refusal.hpp"

namespace flumen {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string valid = R"toml(format = 1
title = "Cylinder in a channel"
[domain]
size = [2.2, 0.41]
cells = [440, 82]
[fluid]
viscosity = 0.001
[reference]
speed = 0.2
length = 0.1
[sides]
left = { type = "inlet", velocity = ["4*0.3*y*(0.41-y)/0.41^2", 0] }
right = { type = "outlet" }
[[body]]
name = "cylinder"
shape = "circle"
center = [0.2, 0.2]
radius = 0.05
[[probe]]
name = "front"
at = [0.15, 0.2]
)toml";

using lab::refusalOf;

std::string refusalOfEdit(const std::string& from, const std::string& to) {
    std::string text = valid;
    text.replace(text.find(from), from.size(), to);
    return refusalOf([&] { makePlan(parseScene(text, "a.toml")); });
}

TEST(SceneFile, GivesItsValuesAndTheDefaults) {
    const Scene scene = parseScene(valid, "a.toml");
    EXPECT_EQ(scene.grid, (Grid{440, 82}));
    EXPECT_DOUBLE_EQ(scene.cellSize.value, 0.005);
    EXPECT_DOUBLE_EQ(scene.reynolds(), 20);
    EXPECT_EQ(scene.density.value, 1);
    EXPECT_EQ(scene.sides[topSide].type, SideType::wall);
    EXPECT_EQ(scene.bodies.at(0), (Body{"cylinder", Ball{{{0.2, 0.2, 0}}, {0.05}}}));
    EXPECT_DOUBLE_EQ(makePlan(scene).scale.step.value, 0.05 * 0.005 / 0.2);
}

TEST(SceneFile, ReadsTheSameWithAByteOrderMarkAndWindowsLineEnds) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : valid) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_EQ(parseScene(saved, "a.toml").bodies, parseScene(valid, "a.toml").bodies);
}

TEST(SceneFile, EachMistakeIsNamedWithItsLineAndItsFix) {
    EXPECT_THAT(refusalOfEdit("viscosity", "viscocity"), AllOf(HasSubstr("line 7"), HasSubstr("is \"viscosity\"")));
    EXPECT_THAT(refusalOfEdit("0.001", "0,001"), AllOf(HasSubstr("line 7"), HasSubstr("decimal points")));
    EXPECT_THAT(refusalOfEdit("0.001", "nan"), HasSubstr("finite number"));
    EXPECT_THAT(refusalOfEdit("0.001", "-1"), HasSubstr("greater than 0"));
    EXPECT_THAT(refusalOfEdit("2.2, 0.41", "2.2, 0.412"), HasSubstr("size = [2.2, 0.41]"));
    EXPECT_THAT(refusalOfEdit("440, 82", "440, 100"), HasSubstr("cells = [440, 82]"));
    EXPECT_THAT(refusalOfEdit("2.2, 0.41", "2.2, 0.41, 0.41"), AllOf(HasSubstr("line 5"), HasSubstr("three values")));
    EXPECT_THAT(refusalOfEdit("format = 1", "format = 2"), HasSubstr("Update Flumen"));
    EXPECT_THAT(refusalOfEdit("\"outlet\"", "\"periodic\""), HasSubstr("opposite must be too"));
    EXPECT_THAT(refusalOfEdit("4*0.3", "4*speed"), AllOf(HasSubstr("line 12"), HasSubstr("not a formula")));
    EXPECT_THAT(refusalOfEdit("4*0.3", "4*0,3"), HasSubstr("comma"));
    EXPECT_THAT(refusalOfEdit("4*0.3", "1/x"), HasSubstr("no finite value"));
    EXPECT_THAT(refusalOfEdit("\"inlet\"", "\"wall\""), HasSubstr("points through the wall"));
    EXPECT_THAT(refusalOfEdit("\"outlet\"", "\"pressure\""), HasSubstr("needs \"pressure\""));
    EXPECT_THAT(refusalOfEdit("\"outlet\"", "\"outlet\", pressure = 1"), HasSubstr("type = \"pressure\""));
    EXPECT_THAT(refusalOfEdit("\"circle\"", "\"box\"\nspin = 1"), HasSubstr("only to a circle"));
    EXPECT_THAT(refusalOfEdit("[[body]]", "[solver]\nsmagorinsky = -1\n[[body]]"), HasSubstr("from 0"));
    EXPECT_THAT(refusalOfEdit("[[body]]", "[body]"), HasSubstr("double brackets"));
    EXPECT_THAT(refusalOfEdit("[0.15, 0.2]", "[15, 20]"), HasSubstr("outside the box"));
    EXPECT_THAT(refusalOf([] { parseScene("", "a.toml"); }), AllOf(HasSubstr("a.toml"), HasSubstr("needs \"domain\"")));
}

TEST(SceneFile, WithThreeSizesIs3d) {
    const Scene scene = loadLesson("sphere", {"body=[{shape='cylinder', from=[0,0,0], to=[0,3,4], radius=1, spin=10},"
                                              "{shape='stroke', points=[[1,2,3]], radius=1, through='y'}]",
                                              "view.slices={x=0.5}"});
    EXPECT_EQ(scene.grid, (Grid{192, 96, 96}));
    EXPECT_EQ(scene.sides[frontSide].type, SideType::slip);
    EXPECT_LT(glm::distance(scene.bodies.at(0).spin.value, {0, 6, 8}), 1e-12);
    EXPECT_EQ(std::get<Stroke>(scene.bodies.at(1).shape).through, 1);
    EXPECT_THAT(scene.viewing.slices, testing::ElementsAre(Metres{0.5}, std::nullopt, std::nullopt));
}

TEST(SceneFile, WhatBelongsToTheOtherDimensionIsNamed) {
    const auto refusalIn = [](const std::string& lesson, const std::string& setting) {
        return refusalOf([&] { makePlan(loadLesson(lesson, {setting})); });
    };
    EXPECT_THAT(refusalIn("sphere", "body.sphere.center=[0.2,0.2]"), HasSubstr("three values"));
    EXPECT_THAT(refusalIn("sphere", "body.sphere.shape=circle"), HasSubstr(R"("sphere" or "cylinder")"));
    EXPECT_THAT(refusalIn("sphere", "domain.size=[0.96,0.48,0.482]"), HasSubstr("96.4 cells deep"));
    EXPECT_THAT(refusalIn("sphere", "domain.cells=[192,96,90]"), HasSubstr("cells = [192, 96, 96]"));
    EXPECT_THAT(refusalIn("sphere", "probe.wake.at=[0.1,0.1,0.6]"), HasSubstr("outside the box"));
    EXPECT_THAT(refusalIn("sphere", "view.slices={z=1}"), HasSubstr("outside the box"));
    EXPECT_THAT(refusalIn("cube", "sides.front={type='wall',velocity=[0,0,1]}"), HasSubstr("its z part"));
    EXPECT_THAT(refusalIn("cylinder", "sides.back.type=slip"), HasSubstr("3D box"));
    EXPECT_THAT(refusalIn("cylinder", "initial.pressure=z"), HasSubstr("formula in x and y"));
    EXPECT_THAT(refusalIn("cylinder", "reference.area=1"), HasSubstr("only to a 3D scene"));
}

TEST(SceneFile, SettingsReachTablesAndNamedEntries) {
    const Scene scene =
        parseScene(valid, "a.toml", {"fluid.viscosity=0.002", "body.cylinder.radius=0.1", "sides.top.type=slip"});
    EXPECT_EQ(scene.viscosity.value, 0.002);
    EXPECT_EQ(std::get<Ball>(scene.bodies[0].shape).radius.value, 0.1);
    EXPECT_EQ(scene.sides[topSide].type, SideType::slip);
    EXPECT_THAT(refusalOf([] { parseScene(valid, "a.toml", {"fluid.viscocity=1"}); }),
                AllOf(HasSubstr("--set"), HasSubstr("\"viscosity\"")));
}

TEST(Catalogue, RefusesWhatIsMissingOrTooLarge) {
    EXPECT_THAT(refusalOf([] { loadScene("cylindre"); }), HasSubstr("nearest lesson is \"cylinder\""));
    const std::string path = testing::TempDir() + "flumen huge scène.toml";
    std::ofstream(path) << valid;
    EXPECT_EQ(loadScene(path).title, "Cylinder in a channel");
    std::filesystem::resize_file(path, std::uintmax_t{1} << 32);
    EXPECT_THAT(refusalOf([&] { loadScene(path); }), HasSubstr("larger than 16 MiB"));
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace flumen
