#include "solver/halo_port.hpp"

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
          m_outgoing(std::make_shared<PinnedMemory>(queue, largestEdge)),
          m_lastOutgoing(std::make_shared<PinnedMemory>(queue, largestEdge)),
          m_landed(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, largestEdge) {}
    ThroughHostPort(const ThroughHostPort&) = delete;
    ThroughHostPort& operator=(const ThroughHostPort&) = delete;
    // After a failure, a write from the neighbour's memory may still be under way.
    ~ThroughHostPort() override { clFinish(m_queue()); }

    void beginSend(const cl::Buffer& edge, ByteRange bytes, const cl::Event& computed, ActivityLog& log) override {
        const std::vector after{computed};
        m_queue.enqueueReadBuffer(edge, CL_FALSE, bytes.offset, bytes.size, m_outgoing->data(), &after, &m_read);
        m_queue.flush();
        log.add(Work::transfer, m_read, m_read);
    }

    void finishSend() override {
        m_read.wait();
        m_end.out->put({.memory = m_outgoing});
        std::swap(m_outgoing, m_lastOutgoing);
    }

    // The edge sent in between was computed after the last arrival had been used, so the landing buffer is free again.
    ArrivedEdge receive(ByteRange bytes, ActivityLog& log) override {
        m_arrived = awaitParcel(m_end).memory;
        cl::Event written;
        m_queue.enqueueWriteBuffer(m_landed, CL_FALSE, bytes.offset, bytes.size, m_arrived->data(), nullptr, &written);
        m_queue.flush();
        log.add(Work::transfer, written, written);
        return {m_landed, {written}};
    }

private:
    CutEnd m_end;
    cl::CommandQueue m_queue;
    std::shared_ptr<const PinnedMemory> m_outgoing;
    std::shared_ptr<const PinnedMemory> m_lastOutgoing;  ///< which the neighbour may still be reading
    std::shared_ptr<const PinnedMemory> m_arrived;
    cl::Buffer m_landed;
    cl::Event m_read;
};

}  // namespace

std::unique_ptr<HaloPort> makeHaloPort(CutEnd end, const cl::CommandQueue& transferQueue, std::size_t largestEdge) {
    if (end.sharesBuffers) return std::make_unique<SharedContextPort>(std::move(end));
    return std::make_unique<ThroughHostPort>(std::move(end), transferQueue, largestEdge);
}

}  // namespace flumen
