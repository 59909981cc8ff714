#include "solver/slab.hpp"

#include <glm/gtc/packing.hpp>
#include <thread>

#include "base/system.hpp"
#include "kernels/surface_net.h"
#include "lattice/velocity_set.hpp"
#include "solver/kernel_inputs.hpp"

namespace flumen {

Slab::Slab(const cl::Context& context, const Device& device, const SlabPrograms& programs, const Plan& plan)
    : m_device(device),
      m_grid(plan.grid),
      m_context(context),
      m_queue(context, device.handle, CL_QUEUE_PROFILING_ENABLE),
      m_transferQueue(context, device.handle, CL_QUEUE_PROFILING_ENABLE),
      m_kernels(programs, device, plan, m_queue),
      m_sums(programs.scalar.get(), device, m_queue),
      m_scratch(context, device),
      m_updatesPerSecond(guessSpeed(device, plan.grid) / 10) {
    if (plan.grid.dimensions() == 3) m_vortices.emplace(programs.scalar.get(), device, m_queue);
    m_inputs.buffersPerRing = programs.tiling.buffers;
    m_inputs.constants = constantsOf(plan);
    m_inputs.profiles = tableBuffer(context, device, profileTable(plan));
    m_inputs.history = deviceBuffer(context, device, mostStepsPerBatch * sizeof(kernel::StepValues));
    m_inputs.alarm = tableBuffer(context, device, std::vector{kernel::Alarm{}});
    m_keepsTime = keepsTime(m_queue, m_inputs.history);
}

void Slab::prepare(const SlabStorage& storage) {
    m_kernels.fillAtRest(m_inputs, storage.ring);
    m_queue.finish();
}

void Slab::own(Range planes, const SlabStorage& storage) {
    if (!storage.ring.sharesBuffersWith(m_ring)) {
        const Range kept = m_owned.within(planes);
        PlaneRing fresh = storage.ring;
        if (!kept.empty()) {
            m_ring.forEachRun(kept.first, 0, m_ring.planeBytes * kept.size(),
                              [&](const cl::Buffer& buffer, auto offset, auto before, auto size) {
                                  fresh.forEachRun(kept.first, before, size,
                                                   [&](const cl::Buffer& to, auto at, auto done, auto length) {
                                                       m_queue.enqueueCopyBuffer(buffer, to, offset + done, at, length);
                                                   });
                              });
            m_queue.finish();
        }
        m_ring = std::move(fresh);
        m_inputs.cells = storage.cells;
        m_inputs.firstCellPlane = storage.reach.first;
    }
    m_owned = planes;
}

void Slab::connect(const std::array<std::optional<CutEnd>, 2>& ends, int depth) {
    m_margin = std::max(depth, m_kernels.tiling().steps);
    m_cuts.clear();
    const std::size_t bytes = m_ring.planeBytes * depth;
    for (const bool onRight : {false, true}) {
        const std::optional<CutEnd>& end = ends[onRight ? 1 : 0];
        if (!end) continue;
        m_cuts.push_back({onRight,
                          makeHaloPort(*end, m_transferQueue, bytes),
                          {deviceBuffer(m_context, m_device, bytes), deviceBuffer(m_context, m_device, bytes)}});
    }
}

Range Slab::ownedAndHalos(int depth) const {
    Range planes = m_owned;
    for (const Cut& cut : m_cuts) (cut.onRight ? planes.end : planes.first) += cut.onRight ? depth : -depth;
    return planes;
}

Range Slab::edgeAt(const Cut& cut, int depth) const {
    return cut.onRight ? Range{m_owned.end - depth, m_owned.end} : Range{m_owned.first, m_owned.first + depth};
}

/// Of the plane farthest from the cut, only the populations that head for it can ever matter.
ByteRange Slab::neededBytes(bool goesRight, int depth) const {
    const VelocitySet& set = VelocitySet::of(m_grid);
    const std::size_t unneeded = m_ring.planeBytes / set.size() * (set.size() - set.crossing());
    return {goesRight ? unneeded : 0, m_ring.planeBytes * depth - unneeded};
}

BatchResult Slab::advance(const Batch& batch, const Throttle& throttle) {
    m_inputs.constants = batch.constants;
    cl::Event uploaded;
    m_queue.enqueueWriteBuffer(m_inputs.history, CL_FALSE, 0, std::span(batch.history).size_bytes(),
                               batch.history.data(), nullptr, &uploaded);
    m_log.add(Work::transfer, uploaded, uploaded);
    uploaded.wait();  // a launch that fails would free the batch while the driver still reads it

    // A round is the steps between two exchanges, and needs halos as deep as it is long.
    const int roundLength = m_cuts.empty() ? batch.steps() : batch.haloDepth;
    const auto stepsFrom = [&](int step) { return std::clamp(batch.steps() - step, 0, roundLength); };
    m_sums.beginLoads(batch.sampledBodies, batch.steps() / batch.sampleInterval + 1);
    sendStoredEdges(stepsFrom(0));
    for (int step = 0; step < batch.steps(); step += roundLength) {
        receiveHalos(stepsFrom(step));
        if (throttle.isActive() || !m_keepsTime) {
            runTimedRound(batch, step, stepsFrom(step), stepsFrom(step + roundLength), throttle);
            continue;
        }
        enqueueRound(batch, step, stepsFrom(step), stepsFrom(step + roundLength));
        m_log.add(Work::compute, m_roundStart, m_roundEnd);
        if (step + roundLength < batch.steps()) finishSends();
    }
    m_roundEnd.wait();  // unlike finish(), this reports a launch that failed on the device

    BatchResult result{m_log.take(), {}, m_sums.takeLoads()};
    m_queue.enqueueReadBuffer(m_inputs.alarm, CL_TRUE, 0, sizeof(kernel::Alarm), &result.alarm);
    if (result.alarm.step != 0) m_inputs.alarm = tableBuffer(m_context, m_device, std::vector{kernel::Alarm{}});
    const double updates = static_cast<double>(m_owned.size()) * m_grid.cellsPerPlane() * batch.steps();
    m_updatesPerSecond = updates / std::max(result.activity.total(Work::compute).count(), 1e-6);
    return result;
}

/// A round that the host waits for, to throttle it or because the driver will not time it.
void Slab::runTimedRound(const Batch& batch, int firstStep, int steps, int nextDepth, const Throttle& throttle) {
    const Clock::time_point ready = Clock::now();
    std::unique_lock<std::mutex> turn;
    if (throttle.turn) turn = std::unique_lock(*throttle.turn);
    const Clock::time_point start = Clock::now();
    enqueueRound(batch, firstStep, steps, nextDepth);
    if (nextDepth > 0) finishSends();
    m_roundEnd.wait();
    const Clock::time_point end = Clock::now();
    turn = {};
    // A slower device would not make the driver's calls take longer, so the device's own clock is the better one.
    const WallTime worked =
        m_keepsTime ? std::min(timeBetween(m_roundStart, m_roundEnd), WallTime(end - start)) : end - start;
    m_log.add({Work::compute, after(end, -worked), end});
    if (throttle.speed == 1) return;

    // A round in which the whole program was stopped must not earn a rest so long that it passes for a hang.
    const WallTime expected(1.0 * m_owned.size() * m_grid.cellsPerPlane() * steps / m_updatesPerSecond);
    const WallTime rest = std::min(worked, 4 * expected + WallTime(0.002)) * (1 / throttle.speed - 1);

    // Waiting for its turn was part of its rest, and a sleep that ran late is made up for in the next.
    const WallTime rested = std::min<WallTime>(end - ready - worked, rest);
    const Clock::time_point due = after(end, rest - rested - m_overslept);
    std::this_thread::sleep_until(due);
    m_overslept = std::min(since(due), rest);
    m_log.add({Work::throttle, after(end, -worked - rested), after(end, -worked)});
    m_log.add({Work::throttle, end, after(end, rest - rested)});
}

void Slab::sendStoredEdges(int depth) {
    for (Cut& cut : m_cuts) {
        const ByteRange bytes = neededBytes(cut.onRight, depth);
        cl::Event copied;
        m_ring.forEachRun(edgeAt(cut, depth).first, bytes.offset, bytes.size,
                          [&](const cl::Buffer& buffer, auto offset, auto before, auto size) {
                              m_queue.enqueueCopyBuffer(buffer, cut.edges[m_edgeTurn], offset, bytes.offset + before,
                                                        size, nullptr, &copied);
                              m_log.add(Work::transfer, copied, copied);
                          });
        sendEdge(cut, depth, copied);
    }
    finishSends();
}

void Slab::sendEdge(Cut& cut, int depth, const cl::Event& ready) {
    m_queue.flush();  // another queue is about to wait for this one
    const ByteRange bytes = neededBytes(cut.onRight, depth);
    cut.port->beginSend(cut.edges[m_edgeTurn], bytes, ready, m_log);
    m_log.countSent(bytes.size);
}

void Slab::finishSends() {
    for (Cut& cut : m_cuts) cut.port->finishSend();
    m_edgeTurn ^= 1;
}

void Slab::receiveHalos(int depth) {
    for (Cut& cut : m_cuts) {
        const ByteRange bytes = neededBytes(!cut.onRight, depth);
        const ArrivedEdge edge = cut.port->receive(bytes, m_log);
        const int firstPlane = cut.onRight ? m_owned.end : m_owned.first - depth;
        m_ring.forEachRun(firstPlane, bytes.offset, bytes.size,
                          [&](const cl::Buffer& buffer, auto offset, auto before, auto size) {
                              cl::Event copied;
                              m_queue.enqueueCopyBuffer(edge.buffer, buffer, bytes.offset + before, offset, size,
                                                        &edge.after, &copied);
                              m_log.add(Work::transfer, copied, copied);
                          });
    }
}

/// Each pass uses up as many halo planes as it takes steps. Before the last, the edges that the neighbours need next
/// are computed into their own buffers, so that they travel while the rest is computed.
void Slab::enqueueRound(const Batch& batch, int firstStep, int steps, int nextDepth) {
    m_roundStart = {};
    for (int left = steps; left > 0;) {
        const int passFirstStep = firstStep + steps - left;
        const int passSteps = m_kernels.stepsInPass(std::min(left, batch.stepsToSample(passFirstStep)));
        left -= passSteps;
        for (Cut& cut : m_cuts) {
            if (left > 0 || nextDepth == 0) break;
            const Range planes = edgeAt(cut, nextDepth);
            const PlaneRing edge{{cut.edges[m_edgeTurn]}, m_ring.planeBytes, nextDepth, -planes.first};
            cl::Event computed;
            m_kernels.advance(m_inputs, m_ring, edge, planes, passFirstStep, passSteps, &computed);
            if (m_roundStart() == nullptr) m_roundStart = computed;
            sendEdge(cut, nextDepth, computed);
        }
        enqueuePass(ownedAndHalos(left), passFirstStep, passSteps, left == 0);
        if (passSteps == batch.stepsToSample(passFirstStep)) m_sums.sampleLoads(m_inputs, m_ring, m_owned);
    }
    m_queue.flush();
}

/// Keeps each launch near 50 ms or less, so that a GPU which also draws the desktop gets to do so.
int Slab::longestLaunch(int steps) const {
    if (m_device.isCpu) return m_ring.capacity;
    const double planes = 0.05 * m_updatesPerSecond / m_grid.cellsPerPlane() / steps;
    return static_cast<int>(std::clamp<double>(planes, 4 * steps, std::max(m_ring.capacity, 4 * steps)));
}

void Slab::enqueuePass(Range planes, int firstStep, int steps, bool endsRound) {
    // With room for a second copy the planes go to and fro, which keeps small grids in the cache. With less, they
    // move back by the spare slots, in runs short enough to overwrite only what earlier launches have finished with.
    const int span = m_owned.size() + 2 * m_margin;
    const int spare = m_ring.capacity - span;
    const bool roomy = spare >= span;
    m_turnsBack = !roomy || !m_turnsBack;
    const PlaneRing next = m_ring.turned(m_turnsBack ? -std::min(spare, span) : span);
    const int launches = divideUp(planes.size(), std::min(longestLaunch(steps), roomy ? span : spare - steps));
    const int length = divideUp(planes.size(), launches);

    for (int first = planes.first; first < planes.end; first += length) {
        const Range run = Range{first, first + length}.within(planes);
        // Events cost a few microseconds each, so only a round's first and last launch get one.
        const bool startsRound = m_roundStart() == nullptr;
        const bool timed = startsRound || (endsRound && run.end == planes.end);
        m_kernels.advance(m_inputs, m_ring, next, run, firstStep, steps, timed ? &m_roundEnd : nullptr);
        if (startsRound) m_roundStart = m_roundEnd;
    }
    m_ring = next;
}

PlaneBlock Slab::readPlanes(Range planes, bool staysInContext) {
    const std::size_t bytes = m_ring.planeBytes * planes.size();
    PlaneBlock block{planes};
    if (staysInContext) {
        block.buffer = deviceBuffer(m_context, m_device, bytes);
    } else {
        block.memory = {allocatePages(bytes), freePages};
    }
    m_ring.forEachRun(planes.first, 0, bytes, [&](const cl::Buffer& buffer, auto offset, auto before, auto size) {
        staysInContext ? m_queue.enqueueCopyBuffer(buffer, block.buffer, offset, before, size)
                       : m_queue.enqueueReadBuffer(buffer, CL_TRUE, offset, size, block.memory.get() + before);
    });
    m_queue.finish();
    return block;
}

void Slab::writePlanes(const PlaneBlock& block) {
    const Range planes = block.planes.within(m_owned);
    const std::size_t skipped = m_ring.planeBytes * (planes.first - block.planes.first);
    m_ring.forEachRun(planes.first, 0, m_ring.planeBytes * planes.size(),
                      [&](const cl::Buffer& buffer, auto offset, auto before, auto size) {
                          block.memory
                              ? m_queue.enqueueWriteBuffer(buffer, CL_TRUE, offset, size,
                                                           block.memory.get() + skipped + before)
                              : m_queue.enqueueCopyBuffer(block.buffer, buffer, skipped + before, offset, size);
                      });
    m_queue.finish();
}

void Slab::writeCells(const CellBox& box, const std::vector<CellWord>& words) {
    const PlaneLayout layout = layoutOf(m_grid);
    const std::size_t runBytes = std::span(words).size_bytes() / box.x.size();
    m_queue.enqueueWriteBufferRect(m_inputs.cells, CL_TRUE,
                                   {sizeof(CellWord) * layout.spotOf(box.y.first, box.z.first),
                                    std::size_t(box.x.first - m_inputs.firstCellPlane), 0},
                                   {0, 0, 0}, {runBytes, std::size_t(box.x.size()), 1}, sizeof(CellWord) * layout.pitch,
                                   0, runBytes, 0, words.data());
}

void Slab::setWalls(const WallTables& tables, TilePlanner planner) {
    m_kernels.setPlanner(std::move(planner));
    m_inputs.wallIndex = tableBuffer(m_context, m_device, tables.index);
    m_inputs.walls = tableBuffer(m_context, m_device, tables.links);
    m_sums.setWalls(tables);
}

void Slab::fillAtRest() { prepare({.ring = m_ring}); }

void Slab::writeFlow(const CellBox& box, std::span<const CellFlow> flow) {
    m_queue.enqueueWriteBuffer(m_scratch.reserve(flow.size_bytes()), CL_TRUE, 0, flow.size_bytes(), flow.data());
    m_kernels.writeFlow(m_inputs, m_ring, box, m_scratch.buffer());
    m_queue.finish();
}

void Slab::readFlow(const Sampling& samples, std::span<std::byte> into) {
    m_kernels.readFlow(m_inputs, m_ring, samples, m_scratch.reserve(into.size()));
    m_queue.enqueueReadBuffer(m_scratch.buffer(), CL_TRUE, 0, into.size(), into.data());
}

std::vector<double> Slab::readPopulations(glm::ivec3 cell, Precision precision) {
    const VelocitySet& set = VelocitySet::of(m_grid);
    const PlaneLayout layout = layoutOf(m_grid);
    std::vector<double> populations;
    for (int q = 0; q < set.size() && m_owned.contains(cell.x); ++q) {
        const auto read = [&](auto value) {
            const std::size_t spot = static_cast<std::size_t>(q) * layout.pitch + layout.spotOf(cell.y, cell.z);
            m_ring.forEachRun(cell.x, spot * sizeof value, sizeof value,
                              [&](const cl::Buffer& buffer, auto offset, auto, auto) {
                                  m_queue.enqueueReadBuffer(buffer, CL_TRUE, offset, sizeof value, &value);
                              });
            return value;
        };
        populations.push_back(set.weight(q) + (precision == Precision::fp64 ? read(0.0)
                                               : precision == Precision::fp32
                                                   ? read(0.F)
                                                   : glm::unpackHalf1x16(read(std::uint16_t{})) / HALF_SCALE));
    }
    return populations;
}

void Slab::whileHolding(const cl::ImageGL& texture, const std::function<void()>& paint) {
    const std::vector<cl::Memory> shared{texture};
    m_queue.enqueueAcquireGLObjects(&shared);
    paint();
    m_queue.enqueueReleaseGLObjects(&shared);
    m_queue.finish();
}

void Slab::paintFlow(const Sampling& samples, const cl::ImageGL& texture, int width) {
    whileHolding(texture, [&] { m_kernels.paintFlow(m_inputs, m_ring, samples, texture, width); });
}

int Slab::findVortices(const VortexSearch& search) {
    return m_vortices.value().find(search, m_kernels, m_inputs, m_ring);
}

void Slab::readVortices(std::span<std::byte> into) {
    m_queue.enqueueReadBuffer(m_vortices.value().vertices(), CL_TRUE, 0, into.size(), into.data());
}

void Slab::paintVortices(const cl::ImageGL& texture, int rows) {
    whileHolding(texture, [&] {
        m_queue.enqueueCopyBufferToImage(m_vortices.value().vertices(), texture, 0, {0, 0, 0},
                                         {kernel::TEXELS_PER_MESH_ROW, std::size_t(rows), 1});
    });
}

std::vector<kernel::Tally> Slab::survey(bool withChecksum) {
    return m_kernels.survey(m_inputs, m_ring, m_owned, withChecksum);
}

std::vector<FixedSum> Slab::measureLoads(int bodies) {
    m_sums.beginLoads(bodies, 1);
    m_sums.sampleLoads(m_inputs, m_ring, m_owned);
    return m_sums.takeLoads();
}

std::vector<FixedSum> Slab::shiftAndWeigh(const std::vector<kernel::Run>& runs) {
    return m_sums.shiftAndWeigh(m_inputs, m_ring, runs);
}

}  // namespace flumen
