#include "runner/quantities.hpp"

#include <glm/geometric.hpp>

#include "output/wall_shear.hpp"

namespace flumen {
namespace {

void addFlowAt(const std::string& prefix, const ProbeReading& reading, Quantities& all) {
    all[prefix + "u"] = reading.velocity.value.x;
    all[prefix + "v"] = reading.velocity.value.y;
    all[prefix + "p"] = reading.pressure.value;
}

/// Over the last `span`, in Hann's window, which leaves little of an oscillation with two periods or more in that time.
double recentMeanOf(const Curve& history, Seconds span) {
    const double start = std::max(history.back().x - span.value, history.front().x);
    glm::dvec2 sums{};
    for (const glm::dvec2 point : history) {
        if (point.x > start)
            sums += std::pow(std::sin(std::numbers::pi * (point.x - start) / (history.back().x - start)), 2) *
                    glm::dvec2(point.y, 1);
    }
    return sums.y > 0.5 ? sums.x / sums.y : history.back().y;
}

void addInstruments(const Readings& readings, Seconds averaging, Quantities& all) {
    const Observation& seen = readings.seen;
    for (std::size_t i = 0; i < seen.probes.size(); ++i) {
        if (const auto& reading = seen.probes[i]) addFlowAt(readings.probes[i].name + "_", *reading, all);
    }
    if (!seen.bodies.empty() && seen.bodies.front().isWetted) {
        const BodyReading& body = seen.bodies.front();
        for (const auto& [name, history] : readings.histories.at(0).parts) {
            if (!history.empty()) all[name] = recentMeanOf(history, averaging);
        }
        if (body.shedding) all["St"] = body.shedding->strouhal;
    }
    if (readings.profiles.empty()) return;
    for (const std::optional<ProbeReading>& reading : readings.profiles.front().values) {
        if (!reading) continue;
        double& least = all.try_emplace("least_u", reading->velocity.value.x).first->second;
        least = std::min(least, reading->velocity.value.x);
    }
}

void addSums(Simulation& simulation, Quantities& all) {
    const Survey survey = simulation.survey();
    const Bulk bulk = bulkOf(simulation.solver().plan(), survey);
    all["energy"] = bulk.kineticEnergy.value;
    all["porosity"] = bulk.porosity;
    all["flow"] = bulk.porosity * simulation.scale().velocity(survey.meanVelocity).value.x;
    if (bulk.permeability) all["permeability"] = bulk.permeability->value;
}

void addSpeeds(const TeamReport& team, Quantities& all) {
    if (team.mlups <= 0) return;
    const MemberReport& first = team.members.front();
    all["mlups"] = team.mlups;
    all["share"] = first.share;
    all["depth"] = team.haloDepth;
    all["busy"] = first.speed.load.compute + first.speed.load.throttle;
    all["transfer"] = first.speed.load.transfer;
    for (std::size_t i = 0; i < team.members.size(); ++i) {
        all[fmt::format("P{}", i + 1)] = team.members[i].speed.busyMlups;
        all["bytes"] += team.members[i].speed.bytesPerStep;
    }
}

}  // namespace

Quantities quantitiesOf(Simulation& simulation, const Lesson& lesson, const Readings& readings) {
    Solver& solver = simulation.solver();
    const Scene& scene = solver.scene();
    const double viscosity = solver.plan().viscosity / simulation.scale().toLattice(SquareMetresPerSecond{1});
    Quantities all{{"t", simulation.scale().time(static_cast<double>(solver.step())).value},
                   {"nu", viscosity},
                   {"Re", scene.referenceSpeed.value * scene.referenceLength.value / viscosity},
                   {"U", scene.referenceSpeed.value},
                   {"L", scene.referenceLength.value},
                   {"rho", scene.density.value},
                   {"g", glm::length(scene.acceleration.value)},
                   {"nx", scene.grid.nx},
                   {"ny", scene.grid.ny}};
    addInstruments(readings, {2 * lesson.number.settling}, all);
    addSpeeds(simulation.describeTeam(readings.speed), all);
    if (lesson.uses("energy") || lesson.uses("porosity") || lesson.uses("flow") || lesson.uses("permeability"))
        addSums(simulation, all);
    if (lesson.uses("reattachment")) {
        if (const auto place = reattachmentOf(wallShearOf(solver, bottomSide))) all["reattachment"] = *place;
    }
    return all;
}

std::vector<Quantities> quantitiesAlong(const ProfileReading& profile) {
    std::vector<Quantities> all;
    for (std::size_t i = 0; i < profile.points.size(); ++i) {
        if (const auto& reading = profile.values[i]) {
            addFlowAt("", *reading,
                      all.emplace_back(Quantities{{"x", profile.points[i].value.x}, {"y", profile.points[i].value.y}}));
        }
    }
    return all;
}

}  // namespace flumen
