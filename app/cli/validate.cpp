#include "cli/commands.hpp"
#include "cli/run_progress.hpp"
#include "validation/verdicts.hpp"

namespace flumen {
namespace {

constexpr auto rowFormat = "  {:<14}{:<34}{:>11}{:>11}{:>9}{:>9}  {}\n";

std::string toText(const Verdict& verdict) {
    const Check& check = verdict.check;
    const std::optional<double> error = verdict.error();
    const std::string bound = !check.bound ? ""
                              : error      ? fmt::format("{:g}%", 100 * *check.bound)
                                      : fmt::format("{} {:g}", check.across == Across::order ? '>' : '<', *check.bound);
    return fmt::format(rowFormat, verdict.run, check.name,
                       fmt::format("{:.{}g}", verdict.measured.value, error ? 5 : 3),
                       check.published ? fmt::format("{:.5g}", *check.published) : "",
                       error ? fmt::format("{:+.2f}%", 100 * *error) : "", bound,
                       !verdict.passes() ? "FAILS"
                       : check.bound     ? "ok"
                                         : "");
}

Json toJson(const ValidationCase& subject, const Verdict& verdict) {
    const auto orNull = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    Json row{{"case", subject.name},
             {"run", verdict.run},
             {"name", verdict.check.name},
             {"measured", verdict.measured.value},
             {"published", orNull(verdict.check.published)},
             {"error", orNull(verdict.error())},
             {"bound", orNull(verdict.check.bound)},
             {"passes", verdict.passes()}};
    for (const glm::dvec2 point : verdict.measured.curve) row["curve"].push_back({point.x, point.y});
    const Profile& profile = verdict.check.profile;
    for (std::size_t i = 0; i < profile.places.size(); ++i)
        row["published_curve"].push_back({profile.places[i], profile.values[i]});
    return row;
}

class Validation {
public:
    explicit Validation(const Invocation& invocation) : m_invocation(invocation) {}

    void runCase(const ValidationCase& subject) {
        const auto isWanted = [&](const CaseRun& run) {
            return m_invocation.quick ? run.isQuick : !run.isLarge || takesLargeRuns();
        };
        if (!m_invocation.quick && !std::ranges::all_of(subject.runs, isWanted)) {
            printMessage(fmt::format("The large runs of {0} are left out on a CPU. `flumen validate {0}` makes them.",
                                     subject.name));
        }
        if (std::ranges::none_of(subject.runs, isWanted)) return;
        if (m_rows.empty()) say(fmt::format(rowFormat, "", "", "measured", "published", "error", "bound", ""));
        say(fmt::format("{}: {} ({})\n", subject.name, subject.runs.front().scene.title, subject.source));
        Examiner examiner(subject);
        for (const CaseRun& run : subject.runs) {
            if (isWanted(run)) record(subject, carryOut(run, examiner));
        }
        record(subject, examiner.conclude());
    }

    void finish() const {
        if (m_rows.empty()) throw InputError("Nothing was checked. Leave out --quick, or add a [[validation.check]].");
        if (m_invocation.json) printJson(m_rows);
        if (m_failures > 0) throw Error("{} of {} values are out of bounds.", m_failures, m_rows.size());
    }

private:
    [[nodiscard]] bool takesLargeRuns() const {
        return !m_invocation.subject.empty() ||
               std::ranges::any_of(m_invocation.team.members,
                                   [&](const Member& member) { return !m_machine.device(member.device).isCpu; });
    }

    std::vector<Verdict> carryOut(const CaseRun& run, Examiner& examiner) {
        Simulation simulation(m_machine, run.scene, m_invocation.team);
        std::vector<Verdict> verdicts;
        simulation.guarded([&] {
            RunProgress progress(simulation);
            verdicts = examiner.examine(run, simulation, std::ref(progress));
        });
        return verdicts;
    }

    void record(const ValidationCase& subject, const std::vector<Verdict>& verdicts) {
        for (const Verdict& verdict : verdicts) {
            say(toText(verdict));
            m_rows.push_back(toJson(subject, verdict));
            m_failures += verdict.passes() ? 0 : 1;
        }
    }

    void say(std::string_view text) const {
        if (!m_invocation.json) printText(text);
    }

    const Invocation& m_invocation;
    Machine m_machine{findDevices()};
    Json m_rows = Json::array();
    int m_failures = 0;
};

}  // namespace

void validate(const Invocation& invocation) {
    std::vector<ValidationCase> cases;
    for (const std::string& name : invocation.subject.empty() ? validationCases() : std::vector{invocation.subject}) {
        cases.push_back(loadCase(name, invocation.settings));
    }
    Validation validation(invocation);
    for (const ValidationCase& subject : cases) validation.runCase(subject);
    validation.finish();
}

}  // namespace flumen
