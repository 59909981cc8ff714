#include "shell/flow_panel.hpp"

#include <fmt/format.h>

#include <QFormLayout>
#include <cmath>

#include "document/wording.hpp"
#include "shell/styling.hpp"

namespace flumen {
namespace {

constexpr std::size_t mostListed = 6;

void setLines(QLabel& label, const std::vector<std::string>& lines) {
    label.setText(QString::fromStdString(fmt::format("{}", fmt::join(lines, "\n"))));
    label.setVisible(!lines.empty());
}

/// Labels whose text comes and goes. They scroll, since a dock that grew with them would move the flow under the brush.
QScrollArea* listOf(std::initializer_list<QLabel*> labels) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    for (QLabel* label : labels) column->addWidget(label);
    column->addStretch();
    QScrollArea* area = scrolling(page);
    area->setFocusPolicy(Qt::NoFocus);
    area->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    area->setMinimumHeight(18 * gap);
    return area;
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
      m_viscosity(plainLabel()),
      m_grid(plainLabel()),
      m_lattice(plainLabel()),
      m_bodies(plainLabel()),
      m_probes(plainLabel(faintRole)),
      m_cautions(plainLabel(warningRole)) {
    m_reynolds->setObjectName("reynolds");
    m_cautions->setObjectName("cautions");
    m_bodies->setObjectName("bodies");
    m_viscosity->setToolTip(tr("Kinematic viscosity: reference speed × reference length / Re"));
    m_grid->setToolTip(tr("The grid's cells, the collision model and the precision"));
    m_lattice->setToolTip(
        tr("The Mach number of the reference speed, the relaxation time in steps, and the cells across the smallest "
           "feature"));
    m_bodies->setToolTip(
        tr("Each body's drag and lift coefficients and Strouhal number, then its force and torque, in 2D per metre of "
           "depth"));
    m_probes->setToolTip(tr("Velocity and pressure at the scene's probes, which are the rings on the flow"));
    m_cautions->setToolTip(tr("What the badges over the flow mean"));
    auto* form = new QFormLayout(this);
    form->addRow(tr("Reynolds"), m_reynolds);
    form->addRow(tr("Viscosity"), m_viscosity);
    form->addRow(tr("Grid"), m_grid);
    form->addRow(tr("Lattice"), m_lattice);
    form->addRow(listOf({m_bodies, m_probes, m_cautions}));
    setEnabled(false);
    connect(m_reynolds, &QLineEdit::editingFinished, this, &FlowPanel::acceptTyped);
    connect(&session.document(), &Document::changed, this, &FlowPanel::followDocument);
    connect(&session, &Session::updated, this, &FlowPanel::followReadings);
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
    setLines(*m_grid, {fmt::format("{}, {}, {}", scene.grid.text(" × "),
                                   collisionNames[static_cast<int>(scene.method.collision)],
                                   precisionNames[static_cast<int>(scene.method.precision)])});
}

void FlowPanel::followReadings() {
    const Snapshot& snapshot = m_session.snapshot();
    if (std::exchange(m_shown, snapshot.readings) == snapshot.readings) return;
    const Observation& seen = snapshot.readings->seen;
    const Assessment& lattice = seen.assessment;
    setLines(*m_lattice, {lattice.mach == 0 ? "-"
                                            : fmt::format("Ma {:.2f}, τ {:.4f}, {:.3g} cells across", lattice.mach,
                                                          lattice.relaxationTime, lattice.smallestFeature)});
    setLines(*m_bodies, bodyLines(seen));

    std::vector<std::string> lines;
    for (std::size_t i = 0; i < std::min(seen.probes.size(), mostListed); ++i) {
        lines.push_back(
            fmt::format("{}: {}", snapshot.scene->probes[i].name, probeText(seen.probes[i], seen.dimensions)));
    }
    setLines(*m_probes, lines);
    lines.clear();
    for (const Caution& caution : lattice.cautions) lines.push_back(caution.badge + ". " + caution.text);
    setLines(*m_cautions, lines);
}

}  // namespace flumen
