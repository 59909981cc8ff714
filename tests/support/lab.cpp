#include "support/lab.hpp"

#include <cmath>

#include "scene/catalogue.hpp"
#include "scene/scene_reader.hpp"

namespace flumen::lab {
namespace {

int deviceOn(std::string_view platform, int which) {
    for (const Device& device : machine().devices()) {
        if (device.platformName == platform && device.isCpu && which-- == 0) return device.index;
    }
    throw Error("The tests need more devices on {}. scripts/test installs them.", platform);
}

}  // namespace

Machine& machine() {
    static Machine& shared = *new Machine(findDevices());  // never destroyed, since drivers may unload first
    return shared;
}

int pocl(int which) { return deviceOn("Portable Computing Language", which); }
int rusticl() { return deviceOn("rusticl", 0); }

Scene box(Grid grid, const std::string& more) {
    const bool is3d = grid.dimensions() == 3;
    return parseScene(
        fmt::format(R"toml(
        domain = {{ size = [{0}], cells = {1} }}
        fluid.viscosity = 0.04
        reference = {{ speed = 0.05, length = 10, lattice_speed = 0.05 }}
        initial = {{ velocity = ["0.03*sin(y/3{2})", "0.02*cos(x/4{2})"{3}], pressure = "0.001*sin(x/5+y/7{2})" }}
        {4})toml",
                    grid.text(", "), grid.nx, is3d ? "+z/5" : "", is3d ? ", '0.02*sin(x/3-y/4+z/6)'" : "", more),
        "box");
}

const std::vector<std::string>& sideMixesIn3d() {
    static const std::vector<std::string> mixes{
        R"toml(sides.left = { type = "inlet", velocity = ["0.03+0.01*sin(y/5+z/2)", 0.005, "0.004*cos(y)"], scale = "1+0.3*sin(t/9)" }
               sides.right.type = "outlet"
               sides.top.type = "slip"
               sides.front.type = "slip"
               sides.back.type = "outlet")toml",
        R"toml(sides.top = { type = "wall", velocity = ["0.05+0.01*cos(x/3-z)", 0, 0.01] }
               sides.back = { type = "wall", velocity = ["0.02*sin(y/2+x)", 0.03, 0], scheme = "equilibrium" }
               sides.bottom.type = "slip")toml",
        R"toml(fluid.acceleration = [1e-5, -2e-5, 3e-5]
               sides = { left.type = "periodic", right.type = "periodic", bottom.type = "periodic", top.type = "periodic", back.type = "periodic", front.type = "periodic" })toml",
        R"toml(sides.front = { type = "inlet", velocity = [0, 0, "-0.02-0.01*sin(x/4+y)"] }
               sides.back = { type = "pressure", pressure = "0.001*sin(x/5-y/3)" }
               sides.top.type = "outlet"
               sides.bottom = { type = "pressure", pressure = "0.0005*cos(z)" }
               sides.left.type = "slip"
               sides.right = { type = "wall", velocity = [0, 0.02, -0.01] })toml"};
    return mixes;
}

const std::vector<std::string>& sideMixes() {
    static const std::vector<std::string> mixes{
        R"toml(sides.left = { type = "inlet", velocity = ["0.03+0.01*sin(y/5)", 0.005], scale = "1+0.3*sin(t/9)" }
               sides.right = { type = "outlet" }
               sides.top = { type = "slip" })toml",
        R"toml(sides.top = { type = "wall", velocity = ["0.05+0.01*cos(x/3)", 0] }
               sides.left = { type = "wall", velocity = [0, 0.03], scheme = "equilibrium" }
               sides.bottom = { type = "slip" })toml",
        R"toml(fluid.acceleration = [1e-5, -2e-5]
               sides = { left.type = "periodic", right.type = "periodic", bottom.type = "periodic", top.type = "periodic" })toml",
        R"toml(sides.left.type = "periodic"
               sides.right.type = "periodic"
               sides.bottom = { type = "wall", velocity = ["0.04*sin(x/6)", 0], scheme = "equilibrium" })toml",
        R"toml(sides.bottom = { type = "inlet", velocity = [0, "0.02+0.01*sin(x/4)"] }
               sides.top.type = "outlet"
               sides.left.type = "outlet"
               sides.right = { type = "wall", velocity = [0, 0.02] })toml",
        R"toml(sides.right = { type = "inlet", velocity = ["-0.02-0.01*sin(y/4)", 0] }
               sides.left.type = "slip"
               sides.bottom.type = "periodic"
               sides.top.type = "periodic")toml",
        R"toml(sides.left = { type = "pressure", pressure = "0.001+0.0005*sin(y/3)", scale = "cos(t/20)" }
               sides.right = { type = "pressure", pressure = 0 }
               sides.top = { type = "pressure", pressure = "-0.001*sin(x/5)" })toml",
        R"toml(sides.top = { type = "wall", velocity = [0.05, 0] }
               sides.bottom.type = "slip")toml"};
    return mixes;
}

