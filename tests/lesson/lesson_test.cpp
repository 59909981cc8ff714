#include <fstream>

#include "lesson/control.hpp"
#include "lesson/flow_cache.hpp"
#include "lesson/tutor.hpp"
#include "scene/catalogue.hpp"
#include "scene/shapes.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;

using Status = LessonReading::Status;
using testing::HasSubstr;

std::string refusalOf(const std::string& lesson, const std::string& setting) {
    return lab::refusalOf([&] { loadLesson(lesson, {setting}); });
}

TEST(LessonFiles, MistakesAreNamed) {
    EXPECT_THAT(refusalOf("venturi", "lesson.number.measured=thraot_p"), HasSubstr(R"(nearest that is: "throat_p")"));
    EXPECT_THAT(refusalOf("venturi", "lesson.number.theory=0,5*U"), HasSubstr("comma"));
    EXPECT_THAT(refusalOf("venturi", "lesson.number.theory=(U"), HasSubstr("not a formula"));
    EXPECT_THAT(refusalOf("magnus", "lesson.control.bodies=['wing']"), HasSubstr("no circle of that name"));
    EXPECT_THAT(refusalOf("cylinder", "lesson.control.range=[0,100]"), HasSubstr("must lie between"));
    EXPECT_THAT(refusalOf("cylinder", "lesson.control.of=g"), HasSubstr("fluid.acceleration"));
    EXPECT_THAT(refusalOf("cylinder", "lesson.plot.against=y"), HasSubstr("[[profile]]"));
    EXPECT_THAT(refusalOf("cylinder", "lesson.coarser=[101]"), HasSubstr("multiples of 2"));
    EXPECT_THAT(refusalOf("airfoil", "body.wing.naca='23012'"), HasSubstr("four digits"));
}

TEST(LessonFiles, ASettingThatTakesAwayWhatTheLessonNamesStillGivesAScene) {
    EXPECT_EQ(loadLesson("magnus", {"body=[]"}).lesson, nullptr);
    EXPECT_THAT(loadLesson("channel", {"domain.size=[2,1]"}).profiles, testing::IsEmpty());
    EXPECT_THAT(loadLesson("cavity", {"domain.size=[1,0.5]"}).dyeRakes, testing::IsEmpty());
    EXPECT_FALSE(loadLesson("magnus", {"domain.cells=400"}).lesson->isAsWritten);
}

TEST(Expressions, HaveTablesAndNoValueBeyondThem) {
    const Expression table("table(t, 0,1, 2,5, 3,0)", "", {"t"});
    EXPECT_DOUBLE_EQ(table.at({{"t", 1}}), 3);
    EXPECT_TRUE(std::isnan(table.at({{"t", 3.1}})));
    EXPECT_TRUE(std::isnan(table.at({})));
}

TEST(Controls, ReadBackWhatWasSetAndDoNotCountAsDrawing) {
    EXPECT_TRUE(rc::check([] {
        const Scene& scene = lessons()[anyInt(0, static_cast<int>(lessons().size()) - 1)].scene;
        const Control& control = scene.lesson->control;
        Choices choices{Draft::of(scene), scene.lesson->team ? teamFor(*scene.lesson->team, {}) : Team(),
                        Treatment::of(scene)};
        for (int i = 0; i < 5; ++i) {
            const double value = std::lerp(control.lowest, control.highest, anyInt(-20, 120) / 100.0);
            turn(control, value, scene, choices);
            RC_ASSERT(std::abs(settingOf(control, scene, choices).value() - nearestSetting(control, value)) <
                      1e-9 * control.highest);
        }
        RC_ASSERT(!isRedrawn(scene, choices.draft));
        std::vector<Body> bodies = *choices.draft.bodies;
        bodies.empty() ? bodies.push_back({.shape = Ball{}})
                       : void(bodies[0].shape = movedBy(bodies[0].shape, {{scene.cellSize.value, 0, 0}}));
        choices.draft.bodies = std::make_shared<const std::vector<Body>>(bodies);
        RC_ASSERT(isRedrawn(scene, choices.draft));
    }));
}

TEST(LessonTeams, UseTwoDevicesWhereThereAreTwoAndOtherwiseThrottleOne) {
    const LessonTeam wanted = loadLesson("slowest-device").lesson->team.value();
    EXPECT_THAT(teamFor(wanted, teamOf({3, 1})).members,
                testing::ElementsAre(Member{0, 3, 0.5, 1}, Member{1, 1, 0.5, 1}));
    EXPECT_THAT(teamFor(wanted, teamOf({3})).members,
                testing::ElementsAre(Member{0, 3, 0.5, 0.6}, Member{1, 3, 0.5, 0.2}));
}

