#pragma once
#include <QComboBox>
#include <QFormLayout>

#include "document/session.hpp"

namespace flumen {

/// Switches the collision, the precision, the grid and the dimensions of a running scene.
class TreatmentPanel : public QWidget {
public:
    explicit TreatmentPanel(Session& session);

private:
    /// The present treatment, but for one choice of a list.
    using Choice = std::function<void(Treatment&, int index)>;
    struct Row {
        QComboBox* list;
        Choice choose;
    };

    QComboBox* addRow(const QString& name, const QString& tip, const QStringList& items, const Choice& choose);
    [[nodiscard]] std::optional<std::string> obstacleFor(const Treatment& treatment) const;
    void offerGrids();
    void follow();

    Session& m_session;
    QFormLayout* m_form = new QFormLayout(this);
    std::vector<Row> m_rows;
    QComboBox* m_grids;
    std::optional<Treatment> m_shown;
};

}  // namespace flumen
