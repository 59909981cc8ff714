#include "panels/lesson_panel.hpp"

#include <QBoxLayout>

#include "panels/styling.hpp"

namespace flumen {
namespace {

Plot plotOf(const Lesson& lesson, const LessonReading& reading, bool hidesAnswer, const Theme& theme) {
    const Control& control = lesson.control;
    Plot plot{.heading = lesson.plot.label, .across = lesson.abscissa()};
    const bool isTraced = lesson.plot.against == LessonPlot::Against::control;
    if (isTraced) {
        const double margin = control.isLogarithmic() ? 0 : 0.04 * (control.highest - control.lowest);
        plot.isLogarithmicAcross = control.isLogarithmic();
        plot.range = control.isLogarithmic() ? std::pair(control.lowest / 1.15, control.highest * 1.15)
                                             : std::pair(control.lowest - margin, control.highest + margin);
        plot.includesZero = lesson.team.has_value();
    }
    if (hidesAnswer) return plot;
    plot.series.push_back(
        {"measured", reading.measuredCurve, theme.accent, isTraced ? Plot::Style::dots : Plot::Style::line});
    if (reading.status == LessonReading::Status::sceneChanged) return plot;
    plot.series.push_back({"theory", reading.theoryCurve, theme.warning, Plot::Style::dashes});
    plot.series.push_back({"published", reading.published, theme.warning, Plot::Style::dots});
    if (isTraced) std::ranges::reverse(plot.series);  // a measured dot lies on top
    return plot;
}

}  // namespace

LessonPanel::LessonPanel(Session& session, const Theme& theme)
    : m_session(session),
      m_theme(theme),
      m_title(plainLabel()),
      m_text(plainLabel()),
      m_controlName(plainLabel()),
      m_setting(new NumberField([this](double value) {
          m_session.setSetting(value);
          m_session.document().endGesture();
      })),
      m_plot(new PlotView(theme)) {
    QFont bold;
    bold.setBold(true);
    m_title->setFont(bold);
    m_text->setAlignment(Qt::AlignTop);
    m_controlName->setWordWrap(false);
    m_setting->setObjectName("setting");
    m_setting->setToolTip(tr("Type a value for the lesson's control"));
    m_plot->setToolTip(
        tr("What is measured, beside the theory. Against the control, a dot is added wherever the number settles"));
    auto* control = new QHBoxLayout;
    control->addWidget(m_controlName);
    control->addWidget(m_setting);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_title);
    column->addWidget(scrolling(m_text), 5);
    column->addLayout(control);
    column->addWidget(m_plot, 6);
    connect(&session.document(), &Document::opened, this, &LessonPanel::followScene);
    connect(&session, &Session::updated, this, &LessonPanel::follow);
}

void LessonPanel::followScene() {
    const Scene& scene = *m_session.document().scene();
    m_title->setText(QString::fromStdString(scene.title));
    m_text->setText(scene.lesson ? QString::fromStdString(scene.lesson->text)
                                 : tr("This scene has no lesson. F2 shows the gallery."));
    m_controlName->setText(QString::fromStdString(m_session.control().labelWithUnit()));
    m_plot->setVisible(scene.lesson != nullptr);
    m_nextPlot = {};
}

void LessonPanel::follow() {
    const std::shared_ptr<const Scene>& scene = m_session.document().scene();
    if (!scene) return;
    const std::optional<double> setting = m_session.setting();
    m_setting->setInUse(setting ? reynoldsText(*setting) : "");
    const std::pair wanted(m_session.snapshot().readings, m_session.hidesAnswer());
    if (!scene->lesson || wanted == m_plotted || (Clock::now() < m_nextPlot && m_session.isRunning())) return;
    m_plotted = wanted;
    m_nextPlot = after(Clock::now(), plotInterval);
    m_plot->setPlot(plotOf(*scene->lesson, wanted.first->lesson.value_or(LessonReading{}), wanted.second, m_theme));
}

}  // namespace flumen
