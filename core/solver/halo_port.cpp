#include "solver/halo_port.hpp"

#include "compute/buffers.hpp"

namespace flumen {
namespace {

Parcel awaitParcel(const CutEnd& end) {
    std::optional<Parcel> parcel = end.in->take();
    if (!parcel) throw ExchangeBroken();
    return std::move(*parcel);
}

class SharedContextPort : public HaloPort {
public:
    explicit SharedContextPort(CutEnd end) : m_end(std::move(end)) {}

    void beginSend(const cl::Buffer& edge, ByteRange /*bytes*/, const cl::Event& computed,
                   ActivityLog& /*log*/) override {
        m_edge = edge;
        m_computed = computed;
    }

    // The neighbour's queue could wait for the event itself, but then a device that hangs would hang both.
    void finishSend() override {
        m_computed.wait();
        m_end.out->put({.buffer = m_edge});
    }

    ArrivedEdge receive(ByteRange /*bytes*/, ActivityLog& /*log*/) override { return {awaitParcel(m_end).buffer, {}}; }

private:
    CutEnd m_end;
    cl::Buffer m_edge;
    cl::Event m_computed;
};

class ThroughHostPort : public HaloPort {
public:
    ThroughHostPort(CutEnd end, const cl::CommandQueue& queue, std::size_t largestEdge)
        : m_end(std::move(end)),
          m_queue(queue),
          m_outgoing(queue, largestEdge),
          m_incoming(queue, largestEdge),
          m_landed(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, largestEdge) {}

    void beginSend(const cl::Buffer& edge, ByteRange bytes, const cl::Event& computed, ActivityLog& log) override {
        const std::vector after{computed};
        m_sending = m_outgoing.first(bytes.size);
        m_queue.enqueueReadBuffer(edge, CL_FALSE, bytes.offset, bytes.size, m_sending.data(), &after, &m_read);
        m_queue.flush();
        log.add(Work::transfer, m_read, m_read);
    }

    void finishSend() override {
        m_read.wait();
        m_spare.assign(m_sending.begin(), m_sending.end());
        m_end.out->put({.bytes = std::move(m_spare)});
    }

    // The edge sent in between was computed after the last arrival had been used, so both buffers are free again.
    ArrivedEdge receive(ByteRange bytes, ActivityLog& log) override {
        m_spare = awaitParcel(m_end).bytes;
        const std::span<std::byte> pinned = m_incoming.first(bytes.size);
        std::ranges::copy(m_spare, pinned.begin());
        cl::Event written;
        m_queue.enqueueWriteBuffer(m_landed, CL_FALSE, bytes.offset, bytes.size, pinned.data(), nullptr, &written);
        m_queue.flush();
        log.add(Work::transfer, written, written);
        return {m_landed, {written}};
    }

private:
    CutEnd m_end;
    cl::CommandQueue m_queue;
    PinnedMemory m_outgoing;
    PinnedMemory m_incoming;
    cl::Buffer m_landed;
    std::span<std::byte> m_sending;
    cl::Event m_read;
    std::vector<std::byte> m_spare;  ///< the last parcel's memory, which carries the next one back
};

}  // namespace

std::unique_ptr<HaloPort> makeHaloPort(CutEnd end, const cl::CommandQueue& transferQueue, std::size_t largestEdge) {
    if (end.sharesBuffers) return std::make_unique<SharedContextPort>(std::move(end));
    return std::make_unique<ThroughHostPort>(std::move(end), transferQueue, largestEdge);
}

}  // namespace flumen
