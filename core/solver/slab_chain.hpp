#pragma once
#include "solver/jobs.hpp"
#include "solver/memory_budget.hpp"

namespace flumen {

/// The slabs that cover the grid, from left to right, and the moving of planes between them.
class SlabChain {
public:
    using Drivers = std::vector<std::shared_ptr<SlabDriver>>;

    /// It keeps its arguments by reference.
    SlabChain(Machine& machine, const Geometry& geometry)
        : m_machine(machine), m_plan(geometry.plan()), m_geometry(geometry) {}

    [[nodiscard]] const Drivers& drivers() const { return m_drivers; }
    [[nodiscard]] const Arrangement& arrangement() const { return m_arrangement; }

    /// Moves only the planes that change owner. All memory is taken first, so a refusal leaves the chain intact.
    void arrange(const Arrangement& next);

    /// Tells the slabs of an edit to the geometry.
    void followGeometry(const CellBox& changed);

    [[nodiscard]] PlaneBlocks read(Range planes);
    void write(const PlaneBlocks& blocks);

    /// Waits for jobs that take about as long as `steps` steps. If they fail, the chain is no longer intact.
    void finish(Jobs& jobs, int steps = 0);

    /// Runs a short job on every slab, and returns the results from left to right.
    template <class Job>
    auto askAll(Job job) {
        Jobs jobs;
        std::vector<decltype(jobs.ask(*m_drivers.front(), job))> results;
        for (const auto& driver : m_drivers) results.push_back(jobs.ask(*driver, job));
        finish(jobs);
        return results;
    }

    /// Whether the slabs still hold one whole flow.
    [[nodiscard]] bool isIntact() const { return m_intact; }
    /// How long the whole program has stood still while jobs ran, in all.
    [[nodiscard]] WallTime stoodStill() const { return m_stoodStill; }
    /// What the slabs' populations, cell words and walls take on their devices.
    [[nodiscard]] std::size_t storedBytes() const;
    [[nodiscard]] std::int64_t planesMoved() const { return m_planesMoved; }

private:
    [[nodiscard]] std::shared_ptr<SlabDriver> driverFor(const SlabSpec& spec) const;
    std::vector<SlabStorage> provideStorage(const Drivers& drivers, const Arrangement& next);
    [[nodiscard]] SlabStorage newStorage(const SlabSpec& spec, const StorageShape& shape,
                                         const cl::Buffer& subBuffer) const;
    PlaneBlocks readLeaving(const Drivers& drivers, const Arrangement& next);
    void sendWalls(Jobs& jobs, SlabDriver& driver) const;
    void connect(Jobs& jobs);
    void setThrottles();

    Machine& m_machine;
    const Plan& m_plan;
    const Geometry& m_geometry;
    Arrangement m_arrangement;
    Drivers m_drivers;
    bool m_intact = true;
    WallTime m_stoodStill{};
    std::int64_t m_planesMoved = 0;
};

}  // namespace flumen