Tutor::Sample sampleAt(double time, Quantities quantities, double reynolds = 100) {
    quantities.insert({{"t", time}, {"Re", reynolds}, {"nu", 0.1 / reynolds}, {"U", 1}, {"L", 0.1}});
    return {time, quantities};
}

TEST(Tutor, SaysSettlingUntilTheNumberHoldsStillAndAgainWhenTheControlMoves) {
    Tutor tutor(loadLesson("cylinder").lesson);  // it must hold for 1 s
    for (int i = 0; i < 20; ++i)
        EXPECT_EQ(tutor.read(sampleAt(0.25 * i, {{"St", 0.1 + 0.0035 * i}})).status, Status::settling);
    for (int i = 20; i < 24; ++i) tutor.read(sampleAt(0.25 * i, {{"St", 0.17}}));
    const LessonReading settled = tutor.read(sampleAt(6, {{"St", 0.17}}));
    EXPECT_EQ(settled.status, Status::settled);
    EXPECT_NEAR(settled.theory, 0.1643, 1e-4);
    EXPECT_EQ(settled.measuredCurve, (Curve{{100, 0.17}}));

    EXPECT_EQ(tutor.read(sampleAt(6.25, {{"St", 0.17}}, 150)).status, Status::settling);
    EXPECT_TRUE(std::isnan(tutor.read(sampleAt(7, {}, 20)).theory));
    Tutor::Sample drawnIn = sampleAt(8, {{"St", 0.17}});
    drawnIn.isSceneChanged = true;
    EXPECT_EQ(tutor.read(drawnIn).status, Status::sceneChanged);
}

/// The lessons about speed, on made-up devices that follow their models exactly. `flumen lessons --check` times real
/// ones.
LessonReading settledOn(Tutor& tutor, double& clock, const Quantities& quantities) {
    LessonReading reading;
    for (int i = 0; i < 12; ++i) reading = tutor.read(sampleAt(clock += 0.5, quantities));
    EXPECT_EQ(reading.status, Status::settled);
    return reading;
}

TEST(TimedLessons, TheirTheoriesGiveTheTextbookValues) {
    double clock = 0;
    Tutor slowest(loadLesson("slowest-device").lesson);
    EXPECT_DOUBLE_EQ(settledOn(slowest, clock, {{"mlups", 200}, {"P1", 900}, {"P2", 100}, {"share", 0.5}}).theory, 200);
    Tutor roofline(loadLesson("roofline").lesson);
    EXPECT_NEAR(settledOn(roofline, clock, {{"mlups", 600}, {"bandwidth", 50'000}, {"cells", 512}}).theory, 694, 1);

    // 100 layers at 2 µs each, and 80 µs for an exchange.
    Tutor halo(loadLesson("halo").lesson);
    for (const double depth : {1, 8}) {
        const double computing = 2 * (100 + (depth - 1) / 2);
        const double step = computing + 80 / depth;
        EXPECT_NEAR(
            settledOn(halo, clock,
                      {{"nx", 200}, {"ny", 50}, {"mlups", 1e4 / step}, {"busy", computing / step}, {"depth", depth}})
                .theory,
            step, 1e-9);
    }
}

TEST(FlowCache, GivesAFlowBackOnlyWholeAndOnlyForTheSameScene) {
    const ScratchFolder folder;
    const FlowCache cache(folder.path() / "new");
    Scene scene = loadLesson("porous");
    FlowField flow(scene.grid.box());
    flow.at({3, 4, 0}) = CellFlow::fluid({0.01, 0.02, 0}, 0.003);
    EXPECT_FALSE(cache.load(scene));
    cache.store(scene, flow);
    EXPECT_EQ(cache.load(scene).value().cells(), flow.cells());

    Scene thicker = scene;
    thicker.viscosity.value *= 2;
    EXPECT_FALSE(cache.load(thicker));
    const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path() / "new");
    std::fstream(file, std::ios::in | std::ios::out).seekp(5000).put('x');
    EXPECT_FALSE(cache.load(scene));
    resize_file(file, 1000);
    EXPECT_FALSE(cache.load(scene));
}

}  // namespace
}  // namespace flumen
