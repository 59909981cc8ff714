#pragma once
#include <QImage>
#include <atomic>
#include <thread>

#include "base/channel.hpp"
#include "base/clock.hpp"

namespace flumen {

/// Feeds the window's pictures to an Encoder from a thread of its own, in time with the clock.
class Clip {
public:
    /// `onEnd` is called once, on that thread, when the file is whole or has failed, with the cause if it has.
    Clip(const QString& path, const std::function<void(const QString& failure)>& onEnd);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    /// Waits for the file to be finished.
    ~Clip() { stop(); }

    /// It wants none while the encoder is behind. The next is then repeated, to keep time.
    [[nodiscard]] bool wantsFrame() const { return m_waiting < 8 && framesDue() > 0; }
    /// The first sets the size.
    void add(const QImage& picture);
    void stop() { m_frames.close(); }

private:
    struct Frame {
        QImage picture;
        int repeats = 1;
    };

    [[nodiscard]] int framesDue() const;
    [[nodiscard]] QString encode(const QString& path);

    Clock::time_point m_start = Clock::now();
    int m_added = 0;
    std::atomic<int> m_waiting = 0;
    Channel<Frame> m_frames;
    std::jthread m_thread;
};

}  // namespace flumen
