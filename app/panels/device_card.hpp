#pragma once
#include <QCheckBox>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

#include "document/session.hpp"
#include "panels/load_painting.hpp"

namespace flumen {

/// One row of the roster: whether it takes part, its share, and how it is doing.
class DeviceCard : public QWidget {
public:
    DeviceCard(Session& session, const Member& member, const Theme& theme);
    void follow(const Roster::Row& row);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void layOut(const Device& device, bool isExtra);
    [[nodiscard]] QString speedText(const MemberReport& line) const;

    Session& m_session;
    int m_id;
    QCheckBox* m_tick = new QCheckBox;
    QWidget* m_details = new QWidget;
    QSlider* m_share = new QSlider(Qt::Horizontal);
    QLabel* m_percent = new QLabel;
    QCheckBox* m_automatic = new QCheckBox(tr("Auto"));
    LoadBar* m_bar;
    QLabel* m_speed;
    QLabel* m_load;
    QSpinBox* m_throttle = new QSpinBox;
    QLabel* m_note;
};

}  // namespace flumen
