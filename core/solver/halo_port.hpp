#pragma once
#include <memory>

#include "base/channel.hpp"
#include "compute/buffers.hpp"
#include "solver/activity.hpp"

namespace flumen {

/// A byte range of an edge buffer.
struct ByteRange {
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// A neighbour's edge on its way into a halo: in a buffer of the receiver's context, once `after` has completed.
struct ArrivedEdge {
    cl::Buffer buffer;
    std::vector<cl::Event> after;
};

/// Thrown in a slab whose neighbour has failed, to end its wait.
struct ExchangeBroken : std::exception {};

/// One slab's end of a cut. Sends and receives alternate, and a buffer that was sent may be written again once two
/// more edges have been received.
class HaloPort {
public:
    HaloPort() = default;
    HaloPort(const HaloPort&) = delete;
    HaloPort& operator=(const HaloPort&) = delete;
    virtual ~HaloPort() = default;

    /// Starts moving `bytes` of `edge` once `computed`, which has been flushed, completes. It does not wait.
    virtual void beginSend(const cl::Buffer& edge, ByteRange bytes, const cl::Event& computed, ActivityLog& log) = 0;
    /// Waits until the edge has left the device, and hands it to the neighbour.
    virtual void finishSend() = 0;
    /// Waits for the neighbour's edge, which keeps its offset in the buffer.
    virtual ArrivedEdge receive(ByteRange bytes, ActivityLog& log) = 0;
};

/// An edge between two threads: in the sender's pinned memory, or in its buffer where both slabs share a context.
struct Parcel {
    std::shared_ptr<const PinnedMemory> memory;
    cl::Buffer buffer;
};

/// The two one-way channels of a cut, as one of its slabs sees them.
struct CutEnd {
    std::shared_ptr<Channel<Parcel>> out;
    std::shared_ptr<Channel<Parcel>> in;
    bool sharesBuffers = false;
};

/// A port that copies from device to device if the cut shares buffers, and otherwise goes through pinned host memory
/// on `transferQueue`.
std::unique_ptr<HaloPort> makeHaloPort(CutEnd end, const cl::CommandQueue& transferQueue, std::size_t largestEdge);

}  // namespace flumen
