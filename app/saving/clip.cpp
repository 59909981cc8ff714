#include "saving/clip.hpp"

#include "base/errors.hpp"
#include "base/system.hpp"
#include "saving/encoder.hpp"

namespace flumen {

Clip::Clip(const QString& path, const std::function<void(const QString& failure)>& onEnd)
    : m_thread([this, path, onEnd] { onEnd(encode(path)); }) {}

int Clip::framesDue() const {
    return 1 + static_cast<int>(since(m_start).count() * Encoder::framesPerSecond) - m_added;
}

void Clip::add(const QImage& picture) {
    const int due = framesDue();
    m_added += due;
    ++m_waiting;
    m_frames.put({picture, std::min(due, Encoder::framesPerSecond)});  // a long stall is not worth showing
}

QString Clip::encode(const QString& path) {
    yieldToTheWindow();
    std::optional<Frame> frame = m_frames.take();
    if (!frame) return "no picture had been drawn";
    try {
        Encoder encoder(path, frame->picture.size(), "ultrafast");
        for (; frame; frame = m_frames.take(), --m_waiting) encoder.add(frame->picture, frame->repeats);
        encoder.finish();
        return {};
    } catch (const Error& failure) {
        return failure.what();
    }
}

}  // namespace flumen
