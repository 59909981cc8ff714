#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/progress_bar.hpp"
#include "runner/lesson_check.hpp"
#include "scene/catalogue.hpp"

namespace flumen {
namespace {

Json toJson(const BuiltInLesson& lesson, const LessonCheck& check) {
    Json cautions = Json::array();
    for (const Caution& caution : check.cautions) cautions.push_back(caution.badge);
    return {{"name", lesson.name},
            {"cells", check.grid.text()},
            {"coarsened", check.isCoarsened},
            {"number", lesson.scene.lesson->number.name},
            {"measured", check.reading.measured},
            {"theory", check.reading.theory},
            {"bound", lesson.scene.lesson->number.bound},
            {"agrees", check.agrees},
            {"pace", check.pace ? Json(*check.pace) : Json()},
            {"lags", check.lags()},
            {"cautions", cautions}};
}

std::string toText(const BuiltInLesson& lesson, const LessonCheck& check) {
    const auto [least, most] = lesson.scene.lesson->number.bound;
    const bool hasSettled = check.reading.status == LessonReading::Status::settled;
    return fmt::format("{:<18}{:<15}{:>10.4g}{:>10.4g}{:>+8.1f}%{:>16}{:>7}  {}{}{}\n", lesson.name, check.grid.text(),
                       check.reading.measured, check.reading.theory, 100 * check.reading.error(),
                       fmt::format("{:+g}% to {:+g}%", 100 * least, 100 * most),
                       check.pace ? fmt::format("{:.2f}", *check.pace) : "-",
                       check.agrees ? "ok"
                       : hasSettled ? "DISAGREES"
                                    : "NOT SETTLED",
                       check.lags() ? ", LAGS" : "", check.isCoarsened ? ", coarser grid" : "");
}

void checkLessons(const Invocation& invocation) {
    std::vector<BuiltInLesson> named;
    if (!invocation.subject.empty())
        named.push_back({invocation.subject, loadScene(invocation.subject, invocation.settings)});
    const std::vector<BuiltInLesson>& chosen = named.empty() ? lessons() : named;
    if (invocation.subject.empty() && !invocation.settings.empty())
        throw InputError("--set needs one lesson to change. Name it.");
    Machine machine(findDevices());
    Json list = Json::array();
    int failures = 0;
    if (!invocation.json)
        printText(fmt::format("{:<18}{:<15}{:>10}{:>10}{:>9}{:>16}{:>7}\n", "Lesson", "Cells", "Measured", "Theory",
                              "Error", "Bound", "Pace"));
    for (const BuiltInLesson& lesson : chosen) {
        const ProgressBar bar;
        const LessonCheck check = checkLesson(machine, lesson.scene, invocation.team, FlowCache::usual(),
                                              [&](double done) { bar.show(done, lesson.name); });
        bar.clear();
        failures += check.agrees ? 0 : 1;
        invocation.json ? list.push_back(toJson(lesson, check)) : printText(toText(lesson, check));
    }
    if (invocation.json) printJson(list);
    if (failures > 0) throw Error("{} of {} lessons did not come within their bounds.", failures, chosen.size());
}

}  // namespace

void listLessons(const Invocation& invocation) {
    if (invocation.checks) return checkLessons(invocation);
    Json list = Json::array();
    std::string text;
    for (const BuiltInLesson& lesson : lessons()) {
        list.push_back({{"name", lesson.name}, {"title", lesson.scene.title}});
        text += fmt::format("{:<18}{}\n", lesson.name, lesson.scene.title);
    }
    invocation.json ? printJson(list) : printText(text);
}

}  // namespace flumen
