#include "scene/lesson_reader.hpp"

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "scene/scene_reader.hpp"

namespace flumen {
namespace {

using Names = std::vector<std::string>;

/// What runner/quantities.cpp provides.
Names quantitiesIn(const Scene& scene) {
    Names names{"t",     "Re", "nu", "U",      "L",        "rho",          "g",        "nx",           "ny",
                "Cd",    "Cl", "St", "energy", "flow",     "permeability", "porosity", "reattachment", "least_u",
                "mlups", "P1", "P2", "busy",   "transfer", "share",        "depth",    "bytes",        "bandwidth"};
    for (const Probe& probe : scene.probes) {
        for (const char* part : {"_u", "_v", "_p"}) names.push_back(probe.name + part);
    }
    return names;
}

std::string textOr(const Entry& table, std::string_view key, const std::string& otherwise = "") {
    const std::optional<Entry> entry = table.find(key);
    return entry ? trimmed(entry->text()) : otherwise;
}

std::pair<double, double> readRange(const Entry& entry) {
    const std::vector<double> ends = entry.listOf(&Entry::number);
    if (ends.size() != 2 || ends[0] >= ends[1]) entry.refuse("must be two numbers, the lower first, like [0.5, 2].");
    return {ends[0], ends[1]};
}

void readControlledBodies(const Entry& entry, const Scene& scene, Control& control) {
    const std::size_t count = control.kind == ControlKind::opening ? 2 : 1;
    control.bodies = entry.listOf(&Entry::text);
    if (control.bodies.size() != count || (count == 2 && control.bodies[0] == control.bodies[1]))
        entry.refuse(count == 2 ? "must name two bodies, the upper first." : "must name one body.");
    const auto suits = [&](const Shape& shape) {
        return count == 2 || (control.kind == ControlKind::angle ? std::holds_alternative<Airfoil>(shape)
                                                                 : std::holds_alternative<Ball>(shape));
    };
    for (const std::string& name : control.bodies) {
        const auto body = std::ranges::find(scene.bodies, name, &Body::name);
        if (body != scene.bodies.end() && suits(body->shape)) continue;
        entry.refuse(fmt::format(R"(names "{}", but the scene has no {} of that name.)", name,
                                 count == 2                           ? "body"
                                 : control.kind == ControlKind::angle ? "airfoil"
                                                                      : "circle"));
    }
}

/// The values that a control of this kind can take at all.
std::pair<double, double> limitsOf(ControlKind kind) {
    switch (kind) {
        case ControlKind::spin:
            return {-10, 10};
        case ControlKind::angle:
            return {-180, 180};
        case ControlKind::share:
        case ControlKind::buffers:
            return {0, 1};
        case ControlKind::haloDepth:
            return {1, 64};
        case ControlKind::cells:
            return {fewestCellsPerSide, mostCellsPerSideIn3d};
        default:
            return {1e-30, 1e30};
    }
}

Control readControl(const Entry& entry, const Scene& scene, const Lesson& lesson) {
    entry.allowOnly({"of", "label", "unit", "range", "stops", "bodies"});
    Control control{entry["of"].choiceOf<ControlKind>(controlNames)};
    control.label = textOr(entry, "label", control.name());
    control.unit = textOr(entry, "unit");
    std::tie(control.lowest, control.highest) = readRange(entry["range"]);
    if (const auto [least, most] = limitsOf(control.kind); control.lowest < least || control.highest > most)
        entry["range"].refuse(fmt::format("must lie between {:g} and {:g}.", least, most));
    if (const auto stops = entry.find("stops")) {
        control.stops = stops->listOf(&Entry::number);
        std::ranges::sort(control.stops);
        if (!control.stops.empty() &&
            (control.stops.front() < control.lowest || control.stops.back() > control.highest))
            stops->refuse("must lie within the range.");
    }
    if (control.kind >= ControlKind::spin && control.kind <= ControlKind::opening)
        readControlledBodies(entry["bodies"], scene, control);
    if (control.kind == ControlKind::acceleration && scene.acceleration == Acceleration{})
        entry["of"].refuse("needs a fluid.acceleration, to give its direction.");
    const std::size_t slabsNeeded = control.kind == ControlKind::cells ? 1 : 2;
    if (control.isOfComputing() && (!lesson.team || lesson.team->shares.size() < slabsNeeded))
        entry["of"].refuse(fmt::format("needs a [lesson.team] with {} or more shares.", slabsNeeded));
    return control;
}

/// Adds the names that it calibrates to `known`.
LessonNumber readNumber(const Entry& entry, Names& known) {
    entry.allowOnly(
        {"name", "unit", "measured", "theory", "formula", "bound", "remarks", "settle", "slope", "calibrate"});
    LessonNumber number{entry["name"].text(), textOr(entry, "unit")};
    if (const auto calibration = entry.find("calibrate")) {
        for (const std::string& name : calibration->keys())
            number.calibration[name] = (*calibration)[name].expression(known);
        std::ranges::copy(calibration->keys(), std::back_inserter(known));
    }
    number.measured = entry["measured"].expression(known);
    number.theory = entry["theory"].expression(known);
    number.formula = textOr(entry, "formula", number.theory.text());
    const Entry bound = entry["bound"];
    number.bound = bound.isList() ? readRange(bound) : std::pair(-bound.positive(), bound.positive());
    if (const auto remarks = entry.find("remarks")) {
        const std::vector<std::string> both = remarks->listOf(&Entry::text);
        if (both.size() != 2) remarks->refuse(R"(must be two, like ["why it is low", "why it is high"].)");
        number.remarks = {both[0], both[1]};
    }
    if (const auto settling = entry.find("settle")) number.settling = settling->positive();
    if (const auto slope = entry.find("slope")) number.slope = {{readRange(*slope).first}, {readRange(*slope).second}};
    return number;
}

PublishedPoints readPublished(const Entry& entry, const Names& known) {
    entry.allowOnly({"when", "at", "values"});
    const std::optional<Entry> when = entry.find("when");
    PublishedPoints published{when ? when->expression(known) : Expression("1", "", known)};
    const std::vector<double> places = entry["at"].listOf(&Entry::number);
    const std::vector<double> values = entry["values"].listOf(&Entry::number);
    if (places.size() != values.size()) entry["values"].refuse("needs one value for each place of at.");
    for (std::size_t i = 0; i < places.size(); ++i) published.points.emplace_back(places[i], values[i]);
    return published;
}

void readPlot(const Entry& entry, const Scene& scene, Names known, LessonPlot& plot) {
    entry.allowOnly({"against", "label", "measured", "theory", "points"});
    if (const auto against = entry.find("against"))
        plot.against = static_cast<LessonPlot::Against>(against->choice({"control", "t", "x", "y"}));
    if (plot.against >= LessonPlot::Against::x) {
        if (scene.profiles.empty()) entry["against"].refuse("needs a [[profile]] to follow.");
        known.insert(known.end(), {"x", "y", "u", "v", "p"});
    }
    plot.label = textOr(entry, "label", plot.label);
    if (const auto measured = entry.find("measured")) {
        plot.measured = measured->expression(known);
        plot.theory = {};
    }
    if (const auto theory = entry.find("theory")) plot.theory = theory->expression(known);
    if (const auto points = entry.find("points"))
        plot.published = points->listOf([&](const Entry& set) { return readPublished(set, known); });
}

LessonTeam readTeam(const Entry& entry) {
    entry.allowOnly({"shares", "throttles", "steps_per_pass", "halo_depth", "halos_through_host"});
    const auto part = [](const Entry& value) {
        if (value.number() < 0.01 || value.number() > 1) value.refuse("must each be from 0.01 to 1.");
        return value.number();
    };
    LessonTeam team{entry["shares"].listOf(part)};
    if (team.shares.empty() || team.shares.size() > 2) entry["shares"].refuse("must be one or two, like [0.5, 0.5].");
    team.throttles.assign(team.shares.size(), 1);
    if (const auto throttles = entry.find("throttles")) team.throttles = throttles->listOf(part);
    if (team.throttles.size() != team.shares.size()) entry["throttles"].refuse("needs one value for each share.");
    if (const auto steps = entry.find("steps_per_pass")) team.stepsPerPass = steps->count(1, 8);
    if (const auto depth = entry.find("halo_depth")) team.haloDepth = depth->count(1, 64);
    if (const auto throughHost = entry.find("halos_through_host")) team.halosThroughHost = throughHost->flag();
    return team;
}

void readTimes(const Entry& entry, Lesson& lesson) {
    if (const auto development = entry.find("develop")) lesson.development = {development->positive()};
    if (const auto repeat = entry.find("repeat")) {
        if (entry.find("develop")) repeat->refuse("is for a lesson that opens at its start. Remove it, or develop.");
        lesson.repeat = {repeat->positive()};
    }
    if (const auto check = entry.find("check")) {
        check->allowOnly({"time", "control"});
        if (const auto time = check->find("time")) lesson.checkTime = {time->positive()};
        if (const auto setting = check->find("control")) lesson.checkSetting = setting->number();
    }
}

}  // namespace

Lesson readLesson(const Entry& entry, const Scene& scene) {
    entry.allowOnly(
        {"place", "text", "develop", "repeat", "coarser", "check", "marker", "control", "number", "plot", "team"});
    Lesson lesson{.text = textOr(entry, "text"), .source = entry.asToml()};
    if (const auto place = entry.find("place")) lesson.place = place->count(1, 1000);
    readTimes(entry, lesson);
    if (const auto coarser = entry.find("coarser")) {
        lesson.coarserCells = coarser->listOf([&](const Entry& cells) {
            const int unit = scene.grid.nx / scene.grid.divisor();
            const int count = cells.count(fewestCellsPerSide * unit, mostCellsPerSide);
            if (count % unit != 0) cells.refuse(fmt::format("must be multiples of {}, to keep the box's shape.", unit));
            return count;
        });
        std::erase_if(lesson.coarserCells, [&](int cells) { return cells >= scene.grid.nx; });
    }
    if (const auto team = entry.find("team")) lesson.team = readTeam(*team);
    lesson.control = readControl(entry["control"], scene, lesson);

    Names known = quantitiesIn(scene);
    known.push_back(lesson.control.name());
    lesson.number = readNumber(entry["number"], known);
    lesson.plot = {.label = lesson.number.name + (lesson.number.unit.empty() ? "" : " (" + lesson.number.unit + ")"),
                   .measured = lesson.number.measured,
                   .theory = lesson.number.theory};
    if (const auto plot = entry.find("plot")) readPlot(*plot, scene, known, lesson.plot);
    if (const auto marker = entry.find("marker")) {
        const std::vector<Entry> parts = marker->perAxis(2);
        lesson.marker = {parts[0].expression(known), parts[1].expression(known)};
    }
    return lesson;
}

}  // namespace flumen
