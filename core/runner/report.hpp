#pragma once
#include "balance/team.hpp"
#include "output/observation.hpp"
#include "runner/meter.hpp"

namespace flumen {

/// How one member of the team stands.
struct MemberReport {
    Member member;
    std::string name;
    Range planes;  ///< empty if it has no slab
    double share = 0;
    SlabSpeed speed;
    std::string whyIdle;
};

struct TeamReport {
    double mlups = 0;
    double idealMlups = 0;
    int haloDepth = 0;  ///< 0 where nothing is exchanged
    std::vector<MemberReport> members;
};

/// The state of a healthy flow, and how fast it has been computed.
struct Report {
    std::int64_t steps = 0;
    Seconds time;
    double bytesPerCell = 0;  ///< see SlabChain::storedBytes()
    Survey survey;
    std::vector<Probe> probes;
    Observation seen;
    TeamReport team;
};

/// Something that went wrong without ending the run, or else news of a file.
struct Notice {
    std::string text;
    std::optional<int> droppedDevice;
    bool refusesTeam = false;  ///< the team that was asked for; the one before it carries on
    bool pauses = false;       ///< the runner waits for the user, who should see it as paused
    bool isGoodNews = false;
    bool endsRecording = false;  ///< of results
};

}  // namespace flumen
