#pragma once
#include <memory>
#include <mutex>

#include "solver/activity.hpp"

namespace flumen {

/// Makes a slab act as a slower device, for teaching: each stretch of work is followed by a rest in proportion.
struct Throttle {
    double speed = 1;  ///< the part of its real speed that is left
    /// Slabs that stand for separate devices but share a processor take turns on it. Otherwise each would count the
    /// time that it lost to the others as work, and rest for that too.
    std::shared_ptr<std::mutex> turn;

    [[nodiscard]] bool isActive() const { return speed < 1 || turn != nullptr; }
};

}  // namespace flumen
