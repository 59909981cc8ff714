#pragma once
#include <QOpenGLTexture>

#include "overlay/marks.hpp"
#include "overlay/message.hpp"
#include "overlay/space_handles.hpp"
#include "overlay/split_band.hpp"

namespace flumen {

/// The readouts and controls that lie over the flow.
class Hud {
public:
    Hud(Session& session, Viewpoint& viewpoint, const PointerTools& tools, const Theme& theme);

    void layOut();
    /// Shows a warning until the user dismisses it or another message replaces it.
    void showNotice(const QString& text) { m_notice = {text.toStdString(), {{"Dismiss"}}, true}; }
    /// Shows that something went well, for a few seconds.
    void showNews(const QString& text) {
        m_notice = {.text = text.toStdString(), .until = after(Clock::now(), newsTime)};
    }
    void show(Message message) { m_notice = std::move(message); }
    void followScene() { m_notice = {}; }
    [[nodiscard]] const Message& shownMessage() const { return m_notice; }

    static constexpr WallTime newsTime{4};
    /// An earlier picture of the flow to show beside it, if any.
    const QOpenGLTexture* pinned = nullptr;
    std::string pinnedCaption;
    bool isRecording = false;

private:
    void speedPanel() const;
    void numberPanel(const LessonNumber& number) const;
    void badges() const;
    void legend() const;
    void pinnedPicture() const;
    void notice();
    void message();

    Session& m_session;
    const Viewpoint& m_viewpoint;
    const Theme& m_theme;
    SplitBand m_band;
    SpaceHandles m_handles;
    Marks m_marks;
    Message m_notice;
};

}  // namespace flumen
