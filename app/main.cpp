#include <map>
#include "base/system.hpp"
#include "bench/bench.hpp"
#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "shell/launch.hpp"

namespace flumen {
namespace {

ExitStatus carryOut(const Invocation& invocation) {
    using enum Invocation::Command;
    if (invocation.command == run) return runScene(invocation);
    const std::map<Invocation::Command, void (*)(const Invocation&)> others{
        {window, showWindow},       {devices, listDevices},       {lessons, listLessons},
        {inspect, flumen::inspect}, {validate, flumen::validate}, {bench, runBenchmark}};
    others.at(invocation.command)(invocation);
    return exitDone;
}

}  // namespace
}  // namespace flumen

int main(int argc, char** argv) {
    using namespace flumen;
    try {
        surviveFileSizeLimit();
        const std::optional<Invocation> invocation = parseCommandLine(argc, argv);
        return invocation ? carryOut(*invocation) : exitDone;
    } catch (const InputError& error) {
        printMessage(error.what());
        return exitBadInput;
    } catch (const std::exception& error) {
        printMessage(describe(error));
        return exitFailed;
    }
}
