#pragma once
#include <functional>

namespace flumen {

/// Hears now and then what part of a long job is done. It cancels the job by throwing, each time from then on.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<void(double done)> hear) : m_hear(std::move(hear)) {}

    void operator()(double done) const { m_hear(done); }
    /// For a stage that takes the job from one part done to another.
    [[nodiscard]] Progress stage(double from, double to) const {
        return Progress([=, hear = m_hear](double done) { hear(from + done * (to - from)); });
    }

private:
    std::function<void(double)> m_hear = [](double) {};
};

}  // namespace flumen
