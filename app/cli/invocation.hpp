#pragma once
#include <optional>

#include "balance/team.hpp"
#include "base/clock.hpp"

namespace flumen {

enum ExitStatus { exitDone = 0, exitFailed = 1, exitBadInput = 2 };

/// What the user asked for on the command line.
struct Invocation {
    enum class Command { window, run, devices, lessons, inspect, validate, bench };

    Command command = Command::window;
    bool json = false;
    bool quick = false;
    bool checks = false;
    std::string subject;  ///< a scene, a lesson or a benchmark; empty for the default
    std::vector<std::string> settings;
    Team team;

    std::optional<std::int64_t> steps;
    std::optional<Seconds> time;
    bool untilSteady = false;

    bool makesVideo = false;
    std::optional<glm::ivec2> pictureSize;  ///< a height of 0 follows from the width
    std::string out;
    std::optional<Seconds> fieldsEvery;
    std::optional<Seconds> rowsEvery;
    std::string checkpoint;
    WallTime checkpointEvery{600};
    std::string resume;

    std::optional<WallTime> quitAfter;
    std::string screenshot;
    std::string flowPicture;
    bool fullSpeed = false;
    bool projects = false;
};

/// There is none after --help or --version, which it prints. Throws an InputError for bad usage.
std::optional<Invocation> parseCommandLine(int argc, const char* const* argv);

}  // namespace flumen
