#pragma once
#include <QLabel>
#include <QLineEdit>

#include "document/session.hpp"

namespace flumen {

/// The contents of the Flow dock: the Reynolds number to type, what follows from it, and the probes.
class FlowPanel : public QWidget {
public:
    explicit FlowPanel(Session& session);

private:
    void acceptTyped();
    void followDocument();
    void followProbes();

    Session& m_session;
    QLineEdit* m_reynolds = new QLineEdit;
    QLabel* m_viscosity;
    QLabel* m_lattice;
    QLabel* m_probes;
};

}  // namespace flumen
