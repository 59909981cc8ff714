#include "bench/bench.hpp"
#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "shell/launch.hpp"

namespace flumen {
namespace {

void carryOut(const Invocation& invocation) {
    switch (invocation.command) {
        case Invocation::Command::window:
            return showWindow(invocation);
        case Invocation::Command::run:
            return runScene(invocation);
        case Invocation::Command::devices:
            return listDevices(invocation);
        case Invocation::Command::lessons:
            return listLessons(invocation);
        case Invocation::Command::validate:
            return validate(invocation);
        case Invocation::Command::bench:
            return runBenchmark(invocation);
    }
}

}  // namespace
}  // namespace flumen

int main(int argc, char** argv) {
    using namespace flumen;
    try {
        if (const auto invocation = parseCommandLine(argc, argv)) carryOut(*invocation);
        return exitDone;
    } catch (const InputError& error) {
        printMessage(error.what());
        return exitBadInput;
    } catch (const std::exception& error) {
        printMessage(describe(error));
        return exitFailed;
    }
}
