#include "cli/invocation.hpp"

#include <CLI/CLI.hpp>

#include "cli/option_values.hpp"
#include "saving/painter.hpp"

namespace flumen {
namespace {

class Parser {
public:
    Parser() {
        m_app.set_version_flag("--version", "Flumen " FLUMEN_VERSION);
        m_app.require_subcommand(0, 1);
        addWindow();
        addRun(addCommand("run", "Run a scene with no display", Invocation::Command::run));
        addCommand("devices", "List the OpenCL devices with their index", Invocation::Command::devices);
        CLI::App& lessons =
            addCommand("lessons", "List the built-in lessons, or check them", Invocation::Command::lessons);
        CLI::Option* check =
            lessons.add_flag("--check", m_result.checks, "Prepare each for class, and report its number and its pace");
        lessons.add_option("LESSON", m_result.subject, "Check only this lesson or file")->needs(check);
        addSolverOptions(lessons);
        addCommand("inspect", "Say what a scene, a geometry file or a checkpoint holds", Invocation::Command::inspect)
            .add_option("FILE", m_result.subject)
            ->required();
        CLI::App& validate =
            addCommand("validate", "Compare measured values with published ones", Invocation::Command::validate);
        validate.add_option("CASE", m_result.subject, "A built-in case or a file; all built-in cases if left out");
        validate.add_flag("--quick", m_result.quick, "Only the runs that take seconds on a CPU");
        addSolverOptions(validate);
        CLI::App& bench = addCommand("bench", "Measure speed", Invocation::Command::bench);
        bench.add_option("CASE", m_result.subject, "sizes (the default), buffers, balance, or a scene file or lesson");
        addSolverOptions(bench);
    }

    std::optional<Invocation> parse(int argc, const char* const* argv) {
        try {
            m_app.parse(argc, argv);
        } catch (const CLI::Success& request) {
            m_app.exit(request);
            return std::nullopt;
        } catch (const CLI::ParseError& error) {
            throw InputError("{}. `flumen --help` lists the commands and options.", error.what());
        }
        if (m_result.command != Invocation::Command::window) {
            for (const CLI::Option* option : m_windowOnly) {
                if (option->count() > 0)
                    throw InputError("{} before a command applies only to the window. Remove it.", option->get_name());
            }
        }
        if (m_result.command == Invocation::Command::run && m_result.subject.empty() && m_result.resume.empty())
            throw InputError("Say what to run: a SCENE, or --resume FILE.");
        if (m_result.command == Invocation::Command::run && !m_result.steps && !m_result.time &&
            !m_result.untilSteady) {
            throw InputError("Say how long to run: --steps N, --time SECONDS or --until-steady.");
        }
        m_result.team.members = parseMembers(m_devices, m_split, m_throttle);
        return m_result;
    }

private:
    CLI::App& addCommand(const std::string& name, const std::string& help, Invocation::Command command) {
        CLI::App& added = *m_app.add_subcommand(name, help);
        added.callback([this, command] { m_result.command = command; });
        addJson(added);
        return added;
    }

    void addJson(CLI::App& command) { command.add_flag("--json", m_result.json, "Print one JSON value"); }

    /// An option whose text is read by our own rules, which are stricter about numbers than the library's.
    static CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& placeholder,
                                const std::string& help, const std::function<void(const std::string&)>& read) {
        return command.add_option_function<std::string>(name, read, help)->type_name(placeholder);
    }

    void addWindow() {
        m_windowOnly = {
            m_app.add_option("SCENE", m_result.subject,
                             "A scene file, a lesson, a geometry file or a checkpoint, to open in the window"),
            addText(
                m_app, "--quit-after", "SECONDS", "Close the window once the flow has been on show for this long",
                [this](const auto& text) { m_result.quitAfter = WallTime(parseNumber("--quit-after", text, 0, 1e6)); }),
            m_app.add_option("--screenshot", m_result.screenshot, "Save a picture of the window as it closes")
                ->type_name("FILE"),
            m_app.add_option("--flow-picture", m_result.flowPicture, "The same, of the flow alone")->type_name("FILE"),
            m_app.add_flag("--projector", m_result.projects, "Start in projector mode"),
            m_app.add_flag("--full-speed", m_result.fullSpeed,
                           "Do not hold the flow to a pace that the eye can follow")};
        addJson(m_app);
        addSolverOptions(m_app);
    }

