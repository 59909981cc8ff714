#pragma once
#include <QLabel>

#include "document/session.hpp"
#include "panels/number_field.hpp"

namespace flumen {

/// The contents of the Flow dock: the Reynolds number to type, what follows from it, what is measured and, folded away,
/// how it is computed.
class FlowPanel : public QWidget {
public:
    explicit FlowPanel(Session& session);

private:
    void followDocument();
    void followReadings();

    Session& m_session;
    NumberField* m_reynolds;
    QLabel* m_viscosity;
    QLabel* m_lattice;
    QLabel* m_bodies;
    QLabel* m_probes;
    QLabel* m_cautions;
    std::shared_ptr<const Readings> m_shown;
    Clock::time_point m_nextShow;
};

}  // namespace flumen
