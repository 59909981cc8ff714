#pragma once
#include "compute/opencl.hpp"
#include "kernels/contract.h"
#include "lattice/grid.hpp"

namespace flumen {

/// A buffer of planes in which plane x sits in slot (origin + x) mod capacity. Copies of it share the buffer.
struct PlaneRing {
    cl::Buffer buffer;
    std::size_t planeBytes = 0;
    int capacity = 0;
    int origin = 0;

    [[nodiscard]] std::size_t bytes() const { return planeBytes * capacity; }
    [[nodiscard]] int slotOf(int x) const { return wrapped(origin + x, capacity); }
    /// How a kernel finds the planes within one turn of `x`.
    [[nodiscard]] kernel::Ring near(int x) const { return {x, slotOf(x), capacity}; }
    /// The same buffer, with every plane `by` slots further on.
    [[nodiscard]] PlaneRing turned(int by) const {
        return {buffer, planeBytes, capacity, wrapped(origin + by, capacity)};
    }

    /// Calls visit(offset in the buffer, bytes before it, length) for the one or two runs that hold `size` bytes,
    /// starting `skip` bytes into plane `x`.
    template <class Visit>
    void forEachRun(int x, std::size_t skip, std::size_t size, Visit visit) const {
        const std::size_t start = planeBytes * slotOf(x) + skip;
        const std::size_t head = std::min(size, bytes() - start);
        if (head > 0) visit(start, std::size_t{0}, head);
        if (head < size) visit(std::size_t{0}, head, size - head);
    }
};

}  // namespace flumen
