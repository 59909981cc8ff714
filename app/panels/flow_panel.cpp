#include "panels/flow_panel.hpp"

#include <fmt/format.h>

#include <QCheckBox>
#include <QFormLayout>

#include "document/wording.hpp"
#include "panels/styling.hpp"
#include "panels/treatment_panel.hpp"

namespace flumen {
namespace {

constexpr std::size_t mostListed = 6;

void setLines(QLabel& label, const std::vector<std::string>& lines) {
    label.setText(QString::fromStdString(fmt::format("{}", fmt::join(lines, "\n"))));
    label.setVisible(!lines.empty());
}

/// The first of a scene's bodies, and the last that were drawn.
std::vector<std::string> bodyLines(const Observation& seen) {
    const std::vector<BodyReading>& bodies = seen.bodies;
    std::vector<std::string> lines;
    if (seen.bulk.permeability) lines.push_back(permeabilityText(seen.bulk));
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (i >= mostListed / 2 && i + mostListed / 2 < bodies.size()) continue;
        const BodyReading& body = bodies[i];
        lines.push_back(bodyText(body));
        if (!body.isWetted) continue;
        lines.push_back("    " + loadText(body, seen.dimensions, 3));
        if (body.gridNeeded) lines.push_back("    " + resolutionText(*body.gridNeeded));
    }
    return lines;
}

}  // namespace

FlowPanel::FlowPanel(Session& session)
    : m_session(session),
      m_reynolds(new NumberField([this](double reynolds) {
          m_session.document().setReynolds(reynolds);
          m_session.document().endGesture();
      })),
      m_viscosity(plainLabel()),
      m_lattice(plainLabel()),
      m_bodies(plainLabel()),
      m_probes(plainLabel(faintRole)),
      m_cautions(plainLabel(warningRole)) {
    m_reynolds->setObjectName("reynolds");
    m_cautions->setObjectName("cautions");
    m_bodies->setObjectName("bodies");
    m_viscosity->setToolTip(tr("Kinematic viscosity: reference speed × reference length / Re"));
    m_lattice->setToolTip(
        tr("The Mach number of the reference speed, the relaxation time in steps, and the cells across the smallest "
           "feature"));
    m_bodies->setToolTip(
        tr("Each body's drag and lift coefficients and Strouhal number, then its force and torque, in 2D per metre of "
           "depth"));
    m_probes->setToolTip(tr("Velocity and pressure at the probes, which are the rings on the flow"));
    m_cautions->setToolTip(tr("What the badges over the flow mean"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Reynolds"), m_reynolds);
    form->addRow(tr("Viscosity"), m_viscosity);
    form->addRow(tr("Lattice"), m_lattice);
    auto* unfold = new QCheckBox(tr("Grid and method"));
    auto* treatment = new TreatmentPanel(session);
    unfold->setObjectName("unfold");
    unfold->setToolTip(tr("Show the switches for how the flow is computed"));
    form->addRow(unfold);
    form->addRow(treatment);
    treatment->hide();
    connect(unfold, &QCheckBox::toggled, treatment, &QWidget::setVisible);
    for (QLabel* label : {m_bodies, m_probes, m_cautions}) form->addRow(label);
    setEnabled(false);
    connect(&session.document(), &Document::changed, this, &FlowPanel::followDocument);
    connect(&session, &Session::updated, this, &FlowPanel::followReadings);
}

void FlowPanel::followDocument() {
    const Document& document = m_session.document();
    setEnabled(true);
    m_reynolds->setInUse(reynoldsText(document.reynolds()));
    m_reynolds->setToolTip(QString::fromStdString(fmt::format("The Reynolds number. This grid follows {} to {}",
                                                              reynoldsText(document.reynoldsRange().first),
                                                              reynoldsText(document.reynoldsRange().second))));
    m_viscosity->setText(QString::fromStdString(fmt::format("{:.3g} m²/s", document.draft().viscosity.value)));
}

void FlowPanel::followReadings() {
    const Snapshot& snapshot = m_session.snapshot();
    if (m_shown == snapshot.readings || (Clock::now() < m_nextShow && m_session.isRunning())) return;
    m_shown = snapshot.readings;
    m_nextShow = after(Clock::now(), Readings::interval);  // figures that changed faster could not be read
    const Observation& seen = snapshot.readings->seen;
    const Assessment& lattice = seen.assessment;
    setLines(*m_lattice, {lattice.mach == 0 ? "-"
                                            : fmt::format("Ma {:.2f}, τ {:.4f}, {:.3g} cells across", lattice.mach,
                                                          lattice.relaxationTime, lattice.smallestFeature)});
    setLines(*m_bodies, bodyLines(seen));

    std::vector<std::string> lines;
    for (std::size_t i = 0; i < std::min(seen.probes.size(), mostListed); ++i) {
        lines.push_back(fmt::format("{}: {}", m_shown->probes[i].name, probeText(seen.probes[i], seen.dimensions)));
    }
    setLines(*m_probes, lines);
    lines.clear();
    for (const Caution& caution : lattice.cautions) lines.push_back(caution.badge + ". " + caution.text);
    setLines(*m_cautions, lines);
}

}  // namespace flumen
