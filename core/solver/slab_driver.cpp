#include "solver/slab_driver.hpp"

namespace flumen {

SlabDriver::SlabDriver(Machine& machine, const SlabSpec& slabSpec, const Plan& plan)
    : spec(slabSpec), m_device(machine.device(slabSpec.device)) {
    const SlabPrograms programs(machine, m_device, plan, spec.tiling);
    programs.wait();
    m_home->make = [context = machine.context(m_device), device = m_device, programs, plan] {
        return std::make_unique<Slab>(context, device, programs, plan);
    };
    stepTime = WallTime(1.0 * spec.planes.size() * plan.grid.cellsPerPlane() / guessSpeed(m_device, plan.grid) /
                        spec.throttle);
}

SlabDriver::~SlabDriver() {
    breakExchange();
    // Releasing OpenCL objects calls the driver too, so it happens on the slab's thread.
    const std::future<void> released = m_thread.run([home = std::move(m_home), held = std::move(storage)]() mutable {
        held = {};
        home = nullptr;
    });
    if (m_thread.isAbandoned() || released.wait_for(std::chrono::seconds(2)) != std::future_status::ready) abandon();
}

std::future<void> SlabDriver::start(Job job) {
    return m_thread.run([job = std::move(job), home = m_home] {
        if (!home->slab) home->slab = home->make();
        job(*home->slab);
    });
}

bool SlabDriver::awaitsNeighbour() const {
    return std::ranges::any_of(ends, [](const auto& end) { return end && end->in->isStarved(); });
}

void SlabDriver::breakExchange() {
    for (const std::optional<CutEnd>& end : ends) {
        if (!end) continue;
        end->in->close();
        end->out->close();
    }
}

}  // namespace flumen
