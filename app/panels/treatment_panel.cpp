#include "panels/treatment_panel.hpp"

#include <QStandardItemModel>

namespace flumen {
namespace {

template <std::size_t Count>
QStringList itemsOf(const std::array<std::string_view, Count>& names) {
    QStringList items;
    for (const std::string_view name : names) items << QString::fromUtf8(name.data(), std::ssize(name));
    return items;
}

}  // namespace

TreatmentPanel::TreatmentPanel(Session& session) : m_session(session) {
    m_form->setContentsMargins({});
    addRow(tr("Collision"), tr("Only auto has the stabilisers"), itemsOf(collisionNames),
           [](Treatment& treatment, int index) {
               if (std::exchange(treatment.method.collision, static_cast<Collision>(index)) !=
                   static_cast<Collision>(index))
                   treatment.method.smagorinsky = Method::usualSmagorinskyOf(treatment.method.collision);
           });
    addRow(tr("Precision"), tr("fp16 is for storage only"), itemsOf(precisionNames),
           [](Treatment& treatment, int index) { treatment.method.precision = static_cast<Precision>(index); });
    m_grids =
        addRow(tr("Cells"), tr("The drawing and the flow carry over to the new grid"), {},
               [this](Treatment& treatment, int index) { treatment.cellsAlongX = m_grids->itemData(index).toInt(); });
    addRow(tr("Dimensions"), tr("In 3D, a 2D scene gains a periodic depth of a few cells"), {"2D", "3D"},
           [](Treatment& treatment, int index) { treatment.dimensions = 2 + index; });
    connect(&session.document(), &Document::opened, this, [this](bool wasCarriedOver) {
        if (!wasCarriedOver) m_grids->clear();
        offerGrids();
        m_shown.reset();
    });
    connect(&session, &Session::updated, this, &TreatmentPanel::follow);
}

QComboBox* TreatmentPanel::addRow(const QString& name, const QString& tip, const QStringList& items,
                                  const Choice& choose) {
    auto* list = new QComboBox;
    list->setObjectName(name);
    list->addItems(items);
    list->setToolTip(tip);
    list->setFocusPolicy(Qt::NoFocus);
    m_form->addRow(name, list);
    m_rows.push_back({list, choose});
    connect(list, &QComboBox::activated, this, [this, choose](int index) {
        Treatment treatment = m_session.treatment();
        choose(treatment, index);
        m_session.treat(treatment);
    });
    return list;
}

void TreatmentPanel::offerGrids() {
    const Scene& scene = *m_session.document().scene();
    if (m_grids->findData(scene.grid.nx) >= 0) return;
    m_grids->clear();
    const Grid& grid = (scene.flat ? *scene.flat : scene).grid;
    const int unit = grid.nx / grid.divisor();
    for (const double factor : {0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0}) {
        const int cells = roundUp(static_cast<int>(factor * scene.grid.nx), unit);
        if (m_grids->findData(cells) < 0)
            m_grids->addItem(QString::fromStdString(grid.scaled(1.0 * cells / grid.nx).text(" × ")), cells);
    }
}

std::optional<std::string> TreatmentPanel::obstacleFor(const Treatment& treatment) const {
    const auto isAble = [&](const Device& device) { return !obstacleToPrecision(device, treatment.method.precision); };
    if (std::ranges::none_of(m_session.roster().devices(), isAble)) return "No device has this precision.";
    return obstacleTo(treatment, *m_session.document().scene());
}

void TreatmentPanel::follow() {
    if (!m_session.document().scene()) return;
    const Treatment now = m_session.treatment();
    if (std::exchange(m_shown, now) == now) return;
    for (const auto& [list, choose] : m_rows) {
        for (int index = 0; index < list->count(); ++index) {
            Treatment chosen = now;
            choose(chosen, index);
            if (chosen == now) list->setCurrentIndex(index);
            const std::optional<std::string> obstacle = obstacleFor(chosen);
            QStandardItem& item = *static_cast<QStandardItemModel*>(list->model())->item(index);
            item.setEnabled(!obstacle);
            item.setToolTip(QString::fromStdString(obstacle.value_or("")));
        }
    }
}

}  // namespace flumen
