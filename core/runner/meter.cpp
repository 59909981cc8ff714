#include "runner/meter.hpp"

namespace flumen {

void Meter::add(const Arrangement& arrangement, int cellsPerPlane, int steps, const std::vector<Activity>& activities) {
    m_steps += steps;
    for (std::size_t i = 0; i < activities.size(); ++i) {
        Sums& sums = m_slabs[arrangement.slabs[i].id];
        sums.updates += 1.0 * arrangement.slabs[i].planes.size() * cellsPerPlane * steps;
        sums.compute += activities[i].total(Work::compute);
        sums.throttle += activities[i].total(Work::throttle);
        sums.transfer += activities[i].total(Work::transfer);
        sums.bytes += static_cast<double>(activities[i].bytesSent);
    }
}

Speed Meter::read() const {
    Speed speed;
    for (const auto& [id, sums] : m_slabs) {
        SlabSpeed& slab = speed.slabs[id];
        Load& load = slab.load;
        load.compute = std::min(sums.compute / m_wall, 1.0);
        load.throttle = std::min(sums.throttle / m_wall, 1 - load.compute);
        load.transfer = std::min(sums.transfer / m_wall, 1 - load.compute - load.throttle);
        load.wait = 1 - load.compute - load.throttle - load.transfer;
        slab.mlups = sums.updates / m_wall.count() / 1e6;
        slab.busyMlups = slab.mlups / std::max(load.compute + load.throttle, 1e-9);
        slab.bytesPerStep = sums.bytes / static_cast<double>(m_steps);
        speed.mlups += slab.mlups;
        speed.idealMlups += slab.busyMlups;
    }
    return speed;
}

}  // namespace flumen
