#pragma once
#include "compute/machine.hpp"
#include "solver/tiling.hpp"

namespace flumen {

/// The programs for one kind of scene on one device. They build in the background.
struct SlabPrograms {
    Tiling tiling;
    std::shared_future<cl::Program> scalar;  ///< the one-step kernel and the field kernels
    std::shared_future<cl::Program> march;   ///< not valid where the tiling takes one step per pass

    SlabPrograms(Machine& machine, const Device& device, const Plan& plan, const Tiling& chosen);
    [[nodiscard]] bool ready() const { return isFinished(scalar) && (!march.valid() || isFinished(march)); }
    /// Throws the DeviceError of a build that failed.
    void wait() const;
};

}  // namespace flumen
