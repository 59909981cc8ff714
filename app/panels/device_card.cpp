#include "panels/device_card.hpp"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

#include "document/wording.hpp"
#include "panels/styling.hpp"

namespace flumen {
namespace {

constexpr int sliderSteps = 200;

int perCent(double part) { return qRound(100 * part); }

}  // namespace

DeviceCard::DeviceCard(Session& session, const Member& member, const Theme& theme)
    : m_session(session),
      m_id(member.id),
      m_bar(new LoadBar(member.id, theme)),
      m_speed(plainLabel()),
      m_load(plainLabel(faintRole)),
      m_note(plainLabel(warningRole)) {
    Roster& roster = session.roster();
    layOut(roster.devices().at(member.device), roster.isExtra(m_id));
    connect(m_tick, &QCheckBox::clicked, this, [&](bool ticked) { roster.setTicked(m_id, ticked); });
    connect(m_share, &QSlider::valueChanged, this,
            [&](int value) { roster.setShare(m_id, 1.0 * value / sliderSteps); });
    connect(m_automatic, &QCheckBox::clicked, this, [&](bool automatic) {
        roster.setShare(m_id, automatic ? std::nullopt : std::optional(1.0 * m_share->value() / sliderSteps));
    });
    connect(m_throttle, &QSpinBox::valueChanged, this, [&](int value) { roster.setThrottle(m_id, value / 100.0); });
}

void DeviceCard::layOut(const Device& device, bool isExtra) {
    const QString name = QString::fromStdString(device.name);
    m_tick->setObjectName(QString("tick %1").arg(m_id));
    m_tick->setText(fontMetrics().elidedText(name, Qt::ElideMiddle, (isExtra ? 26 : 30) * gap).replace('&', "&&"));
    m_tick->setToolTip(tr("Whether device %1 takes part: %2, on %3. The last one stays ticked")
                           .arg(QString::number(device.index), name, QString::fromStdString(device.platformName)));
    m_share->setObjectName(QString("share %1").arg(m_id));
    m_share->setRange(0, sliderSteps);
    m_share->setToolTip(tr("Its share of the grid, in per cent. A share set by hand stays put"));
    m_percent->setFixedWidth(fontMetrics().horizontalAdvance("100%"));
    m_percent->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_automatic->setToolTip(tr("Let its measured speed set its share"));
    m_speed->setToolTip(
        tr("Its part of the total, in millions of cell updates a second, and how its picture reaches the screen"));
    m_throttle->setRange(perCent(lowestThrottle), 100);
    m_throttle->setSingleStep(10);
    m_throttle->setSuffix("%");
    m_throttle->setKeyboardTracking(false);
    m_throttle->setToolTip(tr("Slow it on purpose to this part of its speed, to stand for a weaker device"));

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_tick, 1);
    if (isExtra) {
        auto* remove = new QToolButton;
        remove->setText("×");
        remove->setAutoRaise(true);
        remove->setToolTip(tr("Remove this slab"));
        connect(remove, &QToolButton::clicked, this, [this] { m_session.roster().removeSlab(m_id); });
        heading->addWidget(remove);
    }
    auto* share = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_share, m_percent, m_automatic}) share->addWidget(widget);
    auto* throttle = new QHBoxLayout;
    QLabel* throttleLabel = plainLabel(faintRole);
    throttleLabel->setText(tr("Simulated throttle"));
    throttle->addWidget(throttleLabel, 1);
    throttle->addWidget(m_throttle);

    auto* details = new QVBoxLayout(m_details);
    details->setContentsMargins({});
    details->setSpacing(gap / 2);
    details->addLayout(share);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_speed, m_bar, m_load}) details->addWidget(widget);
    details->addLayout(throttle);
    auto* all = new QVBoxLayout(this);
    all->setContentsMargins(2 * gap, gap, gap, gap);
    all->addLayout(heading);
    all->addWidget(m_details);
    all->addWidget(m_note);
}

QString DeviceCard::speedText(const MemberReport& line) const {
    const std::optional<DisplayPath> path = m_session.snapshot().sights.pathOf(m_id);
    const QString shownBy = !path                          ? ""
                            : path == DisplayPath::interop ? tr(" · shown by interop")
                                                           : tr(" · shown by copy");
    return tr("%1 MLUPS").arg(QString::fromStdString(mlupsText(line.speed.mlups))) + shownBy;
}

void DeviceCard::follow(const Roster::Row& row) {
    const std::vector<MemberReport>& lines = m_session.snapshot().team.members;
    const auto found = std::ranges::find(lines, m_id, [](const MemberReport& line) { return line.member.id; });
    const MemberReport line = found != lines.end() && row.ticked ? *found : MemberReport{};
    const bool hasCompany = m_session.controls().team.members.size() > 1;

    const QSignalBlocker quietShare(m_share);
    const QSignalBlocker quietThrottle(m_throttle);
    const std::optional<std::string> whyUnable = m_session.roster().whyUnable(row.member);
    m_tick->setChecked(row.ticked);
    m_tick->setEnabled(!whyUnable);
    m_details->setVisible(row.ticked);
    if (!m_share->isSliderDown()) m_share->setValue(qRound(sliderSteps * row.member.share.value_or(line.share)));
    m_share->setEnabled(hasCompany);
    m_percent->setText(QString("%1%").arg(perCent(line.share)));
    m_automatic->setChecked(!row.member.share);
    m_automatic->setEnabled(hasCompany);
    if (m_throttle->value() != perCent(row.member.throttle)) m_throttle->setValue(perCent(row.member.throttle));

    const Load& load = line.speed.load;
    m_speed->setText(speedText(line));
    m_bar->setLoad(load);
    m_load->setText(tr("compute %1% · transfer %2% · wait %3%")
                        .arg(perCent(load.compute + load.throttle))
                        .arg(perCent(load.transfer))
                        .arg(perCent(load.wait)));
    m_note->setText(
        QString::fromStdString(whyUnable.value_or(line.whyIdle.empty() ? row.failure : "No share. " + line.whyIdle)));
    m_note->setVisible(!m_note->text().isEmpty());
}

void DeviceCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().alternateBase());
    painter.drawRoundedRect(rect(), 6, 6);
    painter.setClipRect(0, 0, 5, height());
    painter.setBrush(slabColour(m_id));
    painter.drawRoundedRect(rect(), 6, 6);
}

}  // namespace flumen
