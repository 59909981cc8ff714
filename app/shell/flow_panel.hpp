#pragma once
#include <QLabel>
#include <QLineEdit>

#include "document/session.hpp"

namespace flumen {

/// The contents of the Flow dock: the Reynolds number to type, what follows from it, and what is measured.
class FlowPanel : public QWidget {
public:
    explicit FlowPanel(Session& session);

private:
    void acceptTyped();
    void followDocument();
    void followReadings();

    Session& m_session;
    QLineEdit* m_reynolds = new QLineEdit;
    QLabel* m_viscosity;
    QLabel* m_grid;
    QLabel* m_lattice;
    QLabel* m_bodies;
    QLabel* m_probes;
    QLabel* m_cautions;
    std::shared_ptr<const Readings> m_shown;
};

}  // namespace flumen