Scene tunnel(Grid grid) {
    Scene scene = box(grid, grid.dimensions() == 2 ? sideMixes()[0] : sideMixesIn3d()[0]);
    scene.bodies.push_back({"ball", Ball{{{grid.nx / 2.0, grid.ny / 2.0 + 1, grid.nz / 2.0}}, {grid.ny / 6.0}}});
    return scene;
}

Tiling smallGpuMarchOn(const Grid& grid) {
    Tiling tiling{.schedule = Schedule::gpuMarch,
                  .steps = 3,
                  .width = 16,
                  .rim = 4,
                  .tilesAtOnce = 4,
                  .longestTile = 18,
                  .groundCosts = {1, 1.5, 2},
                  .canBeFlat = true};
    if (grid.dimensions() == 2) return tiling;
    tiling.steps = 4;
    tiling.width = 10;
    tiling.depth = 9;
    tiling.rim = 3;
    tiling.alignsRows = true;
    return tiling;
}

Tiling smallCpuMarchOn(const Grid& grid) {
    const bool is3d = grid.dimensions() == 3;
    return {.schedule = Schedule::cpuMarch,
            .steps = is3d ? 3 : 4,
            .width = is3d ? 12 : 20,
            .depth = is3d ? 7 : 1,
            .rim = is3d ? 2 : 4,
            .lanes = 4,
            .tilesAtOnce = 4,
            .longestTile = 18};
}

Team teamOf(const std::vector<int>& devices, const std::vector<double>& shares) {
    Team team{.members = {}};
    for (int id = 0; id < std::ssize(devices); ++id) {
        team.members.push_back({id, devices[id], shares.empty() ? std::nullopt : std::optional(shares[id])});
    }
    return team;
}

Arrangement oneSlab(const Scene& scene, const Tiling& tiling, int device) {
    return {.slabs = {{0, device, {0, scene.grid.nx}, tiling}},
            .haloDepth = std::min(scene.grid.nx, usualStepsPerPass(sketchPlan(scene)))};
}

void stepTo(Simulation& simulation, std::int64_t step) {
    simulation.guarded([&] {
        while (simulation.step() < step) simulation.advance(step - simulation.step(), longBatch);
    });
}

Report reportOf(Simulation& simulation) {
    Report report;
    simulation.guarded([&] { report = simulation.report(); });
    return report;
}

std::uint64_t checksumAfter(const Scene& scene, const Team& team, std::int64_t steps) {
    Simulation simulation(machine(), scene, team);
    stepTo(simulation, steps);
    EXPECT_THAT(simulation.takeNotices(), testing::IsEmpty());
    return reportOf(simulation).survey.checksum;
}

FlowField flowAfter(const Scene& scene, const Team& team, std::int64_t steps) {
    Simulation simulation(machine(), scene, team);
    stepTo(simulation, steps);
    for (const Notice& notice : simulation.takeNotices()) ADD_FAILURE() << notice.text;
    return simulation.solver().readFlow(scene.grid.box());
}

Scene lessonWith(const std::string& name, const std::vector<Body>& bodies, const std::vector<std::string>& settings) {
    Scene scene = loadLesson(name, settings);
    scene.bodies = bodies;
    return scene;
}

std::vector<std::string> badgesOf(const Report& report) {
    std::vector<std::string> badges;
    for (const Caution& caution : report.seen.assessment.cautions) badges.push_back(caution.badge);
    return badges;
}

double largestDifference(const FlowField& a, const FlowField& b) {
    double largest = 0;
    for (std::size_t i = 0; i < a.cells().size(); ++i) {
        const CellFlow& p = a.cells()[i];
        const CellFlow& q = b.cells().at(i);
        for (const float difference : {p.u.x - q.u.x, p.u.y - q.u.y, p.u.z - q.u.z, p.excess - q.excess}) {
            if (p.isFluid() != q.isFluid() || std::isnan(difference)) return std::numeric_limits<double>::infinity();
            largest = std::max<double>(largest, std::abs(difference));
        }
    }
    return largest;
}

}  // namespace flumen::lab
