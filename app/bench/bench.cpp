#include "bench/bench.hpp"

#include "bench/stopwatch.hpp"
#include "cli/printing.hpp"
#include "compute/bandwidth.hpp"
#include "scene/catalogue.hpp"

namespace flumen {
namespace {

/// What a one-step kernel moves for each cell: its populations in and out, and a byte that says what the cell is.
double roofBytesPerCell(const Scene& scene) {
    return 2 * VelocitySet::of(scene.grid).size() * static_cast<double>(storedBytes(scene.method.precision)) + 1;
}

class Benchmark {
public:
    explicit Benchmark(const Invocation& invocation) : m_invocation(invocation), m_team(invocation.team) {
        checkTeam(m_team, m_machine);
    }

    void sizes() {
        std::vector<std::pair<std::string, Scene>> scenes{{"cavity", cavity(1024, 512)},
                                                          {"cavity", cavity(2048, 1024)}};
        scenes.emplace_back("cavity", largeCavity());
        scenes.emplace_back("cylinder", load("cylinder", {"domain.cells=4096"}));
        compareWithRoof(scenes);
    }

    void cubes() {
        const std::string cells = fmt::format("domain.cells={}", onLargeGpus() ? 512 : 128);
        compareWithRoof({{"cube, BGK", load("cube", {cells, "solver.collision=bgk"})},
                         {"cube, MRT", load("cube", {cells, "solver.collision=mrt"})},
                         {"cube", load("cube", {cells})},
                         {"sphere", load("sphere", {fmt::format("domain.cells={}", onLargeGpus() ? 768 : 192)})}});
    }

    void compareWithRoof(const std::vector<std::pair<std::string, Scene>>& scenes) {
        const double roof = measureBandwidth() / roofBytesPerCell(scenes.front().second) / 1e6;
        say(fmt::format("Memory roof: {:.0f} MLUPS\n{:<34}{:>10}{:>9}{:>10}\n", roof, "", "MLUPS", "x roof",
                        "x serial"));
        for (const auto& [name, scene] : scenes) {
            const double mlups = timeScene(m_machine, scene, m_team).mlups;
            const double serial = timeSerialSolver(scene);
            const std::string label = fmt::format("{} {}", name, scene.grid.text());
            say(fmt::format("{:<34}{:>10.0f}{:>9.2f}{:>10.0f}\n", label, mlups, mlups / roof, mlups / serial));
            m_rows.push_back({{"name", label}, {"mlups", mlups}, {"roof_mlups", roof}, {"serial_mlups", serial}});
        }
    }

    void buffers() {
        if (m_team.members.size() == 1) m_team.members.push_back({1, m_team.members[0].device});
        const Scene scene = largeCavity();
        say(fmt::format("{:<36}{:>10}{:>10}{:>14}\n", "", "MLUPS", "transfer", "bytes a step"));
        const auto measure = [&](const std::string& name, BufferLayout layout, bool throughHost) {
            Team team = m_team.members[0].share ? m_team : withEqualShares(m_team);
            team.layout = layout;
            team.halosThroughHost = throughHost;
            const Speed speed = timeScene(m_machine, scene, team);
            double transfer = 0;
            double bytes = 0;
            for (const auto& [id, slab] : speed.slabs) {
                transfer = std::max(transfer, slab.load.transfer);
                bytes += slab.bytesPerStep;
            }
            say(fmt::format("{:<36}{:>10.0f}{:>9.1f}%{:>14.0f}\n", name, speed.mlups, 100 * transfer, bytes));
            m_rows.push_back(
                {{"name", name}, {"mlups", speed.mlups}, {"transfer", transfer}, {"bytes_per_step", bytes}});
        };
        measure("per-device, halos through the host", BufferLayout::perDevice, true);
        if (const auto obstacle = obstacleToSubBuffers(m_team.members, m_machine.devices()))
            return printMessage(*obstacle);
        measure("per-device", BufferLayout::perDevice, false);
        measure("sub-buffers", BufferLayout::subBuffers, false);
    }

