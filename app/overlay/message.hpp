#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "base/clock.hpp"

namespace flumen {

/// Words over the flow, with what the user can answer. Any answer takes them away.
struct Message {
    struct Answer {
        std::string label;
        std::function<void()> act = [] {};
    };

    std::string text;
    std::vector<Answer> answers;
    bool isWarning = false;
    std::optional<Clock::time_point> until;
    std::optional<double> done;  ///< the part of a job
};

}  // namespace flumen
