#include "scene/shapes.hpp"
#include "setup/geometry.hpp"
#include "setup/pockets.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"
#include "support/meshes.hpp"

namespace flumen {
namespace {

using namespace lab;

int solidCellsOf(const SolidMask& mask) {
    int solid = 0;
    mask.box().forEach([&](glm::ivec3 cell) { solid += mask.isSolid(cell) ? 1 : 0; });
    return solid;
}

SolidMask maskOf(const Import& shape, const CellBox& cells) {
    return {cells, {{.shape = shape}}, {.cell = {1}, .dimensions = shape.cut ? 2 : 3}};
}

TEST(Imprints, AMeshOfASphereHasItsWallsWhereTheSphereHas) {
    const auto model = modelOf(sphereCorners(100));
    for (const Grid grid : {Grid{30, 30, 30}, Grid{30, 30}}) {
        const bool is3d = grid.dimensions() == 3;
        const Point centre{{15.2, 14.9, is3d ? 15.3 : 0}};
        const Plan plan = makePlan(box(grid));
        const Geometry geometry(
            plan, {{.shape = Import{model, centre, {20}, {10, 20}, 30, is3d ? std::nullopt : std::optional(0.5)}}});
        int links = 0;
        for (int x = 0; x < grid.nx; ++x) {
            for (const WallLink& link : geometry.linksOf(x)) {
                const glm::dvec3 wall = link.wallPoint(x, VelocitySet::of(grid)) * glm::dvec3(1, 1, is3d ? 1 : 0);
                // A cell that was widened lies within 1 / (8 x radius) of the surface.
                EXPECT_NEAR(glm::distance(wall, centre.value), 10, 0.02);
                ++links;
            }
        }
        // Each direction has a link for each lattice line through the sphere.
        EXPECT_NEAR(links / (is3d ? 100 * std::numbers::pi * (6 + 12 * std::numbers::sqrt2)
                                  : 20 * (4 + 4 * std::numbers::sqrt2)),
                    1, 0.03);
    }
}

TEST(Imprints, AMeshFeelsTheDragOfTheShapeThatItStandsFor) {
    Scene scene = tunnel();
    const auto dragNow = [&] {
        Simulation simulation(machine(), scene, teamOf({pocl()}));
        stepTo(simulation, 400);
        return reportOf(simulation).seen.bodies.at(0).coefficients.drag;
    };
    const double ofBall = dragNow();
    const Ball ball = std::get<Ball>(scene.bodies[0].shape);
    scene.bodies[0].shape = Import{
        .model = modelOf(sphereCorners(100)), .center = ball.center, .size = {2 * ball.radius.value}, .cut = 0.5};
    EXPECT_NEAR(dragNow() / ofBall, 1, 1e-3);
}

TEST(Imprints, FluidTrappedInCellsOfItsOwnGivesNoForce) {
    Scene open = box({40, 20}, sideMixes()[2]);
    open.acceleration = {};
    Scene holed = open;
    holed.bodies = {{.shape = Box{{{10, 5, 0}}, {{20, 15, 0}}}},
                    {.shape = Box{{{12, 7, 0}}, {{13, 12, 0}}}, .erases = true}};
    const auto forceAfterDrawing = [&](const Scene& start, std::size_t bodies) {
        Simulation simulation(machine(), start, teamOf({pocl()}));
        simulation.guarded([&] {
            simulation.setBodies({holed.bodies.begin(), holed.bodies.begin() + static_cast<int>(bodies)});
        });
        stepTo(simulation, 2000);
        return reportOf(simulation).seen.bodies.at(0).force.value.x;
    };
    // Each of the five cells would give twice its momentum, which is up to 0.03.
    EXPECT_NEAR(forceAfterDrawing(open, 2), forceAfterDrawing(open, 1), 1e-4);
    EXPECT_NEAR(forceAfterDrawing(holed, 2), forceAfterDrawing(open, 1), 1e-4);
}

/// Case 25 of the stress cases.
TEST(Imprints, APlateThinnerThanACellPartsTheFluidAtAnyAngle) {
    const Corners plate = boxCorners({0, 0, 0}, {100, 0.3, 100});
    const Corners sheet(plate.begin() + 12, plate.begin() + 18);
    const auto parts = [&](const Corners& corners, Grid grid, double angle, double tilt, double offset) {
        const Import shape{modelOf(corners),
                           {glm::dvec3(10 + offset)},
                           {100},
                           {tilt, 0},
                           angle,
                           grid.dimensions() == 2 ? std::optional(0.5) : std::nullopt};
        return findPockets(sketchPlan(box(grid)), maskOf(shape, grid.box())).size() == 2;
    };
    for (const double angle : {0, 30, 90}) {
        for (const double offset : {0.0, 0.25, 0.5})
            EXPECT_TRUE(parts(plate, {20, 20}, angle, 0, offset) && parts(plate, {20, 20, 20}, angle, 0, offset))
                << angle;
    }
    EXPECT_TRUE(rc::check([&] {
        RC_ASSERT(parts(anyInt(0, 1) == 0 ? plate : sheet, {20, 20, 20}, anyInt(0, 359), anyInt(0, 359),
                        anyInt(0, 9) / 10.0));
    }));
}

TEST(Imprints, ACubeThatLacksATriangleKeepsItsVolumeAndNothingAppearsOutsideIt) {
    EXPECT_TRUE(rc::check([] {
        Corners corners = boxCorners({0, 0, 0}, {1, 1, 1});
        const auto missing = corners.begin() + std::ptrdiff_t{3} * anyInt(0, 11);
        corners.erase(missing, missing + 3);
        const bool isTurned = anyInt(0, 2) > 0;
        const Import cube{modelOf(corners),
                          {glm::dvec3(40 + anyInt(0, 1) / 2.0)},
                          {40},
                          isTurned ? glm::dvec2(anyInt(10, 35), anyInt(10, 35)) : glm::dvec2()};
        const SolidMask mask = maskOf(cube, Grid{80, 80, 80}.box());
        RC_ASSERT(std::abs(solidCellsOf(mask) / 64000.0 - 1) < 0.01);
        const glm::dmat4 toFile = glm::inverse(placementOf(cube));
        mask.box().forEach([&](glm::ivec3 cell) {
            if (!mask.isSolid(cell)) return;
            const glm::dvec3 offCentre = glm::abs(glm::dvec3(toFile * glm::dvec4(centreOf(cell), 1)) - 0.5) * 40.0;
            RC_ASSERT(std::max({offCentre.x, offCentre.y, offCentre.z}) < 20.5);
        });
    }));
}

TEST(Imprints, AWireBetweenTheCellsIsSeenAlongItsLength) {
    const Import wire{modelOf(boxCorners({0, 0, 0}, {0.1, 0.1, 10})), {{5.1, 5.1, 10}}, {10}};
    EXPECT_EQ(solidCellsOf(maskOf(wire, Grid{10, 10, 20}.box())), 10);
}

TEST(Imprints, MovingOneGivesWhatAFreshStartWouldAlsoWhereItErasesOrSticksOut) {
    const auto model = modelOf(sphereCorners(4));
    const Grid grid{16, 14, 12};
    const Plan plan = makePlan(box(grid, sideMixesIn3d()[2]));
    EXPECT_TRUE(rc::check([&] {
        const auto anyBodies = [&] {
            const Import shape{model,
                               {anyVector(grid, glm::ivec3(-8), 4 * grid.size() + 8) / 4.0},
                               {anyInt(1, 40) / 2.0},
                               {anyInt(0, 90), 0}};
            return std::vector<Body>{{.shape = Box{{{2, 2, 2}}, {{8, 9, 7}}}},
                                     {.shape = shape, .erases = anyInt(0, 2) == 0}};
        };
        Geometry edited(plan, anyBodies());
        const Geometry fresh(plan, anyBodies());
        edited.setBodies(fresh.bodies(), changedCells(edited.bodies(), fresh.bodies(), grid, plan.scale));
        RC_ASSERT(edited.mask() == fresh.mask());
        for (int x = 0; x < grid.nx; ++x) RC_ASSERT(std::ranges::equal(edited.linksOf(x), fresh.linksOf(x)));
    }));
}

}  // namespace

}  // namespace flumen
