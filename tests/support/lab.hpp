#pragma once
#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include "faults/fault_layer.hpp"
#include "runner/simulation.hpp"

/// What most tests share: devices, small scenes, and ways to compare flows.
namespace flumen::lab {

/// One for the whole test program, so that each kernel is built once.
Machine& machine();
/// The index of PoCL's first or second device.
int pocl(int which = 0);
int rusticl();

/// Makes a device misbehave for as long as this lives.
class ScopedFault {
public:
    ScopedFault(faults::Fault fault, int device) { faults::inject(fault, machine().device(device).handle()); }
    ScopedFault(const ScopedFault&) = delete;
    ScopedFault& operator=(const ScopedFault&) = delete;
    ~ScopedFault() { faults::inject(faults::Fault::none); }
};

/// A box in which a cell is a metre and a step a second, with a swirling flow. `more` is added to its text.
Scene box(Grid grid, const std::string& more = "");
/// Texts for box() that between them have every rule on every side, and every kind of corner.
const std::vector<std::string>& sideMixes();
/// The same for 3D, with every kind of edge. Each build takes a while, so there are fewer.
const std::vector<std::string>& sideMixesIn3d();
/// An inlet, an outlet, and a ball in the middle.
Scene tunnel(Grid grid = {96, 32});

/// Narrow strips and short tiles, so that a small grid has several of each.
Tiling smallGpuMarchOn(const Grid& grid);
Tiling smallCpuMarchOn(const Grid& grid);

/// Members on `devices`, with these shares or else automatic ones.
Team teamOf(const std::vector<int>& devices, const std::vector<double>& shares = {});
Arrangement oneSlab(const Scene& scene, const Tiling& tiling, int device = pocl());

void stepTo(Simulation& simulation, std::int64_t step);
Report reportOf(Simulation& simulation);
std::uint64_t checksumAfter(const Scene& scene, const Team& team, std::int64_t steps);
FlowField flowAfter(const Scene& scene, const Team& team, std::int64_t steps);

/// The lesson of this name, with other bodies.
Scene lessonWith(const std::string& name, const std::vector<Body>& bodies,
                 const std::vector<std::string>& settings = {});
std::vector<std::string> badgesOf(const Report& report);

/// The largest difference in velocity or density, in lattice units. It is infinite if the solids differ or for a NaN.
double largestDifference(const FlowField& a, const FlowField& b);

}  // namespace flumen::lab
