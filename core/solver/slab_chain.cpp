#include "solver/slab_chain.hpp"

#include "compute/buffers.hpp"

namespace flumen {
namespace {

/// Far longer than a working device needs. Filling or reading a slab costs up to some tens of steps.
WallTime patienceFor(const SlabChain::Drivers& drivers, int steps) {
    WallTime stepTime{};
    for (const auto& driver : drivers) stepTime += driver->stepTime;
    const WallTime patience = WallTime(3) + (200 + 4 * steps) * stepTime;
    // With no other device to go on with, waiting longer loses nothing.
    return drivers.size() > 1 ? patience : 10 * patience;
}

template <class Make>
auto blaming(const Device& device, Make make) {
    try {
        return make();
    } catch (const cl::Error& error) {
        throw DeviceError(device, describe(error));
    } catch (const std::bad_alloc& error) {
        throw DeviceError(device, describe(error));
    }
}

std::shared_ptr<const PlaneBlock> startReading(Jobs& jobs, SlabDriver& driver, Range planes, bool staysInContext) {
    return jobs.ask(driver, [=](Slab& slab) { return slab.readPlanes(planes, staysInContext); });
}

}  // namespace

void SlabChain::finish(Jobs& jobs, int steps) {
    m_intact = false;
    m_stoodStill += jobs.wait(patienceFor(m_drivers, steps));
    m_intact = true;
}

void SlabChain::arrange(const Arrangement& next) {
    if (next == m_arrangement) return;
    Drivers drivers;
    for (const SlabSpec& spec : next.slabs) drivers.push_back(driverFor(spec));
    const std::vector<SlabStorage> storages = provideStorage(drivers, next);
    const PlaneBlocks moving = readLeaving(drivers, next);

    const bool cutsChange = drivers != m_drivers || next.haloDepth != m_arrangement.haloDepth ||
                            next.halosThroughHost != m_arrangement.halosThroughHost;
    Jobs jobs;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        SlabDriver& driver = *drivers[i];
        const SlabSpec& spec = next.slabs[i];
        driver.stepTime *= spec.planes.size() * driver.spec.throttle / (driver.spec.planes.size() * spec.throttle);
        driver.spec = spec;
        const bool movesHouse = driver.storage.cells() != storages[i].cells();
        driver.storage = storages[i];
        if (movesHouse) sendWalls(jobs, driver);
        jobs.start(driver, [planes = spec.planes, storage = storages[i]](Slab& slab) { slab.own(planes, storage); });
    }
    m_drivers = std::move(drivers);
    m_arrangement = next;
    setThrottles();
    if (cutsChange) connect(jobs);
    finish(jobs);
    write(moving);
    for (const auto& block : moving) m_planesMoved += block->planes.size();
}

std::shared_ptr<SlabDriver> SlabChain::driverFor(const SlabSpec& spec) const {
    for (const auto& driver : m_drivers) {
        const SlabSpec& old = driver->spec;
        if (old.id == spec.id && old.device == spec.device && old.tiling == spec.tiling) return driver;
    }
    return std::make_shared<SlabDriver>(m_machine, spec, m_plan);
}

std::vector<SlabStorage> SlabChain::provideStorage(const Drivers& drivers, const Arrangement& next) {
    const std::vector<StorageShape> shapes = budgetMemory(m_machine, m_plan, next, &m_geometry);
    const bool sameKind = next.layout == m_arrangement.layout && next.savesMemory == m_arrangement.savesMemory;
    std::vector<bool> keeps;
    std::vector<std::size_t> sizes;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        const SlabStorage& old = drivers[i]->storage;
        keeps.push_back(sameKind && old.reach.contains(planesRead(next.slabs[i], next.haloDepth)) &&
                        old.ring.capacity <= 3 * shapes[i].capacity);
        sizes.push_back(planeBytes(m_plan) * shapes[i].capacity);
    }

    std::vector<cl::Buffer> rings(drivers.size());
    if (next.layout == BufferLayout::subBuffers && std::ranges::count(keeps, false) > 0) {
        const Device& device = drivers.front()->device();
        rings = blaming(device, [&] { return subBuffers(m_machine.context(device), sizes); });
        keeps.assign(keeps.size(), false);  // they are all parts of one buffer
    }
    std::vector<SlabStorage> storages;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        const Device& device = drivers[i]->device();
        storages.push_back(keeps[i] ? drivers[i]->storage
                                    : blaming(device, [&] { return newStorage(next.slabs[i], shapes[i], rings[i]); }));
    }
    // One at a time, since a failure among several jobs would break the cuts that the old slabs go on with.
    for (std::size_t i = 0; i < drivers.size(); ++i) {
        if (keeps[i]) continue;
        Jobs jobs;
        jobs.start(*drivers[i], [storage = storages[i]](Slab& slab) { slab.prepare(storage); });
        const bool holdsFlow = std::ranges::count(m_drivers, drivers[i]) > 0;
        m_intact = !holdsFlow;
        m_stoodStill += jobs.wait(patienceFor({drivers[i]}, 0));
        m_intact = true;
    }
    return storages;
}

SlabStorage SlabChain::newStorage(const SlabSpec& spec, const StorageShape& shape, const cl::Buffer& subBuffer) const {
    const Device& device = m_machine.device(spec.device);
    const cl::Context& context = m_machine.context(device);
    PlaneRing ring{std::vector(subBuffer() != nullptr ? 1 : spec.tiling.buffers, subBuffer), planeBytes(m_plan),
                   shape.capacity};
    for (int i = 0; i < std::ssize(ring.buffers) && subBuffer() == nullptr; ++i) {
        ring.buffers[i] = deviceBuffer(context, device, ring.planeBytes * std::max(ring.slotsIn(i), 1));
    }
    const std::vector<CellWord> words = m_geometry.words(m_plan.grid.box().with(0, shape.reach), layoutOf(m_plan.grid));
    return {std::move(ring), tableBuffer(context, device, words), shape.reach};
}