    void addRun(CLI::App& run) {
        run.add_option("SCENE", m_result.subject, "A scene file, a lesson or a geometry file");
        CLI::Option* steps = addText(run, "--steps", "N", "Take this many steps", [this](const auto& text) {
            m_result.steps = parseCount("--steps", text, 0, 1e15);
        });
        addText(run, "--time", "SECONDS", "Run to this time in the flow", [this](const auto& text) {
            m_result.time = Seconds{parseNumber("--time", text, 0, 1e30)};
        })->excludes(steps);
        run.add_flag("--until-steady", m_result.untilSteady, "Stop when the flow stops changing");
        addSavingOptions(run);
        addSolverOptions(run);
    }

    void addSavingOptions(CLI::App& run) {
        const auto addPath = [&](const std::string& name, std::string& path, const std::string& placeholder,
                                 const std::string& help) {
            return run.add_option(name, path, help)->type_name(placeholder)->check([](const std::string& text) {
                return text.empty() ? "the name is empty" : "";
            });
        };
        CLI::Option* out = addPath("--out", m_result.out, "DIR", "Write fields, tables and a picture into this folder");
        addText(run, "--fields-every", "SECONDS", "Time in the flow between two VTK files", [this](const auto& text) {
            m_result.fieldsEvery = Seconds{parseNumber("--fields-every", text, 0, 1e30)};
        })->needs(out);
        addText(run, "--rows-every", "SECONDS", "Time in the flow between two rows of the tables",
                [this](const auto& text) { m_result.rowsEvery = Seconds{parseNumber("--rows-every", text, 0, 1e30)}; })
            ->needs(out);
        addText(
            run, "--picture-size", "1920|1920x1080", "Of the picture and the video, in pixels",
            [this](const auto& text) { m_result.pictureSize = parseSize("--picture-size", text, mostPixelsPerSide); })
            ->needs(out);
        run.add_flag("--video", m_result.makesVideo, "Also write an MP4 of the run")->needs(out);
        CLI::Option* checkpoint = addPath("--checkpoint", m_result.checkpoint, "FILE",
                                          "Save the flow now and then, at the end, and on Ctrl-C");
        addText(run, "--checkpoint-every", "SECONDS", "Time on the clock between two checkpoints",
                [this](const auto& text) {
                    m_result.checkpointEvery = WallTime(parseNumber("--checkpoint-every", text, 0, 1e9));
                })
            ->needs(checkpoint);
        addPath("--resume", m_result.resume, "FILE",
                "Go on from a checkpoint, with its own scene unless SCENE is given");
    }

    void addSolverOptions(CLI::App& command) {
        Team& team = m_result.team;
        command.add_option("--devices", m_devices, "The devices that take part; one named twice gets two slabs")
            ->type_name("0,1");
        command.add_option("--split", m_split, "Their shares of the grid")->type_name("70,30|auto");
        addText(command, "--throttle", "1,0.33", "Make devices slower on purpose",
                [this](const auto& text) { m_throttle = text; });
        addText(command, "--buffers", "LAYOUT", "How a device gets its part", [&team](const auto& text) {
            team.layout = text == "sub-buffers" ? BufferLayout::subBuffers : BufferLayout::perDevice;
        })->check(CLI::IsMember({"per-device", "sub-buffers"}));
        addText(command, "--steps-per-pass", "K", "Steps per pass over memory", [&team](const auto& text) {
            team.stepsPerPass = parseCount("--steps-per-pass", text, 1, mostStepsPerPass);
        });
        addText(command, "--halo-depth", "K", "Planes in a halo, and steps between exchanges",
                [&team](const auto& text) { team.haloDepth = parseCount("--halo-depth", text, 1, deepestHalo); });
        command.add_flag("--halos-through-host", team.halosThroughHost, "Even between slabs that share a context");
        addText(command, "--set", "KEY=VALUE", "Change a value of the scene, like fluid.viscosity=0.002",
                [this](const auto& text) { m_result.settings.push_back(text); })
            ->trigger_on_parse();
    }

    CLI::App m_app{"Flumen, a wind tunnel for teaching. With no command, it opens the window.", "flumen"};
    Invocation m_result;
    std::vector<CLI::Option*> m_windowOnly;
    std::string m_devices = "0";
    std::string m_split = "auto";
    std::optional<std::string> m_throttle;
};

}  // namespace

std::optional<Invocation> parseCommandLine(int argc, const char* const* argv) { return Parser().parse(argc, argv); }

}  // namespace flumen
