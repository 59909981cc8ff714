#pragma once
#include <functional>
#include <thread>

#include "base/clock.hpp"

namespace flumen::lab {

/// Whether `holds` comes true. The limit only ends a test that has failed, and is no measure of speed.
inline bool eventually(const std::function<bool()>& holds) {
    for (const Clock::time_point start = Clock::now(); since(start) < WallTime(120);) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

}  // namespace flumen::lab
