#include "panels/devices_panel.hpp"

#include <QAction>
#include <QFormLayout>
#include <QToolButton>

#include "document/wording.hpp"
#include "panels/styling.hpp"

namespace flumen {

DevicesPanel::DevicesPanel(Session& session, const Theme& theme, const QList<QAction*>& commands)
    : m_session(session),
      m_theme(theme),
      m_total(plainLabel()),
      m_slowdown(plainLabel(warningRole)),
      m_layoutNote(plainLabel(faintRole)) {
    m_total->setToolTip(
        tr("The total is cells × steps / wall time. The ideal is what the slabs would reach if none ever waited"));
    m_layout->setObjectName("buffers");
    m_layout->addItems({tr("One per device"), tr("Sub-buffers of one")});
    m_layout->setToolTip(tr("How each device is given its part of the grid. The flow is the same either way"));
    m_haloDepth->setRange(0, deepestHalo);
    m_haloDepth->setSuffix(tr(" planes"));
    m_haloDepth->setKeyboardTracking(false);
    m_haloDepth->setToolTip(
        tr("Deeper halos are exchanged less often, and computed twice. Below 1, the depth is automatic"));

    m_stepsPerPass->setRange(0, mostStepsPerPass);
    m_stepsPerPass->setSpecialValueText(tr("Automatic"));
    m_stepsPerPass->setKeyboardTracking(false);
    m_stepsPerPass->setToolTip(tr("Steps taken for each pass over memory. More move fewer bytes for each step"));

    auto* buttons = new QHBoxLayout;
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        buttons->addWidget(button);
    }
    auto* options = new QFormLayout;
    options->addRow(tr("Buffers"), m_layout);
    options->addRow(m_layoutNote);
    options->addRow(tr("Halo depth"), m_haloDepth);
    options->addRow(tr("Steps a pass"), m_stepsPerPass);
    auto* all = new QVBoxLayout(this);
    all->setSpacing(gap);
    all->addLayout(m_cardList);
    all->addWidget(m_total);
    all->addWidget(m_slowdown);
    all->addLayout(buttons);
    all->addLayout(options);
    all->addStretch();

    Roster& roster = session.roster();
    connect(m_layout, &QComboBox::activated, this,
            [&](int index) { roster.setLayout(static_cast<BufferLayout>(index)); });
    connect(m_haloDepth, &QSpinBox::valueChanged, this,
            [&](int depth) { roster.setHaloDepth(depth > 0 ? std::optional(depth) : std::nullopt); });
    connect(m_stepsPerPass, &QSpinBox::valueChanged, this,
            [&](int steps) { roster.setStepsPerPass(steps > 0 ? std::optional(steps) : std::nullopt); });
    connect(&session, &Session::updated, this, &DevicesPanel::follow);
    follow();
}

void DevicesPanel::followRows() {
    const Roster& roster = m_session.roster();
    std::map<int, DeviceCard*> gone = std::exchange(m_cards, {});
    for (const Roster::Row& row : roster.rows()) {
        if (row.member.device >= std::ssize(roster.devices())) continue;
        if (!m_cards.insert(gone.extract(row.member.id)).inserted) {
            m_cardList->addWidget(m_cards[row.member.id] = new DeviceCard(m_session, row.member, m_theme));
        }
        m_cards[row.member.id]->follow(row);
    }
    for (const auto& [id, card] : gone) card->deleteLater();
}

QString DevicesPanel::slowdownText() const {
    const Snapshot& snapshot = m_session.snapshot();
    if (snapshot.readings->speed.slabs.size() < 2) return {};
    for (const MemberReport& line : snapshot.team.members) {
        const auto alone = snapshot.readings->mlupsAlone.find({line.member.device, line.member.throttle});
        if (alone == snapshot.readings->mlupsAlone.end() || snapshot.team.mlups > 0.95 * alone->second) continue;
        return tr("That is slower than device %1 was alone, at %2 MLUPS.")
            .arg(line.member.device)
            .arg(QString::fromStdString(mlupsText(alone->second)));
    }
    return {};
}

void DevicesPanel::follow() {
    followRows();
    setEnabled(!m_cards.empty());
    const TeamReport& report = m_session.snapshot().team;
    m_total->setText(tr("Total %1 MLUPS, of an ideal %2")
                         .arg(QString::fromStdString(mlupsText(report.mlups)),
                              QString::fromStdString(mlupsText(report.idealMlups))));
    m_slowdown->setText(slowdownText());
    m_slowdown->setVisible(!m_slowdown->text().isEmpty());

    const Team& team = m_session.controls().team;
    const std::optional<std::string> obstacle = m_session.roster().whyNoSubBuffers();
    m_layout->setCurrentIndex(static_cast<int>(team.layout));
    m_layout->setEnabled(!obstacle);
    m_layoutNote->setText(QString::fromStdString(obstacle.value_or("")));
    m_layoutNote->setVisible(obstacle.has_value());

    const QSignalBlocker quietSteps(m_stepsPerPass);
    if (m_stepsPerPass->value() != team.stepsPerPass.value_or(0))
        m_stepsPerPass->setValue(team.stepsPerPass.value_or(0));

    const QSignalBlocker quiet(m_haloDepth);
    const QString automatic =
        report.haloDepth > 0 && !team.haloDepth ? tr("Automatic: %1").arg(report.haloDepth) : tr("Automatic");
    if (!m_haloDepth->hasFocus() && m_haloDepth->specialValueText() != automatic)
        m_haloDepth->setSpecialValueText(automatic);
    if (m_haloDepth->value() != team.haloDepth.value_or(0)) m_haloDepth->setValue(team.haloDepth.value_or(0));
}

}  // namespace flumen
