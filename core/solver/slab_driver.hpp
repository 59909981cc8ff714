#pragma once
#include "compute/device_thread.hpp"
#include "solver/arrangement.hpp"
#include "solver/slab.hpp"

namespace flumen {

/// A slab as the solver's thread sees it: where it lies, and a thread of its own to call it on.
class SlabDriver {
public:
    using Job = std::function<void(Slab&)>;

    /// Waits for the slab's programs, if they are still being built.
    SlabDriver(Machine& machine, const SlabSpec& slabSpec, const Plan& plan);
    SlabDriver(const SlabDriver&) = delete;
    SlabDriver& operator=(const SlabDriver&) = delete;
    ~SlabDriver();

    [[nodiscard]] const Device& device() const { return m_device; }

    /// The job must own what it touches, in case the driver never returns.
    std::future<void> start(Job job);

    [[nodiscard]] bool awaitsNeighbour() const;
    /// Ends its neighbours' waits for it, and its own for them.
    void breakExchange();
    void abandon() { m_thread.abandon(); }

    SlabSpec spec;
    SlabStorage storage;
    std::array<std::optional<CutEnd>, 2> ends;
    Throttle throttle;
    WallTime stepTime{};  ///< as last measured

private:
    struct Home {
        std::function<std::unique_ptr<Slab>()> make;
        std::unique_ptr<Slab> slab;
    };
    Device m_device;
    std::shared_ptr<Home> m_home = std::make_shared<Home>();
    DeviceThread m_thread;
};

}  // namespace flumen
