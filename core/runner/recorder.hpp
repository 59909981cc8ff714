#pragma once
#include <deque>

#include "lattice/curve.hpp"
#include "output/observation.hpp"

namespace flumen {

/// Values of one kind, against time in seconds.
struct Signal {
    std::string title;
    std::string unit;
    std::vector<std::pair<std::string, Curve>> parts;
};

/// Keeps the recent history of the last few probes and bodies, through edits and rewinds.
class Recorder {
public:
    /// For each frame. Pressures count from the last observation's gauge.
    void readProbes(Solver& solver);
    /// Takes in the loads that the solver has sampled since the last call.
    void readLoads(Solver& solver, const Observation& seen);
    [[nodiscard]] std::vector<Signal> histories(int dimensions) const;

private:
    struct Row {
        Seconds time;
        glm::dvec4 values;
    };
    struct Track {
        std::string name;
        Point place;
        std::deque<Row> rows;

        void add(Seconds time, glm::dvec4 values, Seconds span);
        [[nodiscard]] Curve curveOf(int part) const;
    };

    static Track takeTrack(std::vector<Track>& tracks, const std::string& name, Point place);

    std::vector<Track> m_probes;
    std::vector<Track> m_bodies;
    double m_gauge = 0;
};

}  // namespace flumen