    void balance() {
        const int first = m_team.members[0].device;
        if (m_team.members.size() == 1) m_team.members = {{0, first, {}, 0.6}, {1, first, {}, 0.2}};
        const Scene scene = largeCavity();
        std::vector<std::pair<std::string, double>> results;
        double sum = 0;
        for (Member& member : m_team.members) {
            member.share.reset();
            Team alone = m_team;
            alone.members = {member};
            const std::string label =
                member.throttle < 1 ? fmt::format(", simulated throttle {:g}", member.throttle) : "";
            sum += results
                       .emplace_back(fmt::format("device {} alone{}", member.device, label),
                                     timeScene(m_machine, scene, alone).mlups)
                       .second;
        }
        Simulation simulation(m_machine, scene, withEqualShares(m_team));
        timeSteps(simulation, WallTime(0.5));
        results.emplace_back("equal shares", timeSteps(simulation, WallTime(1.5)).mlups);
        simulation.requestTeam(m_team);
        const Clock::time_point switched = Clock::now();
        timeSteps(simulation, WallTime(1.2));
        for (const WallTime length : {WallTime(0.5), WallTime(3)}) {
            const double from = since(switched).count();
            const double mlups = timeSteps(simulation, length).mlups;
            results.emplace_back(fmt::format("automatic, from {:.1f} to {:.1f} s", from, since(switched).count()),
                                 mlups);
        }

        say(fmt::format("{:<44}{:>10}{:>13}\n", fmt::format("cavity {}", scene.grid.text()), "MLUPS", "of the sum"));
        for (const auto& [name, mlups] : results) {
            say(fmt::format("{:<44}{:>10.0f}{:>12.1f}%\n", name, mlups, 100 * mlups / sum));
            m_rows.push_back({{"name", name}, {"mlups", mlups}, {"of_sum", mlups / sum}});
        }
    }

    void finish() const {
        if (m_invocation.json) printJson(m_rows);
    }

private:
    void say(std::string_view text) const {
        if (!m_invocation.json) printText(text);
    }

    [[nodiscard]] Scene load(const std::string& lesson, std::vector<std::string> settings) const {
        settings.insert(settings.end(), m_invocation.settings.begin(), m_invocation.settings.end());
        return loadLesson(lesson, settings);
    }

    [[nodiscard]] Scene cavity(int nx, int ny) const {
        return load("cavity", {fmt::format("domain.size=[{}, 1]", nx / ny), fmt::format("domain.cells={}", nx),
                               "solver.collision=bgk"});
    }

    [[nodiscard]] bool onLargeGpus() const {
        return std::ranges::all_of(m_team.members, [&](const Member& member) {
            const Device& device = m_machine.device(member.device);
            return !device.sharesHostMemory && device.memoryBytes > std::uint64_t{15} << 30;
        });
    }

    /// Far larger than any cache, yet small enough for every member to step and to hold twice.
    [[nodiscard]] Scene largeCavity() const { return onLargeGpus() ? cavity(8192, 8192) : cavity(2048, 2048); }

    static Team withEqualShares(Team team) {
        for (Member& member : team.members) member.share = 1.0 / static_cast<double>(team.members.size());
        return team;
    }

    /// Devices that use the host's memory have one roof between them.
    double measureBandwidth() {
        std::map<int, double> bandwidths;
        for (const Member& member : m_team.members) {
            const Device& device = m_machine.device(member.device);
            double& bandwidth = bandwidths[device.sharesHostMemory ? -1 : device.index];
            bandwidth = std::max(bandwidth, measureCopyBandwidth(m_machine, device));
        }
        double sum = 0;
        for (const auto& [memory, bandwidth] : bandwidths) sum += bandwidth;
        return sum;
    }

    const Invocation& m_invocation;
    Team m_team;
    Machine m_machine{findDevices()};
    Json m_rows = Json::array();
};

}  // namespace

void runBenchmark(const Invocation& invocation) {
    Benchmark benchmark(invocation);
    const std::string& name = invocation.subject;
    if (name.empty() || name == "sizes") {
        benchmark.sizes();
    } else if (name == "3d") {
        benchmark.cubes();
    } else if (name == "buffers") {
        benchmark.buffers();
    } else if (name == "balance") {
        benchmark.balance();
    } else {
        benchmark.compareWithRoof({{name, loadScene(name, invocation.settings)}});
    }
    benchmark.finish();
}

}  // namespace flumen