PlaneBlocks SlabChain::readLeaving(const Drivers& drivers, const Arrangement& next) {
    Jobs jobs;
    PlaneBlocks blocks;
    std::size_t bytesMoving = 0;
    for (const auto& owner : m_drivers) {
        for (std::size_t i = 0; i < drivers.size(); ++i) {
            const Range planes = owner->spec.planes.within(next.slabs[i].planes);
            if (drivers[i] == owner || planes.empty()) continue;
            const Device& from = owner->device();
            // The memory budget always leaves a tenth of a device free.
            bytesMoving += planeBytes(m_plan) * planes.size();
            const bool hasRoom = bytesMoving < from.memoryBytes / 12;
            blocks.push_back(
                startReading(jobs, *owner, planes, hasRoom && from.platform() == drivers[i]->device().platform()));
        }
    }
    finish(jobs);
    return blocks;
}

void SlabChain::sendWalls(Jobs& jobs, SlabDriver& driver) const {
    const Range reach = driver.storage.reach;
    jobs.start(driver,
               [tables = WallTables(m_geometry, reach), planner = TilePlanner(m_geometry, reach, driver.spec.tiling)](
                   Slab& slab) mutable { slab.setWalls(tables, std::move(planner)); });
}

void SlabChain::followGeometry(const CellBox& changed) {
    // A cell's word depends on its neighbours, which across a periodic side lie at the far end.
    const CellBox all = m_plan.grid.box();
    CellBox touched = changed.grown(1, m_plan.grid.dimensions());
    for (const int axis : {1, 2}) {
        const bool wraps = m_plan.isPeriodic(axis) && !all[axis].contains(touched[axis]);
        touched[axis] = wraps ? all[axis] : touched[axis].within(all[axis]);
    }
    // Whole rows in 3D, so that the words of each plane are one run.
    if (touched.z.size() > 1) touched.y = all.y;
    const int rowPitch = layoutOf(m_plan.grid).rowPitch;
    const PlaneLayout run{rowPitch, rowPitch * (touched.z.size() - 1) + touched.y.size()};
    const int period = m_plan.grid.nx;
    const int turns = m_plan.isPeriodic(0) ? divideUp(mostStepsPerPass, period) + 1 : 0;

    Jobs jobs;
    for (const auto& driver : m_drivers) {
        for (int turn = -turns; turn <= turns; ++turn) {
            const CellBox box = touched.with(0, touched.x.shifted(turn * period).within(driver->storage.reach));
            if (box.empty()) continue;
            jobs.start(*driver, [box, words = m_geometry.words(box, run)](Slab& slab) { slab.writeCells(box, words); });
        }
        sendWalls(jobs, *driver);
    }
    finish(jobs);
}

std::size_t SlabChain::storedBytes() const {
    std::size_t bytes = 0;
    for (const auto& driver : m_drivers) {
        const SlabStorage& storage = driver->storage;
        for (const cl::Buffer& buffer : storage.ring.buffers) bytes += buffer.getInfo<CL_MEM_SIZE>();
        bytes += storage.cells.getInfo<CL_MEM_SIZE>() + WallTables::bytesFor(m_geometry, storage.reach);
    }
    return bytes;
}

PlaneBlocks SlabChain::read(Range planes) {
    Jobs jobs;
    PlaneBlocks blocks;
    for (const auto& driver : m_drivers) {
        if (const Range owned = planes.within(driver->spec.planes); !owned.empty())
            blocks.push_back(startReading(jobs, *driver, owned, false));
    }
    finish(jobs);
    return blocks;
}

void SlabChain::write(const PlaneBlocks& blocks) {
    Jobs jobs;
    for (const auto& block : blocks) {
        for (const auto& driver : m_drivers) {
            if (block->planes.within(driver->spec.planes).empty()) continue;
            jobs.start(*driver, [block](Slab& slab) { slab.writePlanes(*block); });
        }
    }
    finish(jobs);
}

void SlabChain::connect(Jobs& jobs) {
    for (const auto& driver : m_drivers) driver->ends = {};
    // A periodic box joins its last slab to its first, even if they are the same one.
    const std::size_t cuts = m_drivers.size() - (m_plan.isPeriodic(0) ? 0 : 1);
    for (std::size_t cut = 0; cut < cuts; ++cut) {
        SlabDriver& left = *m_drivers[cut];
        SlabDriver& right = *m_drivers[(cut + 1) % m_drivers.size()];
        const bool shares = !m_arrangement.halosThroughHost && left.device().platform() == right.device().platform();
        const auto rightwards = std::make_shared<Channel<Parcel>>();
        const auto leftwards = std::make_shared<Channel<Parcel>>();
        left.ends[1] = {rightwards, leftwards, shares};
        right.ends[0] = {leftwards, rightwards, shares};
    }
    for (const auto& driver : m_drivers) {
        jobs.start(*driver,
                   [ends = driver->ends, depth = m_arrangement.haloDepth](Slab& slab) { slab.connect(ends, depth); });
    }
}

void SlabChain::setThrottles() {
    for (const auto& driver : m_drivers) driver->throttle = {driver->spec.throttle, nullptr};
    for (const auto& slowed : m_drivers) {
        if (slowed->spec.throttle == 1 || slowed->throttle.turn) continue;
        const auto turn = std::make_shared<std::mutex>();
        for (const auto& other : m_drivers) {
            if (other->device().sharesProcessorWith(slowed->device())) other->throttle.turn = turn;
        }
    }
}

}  // namespace flumen
