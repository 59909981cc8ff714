#pragma once
#include <QImage>
#include <QProcess>

#include "base/clock.hpp"

namespace flumen {

/// Feeds pictures to ffmpeg, which writes an MP4 in fragments, so that it plays up to wherever it ends.
class Clip {
public:
    static constexpr int framesPerSecond = 30;

    /// `onEnd` is called once, when the file is whole or has failed, with the cause if it has.
    Clip(QString path, std::function<void(const QString& failure)> onEnd);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    /// Waits for the file to be finished.
    ~Clip();

    [[nodiscard]] bool wantsFrame() const { return !m_isStopped && framesDue() > 0; }
    /// The first sets the size.
    void add(const QImage& picture);
    void stop();

private:
    [[nodiscard]] int framesDue() const;

    QString m_path;
    std::function<void(const QString&)> m_onEnd;
    QProcess m_encoder;
    QSize m_size;
    Clock::time_point m_start = Clock::now();
    int m_frames = 0;
    bool m_isStopped = false;
};

}  // namespace flumen
