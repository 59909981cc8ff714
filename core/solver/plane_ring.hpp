#pragma once
#include "compute/opencl.hpp"
#include "kernels/contract.h"
#include "lattice/grid.hpp"

namespace flumen {

/// Slots for planes, in which plane x sits in slot (origin + x) mod capacity. Each buffer holds a run of slots, and all
/// but the last as many. Copies of it share the buffers.
struct PlaneRing {
    std::vector<cl::Buffer> buffers;
    std::size_t planeBytes = 0;
    int capacity = 0;
    int origin = 0;

    [[nodiscard]] bool sharesBuffersWith(const PlaneRing& other) const { return buffers == other.buffers; }
    [[nodiscard]] int slotsPerBuffer() const { return divideUp(capacity, static_cast<int>(buffers.size())); }
    [[nodiscard]] int slotsIn(int buffer) const {
        return Range{0, capacity}.within(Range{0, slotsPerBuffer()}.shifted(buffer * slotsPerBuffer())).size();
    }
    [[nodiscard]] int slotOf(int x) const { return wrapped(origin + x, capacity); }
    /// How a kernel finds the planes within one turn of `x`.
    [[nodiscard]] kernel::Ring near(int x) const { return {x, slotOf(x), capacity, slotsPerBuffer()}; }
    /// The same buffers, with every plane `by` slots further on.
    [[nodiscard]] PlaneRing turned(int by) const {
        return {buffers, planeBytes, capacity, wrapped(origin + by, capacity)};
    }

    /// Calls visit(buffer, offset in it, bytes before the run, length) for the runs that hold `size` bytes, starting
    /// `skip` bytes into plane `x`.
    template <class Visit>
    void forEachRun(int x, std::size_t skip, std::size_t size, Visit visit) const {
        for (std::size_t done = 0; done < size;) {
            const int slot = slotOf(x + static_cast<int>((skip + done) / planeBytes));
            const int buffer = slot / slotsPerBuffer();
            const std::size_t offset = planeBytes * (slot % slotsPerBuffer()) + (skip + done) % planeBytes;
            const std::size_t length = std::min(size - done, planeBytes * slotsIn(buffer) - offset);
            visit(buffers[buffer], offset, done, length);
            done += length;
        }
    }
};

}  // namespace flumen
