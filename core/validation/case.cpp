#include "validation/case.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "scene/catalogue.hpp"
#include "scene/scene_reader.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

const EmbeddedFiles& validationFiles();

namespace {

template <class Read>
auto listOf(const std::optional<Entry>& list, Read read) {
    return list ? list->listOf(read) : decltype(list->listOf(read))();
}

Profile readProfile(const Entry& entry) {
    Profile profile{static_cast<int>(entry["component"].choice({"x", "y"})),
                    {entry["at"].number()},
                    listOf(entry["places"], &Entry::number),
                    listOf(entry["values"], &Entry::number)};
    if (profile.places.empty() || profile.places.size() != profile.values.size()) {
        entry["values"].refuse("needs one value for each of the places, and at least one.");
    }
    return profile;
}

Check readCheck(const Entry& entry, const std::vector<std::string>& runNames, int dimensions) {
    entry.allowOnly({"name", "measure", "across", "runs", "published", "bound", "exact", "component", "at", "places",
                     "values", "wall"});
    Check check{entry["name"].text(),
                static_cast<Measure>(entry["measure"].choice(
                    {"drag", "lift", "torque", "peak-drag", "peak-lift", "strouhal", "pressure-drop", "permeability",
                     "velocity-error", "profile", "separation", "reattachment", "peak-dissipation"}))};
    if (const auto across = entry.find("across"))
        check.across = static_cast<Across>(across->choice({"none", "order", "spread"}));
    check.runs = listOf(entry.find("runs"), [&](const Entry& run) { return runNames[run.choice(runNames)]; });
    if (check.across != Across::none && (check.runs.empty() ? runNames : check.runs).size() < 2) {
        entry["across"].refuse("needs two runs or more. Add them as [[validation.run]].");
    }
    if (const auto published = entry.find("published")) {
        check.published = published->number();
        if (check.published == 0) published->refuse("cannot be 0, since errors are parts of it. Give a bound alone.");
    }
    if (const auto bound = entry.find("bound")) check.bound = bound->positive();
    if (check.measure == Measure::velocityError) {
        check.exact = entry["exact"].vectorField(dimensions);
    } else if (check.measure == Measure::profile) {
        check.profile = readProfile(entry);
    } else if (check.measure == Measure::separation || check.measure == Measure::reattachment) {
        check.wall = entry["wall"].choice({"bottom", "top"}) == 0 ? bottomSide : topSide;
    }
    return check;
}

bool isSet(const Entry& table, std::string_view key) {
    const std::optional<Entry> flag = table.find(key);
    return flag && flag->flag();
}

/// Its settings may change the [validation] table too.
CaseRun readRun(std::string name, std::string_view text, const std::string& source,
                const std::vector<std::string>& settings) {
    const toml::table document = parseToml(text, source, settings);
    const Entry table = Entry(document, "")["validation"];
    table.allowOnly({"source", "time", "until_steady", "quick", "run", "check"});
    return {std::move(name),
            parseScene(text, source, settings),
            {table["time"].positive()},
            isSet(table, "until_steady"),
            isSet(table, "quick")};
}

ValidationCase parseCase(std::string_view text, const std::string& name, const std::vector<std::string>& settings) {
    const toml::table document = parseToml(text, name, settings);
    const Entry table = Entry(document, "")["validation"];
    ValidationCase parsed{name, table["source"].text()};
    parsed.runs = listOf(table.find("run"), [&](const Entry& entry) {
        entry.allowOnly({"name", "set", "quick", "large"});
        std::vector<std::string> all = listOf(entry.find("set"), &Entry::text);
        all.insert(all.end(), settings.begin(), settings.end());
        CaseRun run = readRun(entry["name"].text(), text, name, all);
        run.isQuick = run.isQuick || isSet(entry, "quick");
        run.isLarge = isSet(entry, "large");
        return run;
    });
    if (parsed.runs.empty()) parsed.runs.push_back(readRun("", text, name, settings));
    std::vector<std::string> runNames(parsed.runs.size());
    std::ranges::transform(parsed.runs, runNames.begin(), &CaseRun::name);
    parsed.checks = listOf(table["check"], [&](const Entry& entry) {
        return readCheck(entry, runNames, parsed.runs.front().scene.grid.dimensions());
    });
    return parsed;
}

}  // namespace

std::vector<std::string> validationCases() {
    std::vector<std::string> names;
    for (const auto& [file, text] : validationFiles()) names.push_back(std::filesystem::path(file).stem());
    return names;
}

ValidationCase loadCase(const std::string& fileOrName, const std::vector<std::string>& settings) {
    if (namesAFile(fileOrName)) return parseCase(readSceneFile(fileOrName), fileOrName, settings);
    if (const auto found = validationFiles().find(fileOrName + ".toml"); found != validationFiles().end()) {
        return parseCase(found->second, fileOrName, settings);
    }
    throw InputError(R"("{}" is neither a file nor a built-in case. Those are: {}.)", fileOrName,
                     fmt::join(validationCases(), ", "));
}

}  // namespace flumen
