#pragma once
#include <QImage>
#include <QProcess>

namespace flumen {

/// Makes an MP4 with the program ffmpeg. It is in fragments, so it plays up to wherever it ends. For one thread. A
/// failure is thrown as an Error with the cause.
class Encoder {
public:
    static constexpr int framesPerSecond = 30;

    /// A `preset` of x264's sets how hard it works.
    Encoder(const QString& path, QSize size, const QString& preset);
    /// One of another size is stretched. It waits until ffmpeg has taken it.
    void add(const QImage& picture, int repeats = 1);
    void finish();

private:
    QSize m_size;
    QProcess m_ffmpeg;
};

}  // namespace flumen
