#include "saving/encoder.hpp"
#include <QDir>
#include <QFileInfo>
#include "base/errors.hpp"
#include "base/system.hpp"

namespace flumen {

Encoder::Encoder(const QString& path, QSize size, const QString& preset)
    : m_size(QSize(size.width() & ~1, size.height() & ~1).expandedTo({2, 2})) {  // colour is stored for pairs of pixels
    const QString options = QString(
                                "-v error -xerror -y -f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i "
                                "- -preset %4 -crf 20 "
                                "-g %3 -pix_fmt yuv420p -movflags frag_keyframe+empty_moov -flush_packets 1")
                                .arg(m_size.width())
                                .arg(m_size.height())
                                .arg(framesPerSecond)
                                .arg(preset);
    QFileInfo(path).dir().mkpath(".");
    m_ffmpeg.setChildProcessModifier(leaveProcessGroup);
    m_ffmpeg.start("ffmpeg", QProcess::splitCommand(options) << "file:" + path);
    if (!m_ffmpeg.waitForStarted()) throw Error("it needs the program ffmpeg (sudo apt install ffmpeg)");
}

void Encoder::add(const QImage& picture, int repeats) {
    const bool isResized = picture.width() / 2 != m_size.width() / 2 || picture.height() / 2 != m_size.height() / 2;
    const QImage raw =
        (isResized ? picture.scaled(m_size) : picture.copy({{}, m_size})).convertToFormat(QImage::Format_RGB32);
    for (int i = 0; i < repeats; ++i) {
        m_ffmpeg.write(reinterpret_cast<const char*>(raw.constBits()), raw.sizeInBytes());
        while (m_ffmpeg.bytesToWrite() > 0) {
            if (m_ffmpeg.waitForBytesWritten(-1)) continue;
            finish();
            throw Error("ffmpeg stopped");
        }
    }
}

void Encoder::finish() {
    m_ffmpeg.closeWriteChannel();
    m_ffmpeg.waitForFinished(-1);
    const QString complaint = QString(m_ffmpeg.readAllStandardError()).trimmed().section('\n', 0, 0);
    if (!complaint.isEmpty()) throw Error("{}", complaint.section(": ", -1).toStdString());
    if (m_ffmpeg.exitCode() != 0 || m_ffmpeg.exitStatus() != QProcess::NormalExit) throw Error("ffmpeg stopped");
}

}  // namespace flumen
