#include <numbers>

#include "support/lab.hpp"
#include "tracing/dye.hpp"
#include "tracing/tracers.hpp"

namespace flumen {
namespace {

using namespace lab;

/// Walls, and a current that ignores them.
struct Basin {
    Basin(const Scene& scene, glm::vec3 velocity, int steps)
        : plan(makePlan(scene)),
          geometry(plan, scene.bodies),
          walls(geometry),
          current(walls, {plan.grid.box()}, std::vector(plan.grid.cells(), CellFlow::fluid(velocity, 0)), steps) {}

    Plan plan;
    Geometry geometry;
    Walls walls;
    Current current;
};

/// Calls `visit` with the place of each texel, in cells, and its dye.
void forEachTexel(const Dye& dye, const Grid& grid, const std::function<void(glm::dvec2, double)>& visit) {
    const DyePicture picture = dye.picture();
    const CellBox texels = Grid{picture.size.x, picture.size.y}.box();
    texels.forEach([&](glm::ivec3 texel) {
        visit(glm::dvec2(centreOf(texel)) / glm::dvec2(picture.size) * glm::dvec2(grid.nx, grid.ny),
              (picture.texels[texels.indexOf(texel)] - 128) / 127.0);
    });
}

TEST(Dye, GoesWithTheFlowRoundAPeriodicBoxAndKeepsItsAmount) {
    const Scene scene = box({64, 32}, R"(sides = { left.type = "periodic", right.type = "periodic" })");
    const Basin basin(scene, {0.05, 0, 0}, 47);
    Dye dye(scene.grid);
    dye.paint({50, 16}, {50, 16}, 5, 1, basin.walls);
    for (int frame = 0; frame < 20; ++frame) dye.carry(basin.current, 1);
    glm::dvec3 moments{};
    forEachTexel(dye, scene.grid, [&](glm::dvec2 place, double amount) { moments += amount * glm::dvec3(place, 1); });
    EXPECT_NEAR(moments.x / moments.z, 50 + 20 * 47 * 0.05 - 64, 0.1);
    EXPECT_NEAR(moments.z / 9, 25 * std::numbers::pi, 1.5);  // three texels to a cell each way
}

TEST(Dye, CrossesNoWallOfOneCellAtAnyAngleEvenWhenPushedAtIt) {
    for (const Grid grid : {Grid{40, 40}, Grid{900, 900}}) {  // texels finer than cells, and coarser
        for (int degrees = 0; degrees < 180; degrees += grid.nx < 100 ? 5 : 45) {
            const glm::dvec3 along(std::cos(degrees * std::numbers::pi / 180),
                                   std::sin(degrees * std::numbers::pi / 180), 0);
            const glm::dvec2 across(-along.y, along.x);
            const glm::dvec3 middle(grid.nx / 2.0 + 0.3, grid.ny / 2.0 + 0.4, 0);
            Scene scene = box(grid);
            scene.bodies = {{.shape = Stroke{{{middle - 2000.0 * along}, {middle + 2000.0 * along}}, {0.01}}}};
            const Basin basin(scene, {0.1 * across, 0}, 60);
            Dye dye(grid);
            const glm::dvec2 nozzle = glm::dvec2(middle) - 3.0 * across;
            for (int frame = 0; frame < 4; ++frame) {
                dye.paint(nozzle, nozzle, 12, 1, basin.walls);
                dye.carry(basin.current, 1);
            }
            dye.paint(nozzle, nozzle, 12, 1, basin.walls);
            std::array<double, 2> beforeAndBeyond{};
            forEachTexel(dye, grid, [&](glm::dvec2 place, double amount) {
                beforeAndBeyond[glm::dot(place - glm::dvec2(middle), across) > 0 ? 1 : 0] += amount;
            });
            EXPECT_GT(beforeAndBeyond[0], 10) << degrees;
            EXPECT_EQ(beforeAndBeyond[1], 0) << degrees;
        }
    }
}

TEST(Tracers, MoveWithTheFlow) {
    const Basin basin(box({64, 32}), {0.05, -0.02, 0}, 20);
    Tracers tracers;
    tracers.carry(basin.current);
    const std::vector<glm::vec4> before = tracers.specks();
    tracers.carry(basin.current);
    int carried = 0;
    for (int i = 0; i < Tracers::count; ++i)
        carried += glm::distance(glm::vec2(tracers.specks()[i] - before[i]), {1, -0.4}) < 1e-3 ? 1 : 0;
    EXPECT_GT(carried, 0.95 * Tracers::count);  // the rest have left the box, or been put down afresh
}

}  // namespace
}  // namespace flumen
