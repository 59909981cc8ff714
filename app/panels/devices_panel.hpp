#pragma once
#include <QBoxLayout>
#include <QComboBox>

#include "panels/device_card.hpp"

namespace flumen {

/// The contents of the Devices dock: a card for each row of the roster, the total, and how slabs exchange planes.
class DevicesPanel : public QWidget {
public:
    /// It shows each of `commands` as a button.
    DevicesPanel(Session& session, const Theme& theme, const QList<QAction*>& commands);

private:
    void follow();
    void followRows();
    [[nodiscard]] QString slowdownText() const;

    Session& m_session;
    const Theme& m_theme;
    QVBoxLayout* m_cardList = new QVBoxLayout;
    std::map<int, DeviceCard*> m_cards;
    QLabel* m_total;
    QLabel* m_slowdown;
    QComboBox* m_layout = new QComboBox;
    QLabel* m_layoutNote;
    QSpinBox* m_haloDepth = new QSpinBox;
    QSpinBox* m_stepsPerPass = new QSpinBox;
};

}  // namespace flumen
