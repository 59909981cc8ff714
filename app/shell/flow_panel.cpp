#include "shell/flow_panel.hpp"

#include <QFormLayout>
#include <cmath>

#include "document/wording.hpp"
#include "shell/styling.hpp"

namespace flumen {

FlowPanel::FlowPanel(Session& session)
    : m_session(session), m_viscosity(plainLabel()), m_lattice(plainLabel()), m_probes(plainLabel(faintRole)) {
    m_reynolds->setObjectName("reynolds");
    m_viscosity->setToolTip(tr("Kinematic viscosity: reference speed × reference length / Re"));
    m_lattice->setToolTip(
        tr("The grid's cells, the Mach number of the reference speed, and the relaxation time in steps"));
    m_probes->setToolTip(tr("Velocity and pressure at the scene's probes, which are the rings on the flow"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Reynolds"), m_reynolds);
    form->addRow(tr("Viscosity"), m_viscosity);
    form->addRow(tr("Lattice"), m_lattice);
    form->addRow(m_probes);
    setEnabled(false);
    connect(m_reynolds, &QLineEdit::editingFinished, this, &FlowPanel::acceptTyped);
    connect(&session.document(), &Document::changed, this, &FlowPanel::followDocument);
    connect(&session, &Session::updated, this, &FlowPanel::followProbes);
}

void FlowPanel::acceptTyped() {
    bool isNumber = false;
    const double typed = m_reynolds->text().replace(',', '.').toDouble(&isNumber);
    if (m_reynolds->isModified() && isNumber && std::isfinite(typed)) {
        m_session.document().setReynolds(typed);
        m_session.document().endGesture();
    }
    followDocument();
    m_reynolds->clearFocus();  // so that single keys are shortcuts again
}

void FlowPanel::followDocument() {
    const Document& document = m_session.document();
    const Scene& scene = *document.scene();
    setEnabled(true);
    m_reynolds->setText(QString::fromStdString(reynoldsText(document.reynolds())));
    m_reynolds->setToolTip(QString::fromStdString(fmt::format("The Reynolds number. This grid follows {} to {}",
                                                              reynoldsText(document.reynoldsRange().first),
                                                              reynoldsText(document.reynoldsRange().second))));
    m_viscosity->setText(QString::fromStdString(fmt::format("{:.3g} m²/s", document.viscosity().value)));
    m_lattice->setText(QString::fromStdString(
        fmt::format("{} × {}, Ma {:.2f}, τ {:.3f}", scene.grid.nx, scene.grid.ny,
                    document.scale().toLattice(scene.referenceSpeed) / std::sqrt(soundSpeedSquared),
                    relaxationTimeFor(document.scale().toLattice(document.viscosity())))));
}

void FlowPanel::followProbes() {
    constexpr std::size_t mostListed = 6;
    const Snapshot& snapshot = m_session.snapshot();
    QStringList lines;
    for (std::size_t i = 0; i < std::min(snapshot.readings->probes.size(), mostListed); ++i) {
        lines << QString::fromStdString(
            fmt::format("{}: {}", snapshot.scene->probes[i].name, probeText(snapshot.readings->probes[i])));
    }
    m_probes->setText(lines.join('\n'));
}

}  // namespace flumen
