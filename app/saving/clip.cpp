#include "saving/clip.hpp"

#include <QDir>
#include <QFileInfo>

namespace flumen {

Clip::Clip(QString path, std::function<void(const QString& failure)> onEnd)
    : m_path(std::move(path)), m_onEnd(std::move(onEnd)) {
    QObject::connect(&m_encoder, &QProcess::errorOccurred, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart) return;
        m_isStopped = true;
        m_onEnd("Clips need the program ffmpeg (sudo apt install ffmpeg)");
    });
    QObject::connect(&m_encoder, &QProcess::finished, [this](int status, QProcess::ExitStatus how) {
        m_isStopped = true;
        const QString complaint = QString(m_encoder.readAllStandardError()).trimmed().section('\n', 0, 0);
        m_onEnd(complaint.isEmpty() && (status != 0 || how != QProcess::NormalExit) ? "ffmpeg stopped" : complaint);
    });
}

Clip::~Clip() {
    m_encoder.disconnect();
    m_encoder.closeWriteChannel();
    m_encoder.waitForFinished();
}

int Clip::framesDue() const { return 1 + static_cast<int>(since(m_start).count() * framesPerSecond) - m_frames; }

void Clip::add(const QImage& picture) {
    if (m_size.isEmpty()) {
        m_size = {picture.width() & ~1, picture.height() & ~1};  // colour is stored for pairs of pixels
        QFileInfo(m_path).dir().mkpath(".");
        m_encoder.start(
            "ffmpeg", QProcess::splitCommand(
                          QString("-v error -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i - "
                                  "-preset ultrafast -crf 20 -g %3 -pix_fmt yuv420p -movflags frag_keyframe+empty_moov")
                              .arg(m_size.width())
                              .arg(m_size.height())
                              .arg(framesPerSecond))
                          << "file:" + m_path);
    }
    const bool isResized = picture.width() / 2 != m_size.width() / 2 || picture.height() / 2 != m_size.height() / 2;
    const QImage frame =
        (isResized ? picture.scaled(m_size) : picture.copy({{}, m_size})).convertToFormat(QImage::Format_RGB32);
    // A late picture is repeated, to keep time. An encoder that cannot keep up loses frames, and holds no more memory.
    constexpr qint64 mostBytesWaiting = 200'000'000;
    const int due = framesDue();
    for (int i = 0; i < std::min(due, framesPerSecond) && !m_isStopped && m_encoder.bytesToWrite() < mostBytesWaiting;
         ++i)
        m_encoder.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    m_frames += due;
}

void Clip::stop() {
    if (std::exchange(m_isStopped, true)) return;
    m_size.isEmpty() ? m_onEnd("No picture had been drawn") : m_encoder.closeWriteChannel();
}

}  // namespace flumen
