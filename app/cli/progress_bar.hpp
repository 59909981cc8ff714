#pragma once
#include <fmt/core.h>

#include <iostream>

#include <memory>
#include "base/clock.hpp"
#include "base/progress.hpp"
#include "base/system.hpp"

namespace flumen {

/// One line on standard error that is drawn again in place. It shows only on a terminal.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(double done, std::string_view detail) const {
        constexpr int width = 24;
        const std::string filled(static_cast<std::size_t>(done * width), '#');
        draw(fmt::format("[{:-<{}}] {:3.0f}%  {}", filled, width, 100 * done, detail));
    }
    /// For a job that tells of its progress far more often than a terminal can show.
    [[nodiscard]] Progress following(const std::string& detail) const {
        return Progress([this, detail,
                         next = std::make_shared<Clock::time_point>(after(Clock::now(), WallTime(0.2)))](double done) {
            if (Clock::now() < *next) return;
            *next = after(Clock::now(), WallTime(0.1));
            show(done, detail);
        });
    }
    void clear() const { draw(""); }

private:
    void draw(std::string_view line) const {
        if (m_shown) std::cerr << '\r' << line << "\033[K" << std::flush;
    }
    bool m_shown = standardErrorIsTerminal();
};

}  // namespace flumen
