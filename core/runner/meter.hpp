#pragma once
#include <map>

#include "solver/activity.hpp"
#include "solver/arrangement.hpp"

namespace flumen {

/// How a slab spent its time. The parts add up to 1.
struct Load {
    double compute = 0;
    double throttle = 0;  ///< resting, to pass for a slower device
    double transfer = 0;  ///< not hidden behind computing
    double wait = 0;

    bool operator==(const Load&) const = default;
};

struct SlabSpeed {
    double mlups = 0;      ///< its part of the total
    double busyMlups = 0;  ///< what it would reach if it never waited
    Load load;
    double bytesPerStep = 0;  ///< sent to its neighbours
};

struct Speed {
    double mlups = 0;
    double idealMlups = 0;           ///< what the slabs would reach together if none ever waited
    std::map<int, SlabSpeed> slabs;  ///< by id
};

/// Adds up batches. The total is always cell updates over wall time, never a sum of the devices' own speeds.
class Meter {
public:
    void add(const Arrangement& arrangement, int cellsPerPlane, int steps, const std::vector<Activity>& activities);
    void addTime(WallTime wall) { m_wall += wall; }
    [[nodiscard]] Speed read() const;
    [[nodiscard]] bool isEmpty() const { return m_steps == 0; }

private:
    struct Sums {
        double updates = 0;
        WallTime compute{};
        WallTime throttle{};
        WallTime transfer{};
        double bytes = 0;
    };
    std::map<int, Sums> m_slabs;
    WallTime m_wall{};
    std::int64_t m_steps = 0;
};

}  // namespace flumen
