#include "scene/scene_writer.hpp"
#include "scene/catalogue.hpp"
#include "scene/draft.hpp"
#include "scene/lesson.hpp"
#include "scene/scene_reader.hpp"
#include "scene/shapes.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

TEST(SceneWriter, EveryLessonReadsBackWithItsPlanAndItsLesson) {
    for (const auto& [name, scene] : lessons()) {
        const Scene again = parseScene(writeScene(scene), name);
        EXPECT_EQ(again.grid, scene.grid) << name;
        EXPECT_DOUBLE_EQ(makePlan(again).viscosity, makePlan(scene).viscosity) << name;
        EXPECT_EQ(*Draft::of(again).instruments, *Draft::of(scene).instruments) << name;
        EXPECT_EQ(again.viewing.layers, scene.viewing.layers) << name;
        EXPECT_EQ(again.lesson->text, scene.lesson->text) << name;
        EXPECT_EQ(again.lesson->number.theory.text(), scene.lesson->number.theory.text()) << name;
    }
}

TEST(SceneWriter, ASavedSceneGivesTheSameFlow) {
    for (const std::string& sides : sideMixes()) {
        const Scene scene = box({24, 16}, sides);
        EXPECT_EQ(checksumAfter(parseScene(writeScene(scene), ""), teamOf({pocl()}), 16),
                  checksumAfter(scene, teamOf({pocl()}), 16))
            << sides;
    }
}

TEST(SceneWriter, AnyBodiesAndNamesReadBackExactly) {
    EXPECT_TRUE(rc::check([] {
        Scene scene = box({12, 8, anyInt(0, 1) == 0 ? 1 : 6});
        scene.title = "Tom's \"café\" \\ \n[domain]\t# x";
        for (int i = 0; i < 4; ++i) scene.bodies.push_back(anyBody(scene.grid));
        scene.bodies[0].name = scene.title;
        scene.bodies.push_back({.shape = turnedBy(Box{{{1, 1, 0}}, {{3, 2, 0}}}, anyInt(1, 100))});
        const Scene again = parseScene(writeScene(scene), "");
        RC_ASSERT(again.title == scene.title);
        RC_ASSERT(again.bodies == scene.bodies);
    }));
}

TEST(SceneWriter, ASceneDrawnOutInto3dReadsBack) {
    const Scene flat = loadLesson("airfoil");
    const Scene again = parseScene(writeScene(treated(flat, {flat.method, 120, 3})), "");
    EXPECT_EQ(again.grid, (Grid{120, 72, 16}));
    EXPECT_NEAR(centreOf(again.bodies.at(0).shape).value.y, 1.8, 1e-12);
}

}  // namespace
}  // namespace flumen
