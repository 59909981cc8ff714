#include "saving/clip.hpp"

#include <QDir>
#include <QFileInfo>
#include <QProcess>

#include "base/system.hpp"

namespace flumen {

Clip::Clip(const QString& path, const std::function<void(const QString& failure)>& onEnd)
    : m_thread([this, path, onEnd] { onEnd(encode(path)); }) {}

int Clip::framesDue() const { return 1 + static_cast<int>(since(m_start).count() * framesPerSecond) - m_added; }

void Clip::add(const QImage& picture) {
    const int due = framesDue();
    m_added += due;
    ++m_waiting;
    m_frames.put({picture, std::min(due, framesPerSecond)});  // a long stall is not worth showing
}

QString Clip::encode(const QString& path) {
    yieldToTheWindow();
    std::optional<Frame> frame = m_frames.take();
    if (!frame) return "No picture had been drawn";
    const QSize size(frame->picture.width() & ~1,
                     frame->picture.height() & ~1);  // colour is stored for pairs of pixels
    const QString options =
        QString(
            "-v error -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i - -preset ultrafast -crf 20 "
            "-g %3 -pix_fmt yuv420p -movflags frag_keyframe+empty_moov")
            .arg(size.width())
            .arg(size.height())
            .arg(framesPerSecond);
    QFileInfo(path).dir().mkpath(".");
    QProcess encoder;
    encoder.start("ffmpeg", QProcess::splitCommand(options) << "file:" + path);
    if (!encoder.waitForStarted()) return "Clips need the program ffmpeg (sudo apt install ffmpeg)";

    for (; frame && encoder.state() == QProcess::Running; frame = m_frames.take(), --m_waiting) {
        const QImage& picture = frame->picture;
        const bool isResized = picture.width() / 2 != size.width() / 2 || picture.height() / 2 != size.height() / 2;
        const QImage raw =
            (isResized ? picture.scaled(size) : picture.copy({{}, size})).convertToFormat(QImage::Format_RGB32);
        for (int i = 0; i < frame->repeats && encoder.state() == QProcess::Running; ++i) {
            encoder.write(reinterpret_cast<const char*>(raw.constBits()), raw.sizeInBytes());
            while (encoder.bytesToWrite() > 0 && encoder.waitForBytesWritten()) {
            }
        }
    }
    encoder.closeWriteChannel();
    encoder.waitForFinished();
    const QString complaint = QString(encoder.readAllStandardError()).trimmed().section('\n', 0, 0);
    return complaint.isEmpty() && (encoder.exitCode() != 0 || encoder.exitStatus() != QProcess::NormalExit)
               ? "ffmpeg stopped"
               : complaint;
}

}  // namespace flumen
