#include "lesson/tutor.hpp"

#include <numeric>

namespace flumen {
namespace {

using Values = std::deque<glm::dvec2>;
constexpr std::size_t mostKept = 1000;

glm::dvec2 meanOf(const Values& values) {
    return std::accumulate(values.begin(), values.end(), glm::dvec2(0)) / static_cast<double>(values.size());
}

double slopeOf(const Values& values) {
    const glm::dvec2 mean = meanOf(values);
    glm::dvec2 products{};
    for (const glm::dvec2 point : values) products += (point.x - mean.x) * (point - mean);
    return products.y / products.x;
}

/// `expression` against the quantity `name` of each change, where it has a value.
Curve curveOf(const Expression& expression, const Quantities& quantities, const std::vector<Quantities>& changes,
              const std::string& name) {
    const std::vector<double> values = expression.over(quantities, changes);
    Curve curve;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isnan(values[i])) curve.emplace_back(changes[i].at(name), values[i]);
    }
    return curve;
}

/// Even steps of the quantity `name`, or even factors.
std::vector<Quantities> sweepOf(const std::string& name, double from, double to, bool isLogarithmic) {
    constexpr int intervals = 120;
    std::vector<Quantities> changes;
    for (int i = 0; i <= intervals; ++i) {
        const double part = 1.0 * i / intervals;
        changes.push_back({{name, isLogarithmic ? from * std::pow(to / from, part) : std::lerp(from, to, part)}});
    }
    return changes;
}

}  // namespace

void Tutor::calibrate(Quantities& quantities) {
    if (m_firstSetting.value_or(m_conditions.first) == m_conditions.first) {
        m_firstSetting = m_conditions.first;
        for (const auto& [name, expression] : m_lesson->number.calibration) {
            const double now = expression.at(quantities);
            double& held = m_calibrated.try_emplace(name, now).first->second;
            held = std::isnan(held) ? now : std::lerp(held, now, 0.4);
        }
    }
    quantities.insert(m_calibrated.begin(), m_calibrated.end());
}

void Tutor::measure(const Sample& sample, LessonReading& reading) {
    const LessonNumber& number = m_lesson->number;
    const double now = number.measured.at(sample.quantities);
    while (!m_values.empty() && m_values.back().x >= sample.clock) m_values.pop_back();
    if (const auto& window = number.slope) {
        if (sample.clock >= window->first.value && sample.clock <= window->second.value && !std::isnan(now) &&
            m_values.size() < mostKept)
            m_values.emplace_back(sample.clock, now);
        if (m_values.size() < 3) return;
        reading.measured = slopeOf(m_values);
        if (sample.clock >= window->second.value) reading.status = LessonReading::Status::settled;
        return;
    }
    if (std::isnan(now)) return unsettle();
    if (m_values.size() == mostKept) m_values.erase(m_values.begin() + mostKept / 2);
    m_values.emplace_back(sample.clock, now);
    while (m_values.size() > 1 && m_values[1].x <= sample.clock - number.settling) m_values.pop_front();
    if (number.settling == 0) m_values = {m_values.back()};

    // Timings never hold still, so they are averaged.
    const bool isTimed = m_lesson->team.has_value();
    m_theories.emplace_back(sample.clock, reading.theory);
    while (m_theories.size() > m_values.size()) m_theories.pop_front();
    if (isTimed) reading.theory = meanOf(m_theories).y;
    reading.measured = isTimed ? meanOf(m_values).y : now;
    const double tolerance = std::min((number.bound.second - number.bound.first) / 8, 0.015) * std::abs(now);
    const bool holdsStill =
        std::ranges::all_of(m_values, [&](glm::dvec2 value) { return std::abs(value.y - now) <= tolerance; });
    if (m_values.front().x <= sample.clock - number.settling && (isTimed || holdsStill))
        reading.status = LessonReading::Status::settled;
}

void Tutor::plotAgainstControl(const Quantities& quantities, LessonReading& reading) {
    const Control& control = m_lesson->control;
    const LessonPlot& plot = m_lesson->plot;
    const double value =
        plot.measured.text() == m_lesson->number.measured.text() ? reading.measured : plot.measured.at(quantities);
    if (reading.status == LessonReading::Status::settled && !std::isnan(value) && m_traced.size() < mostKept)
        m_traced[m_conditions.first] = value;
    for (const auto& [setting, traced] : m_traced) reading.measuredCurve.emplace_back(setting, traced);

    std::vector<Quantities> changes = sweepOf(control.name(), control.lowest, control.highest, control.isLogarithmic());
    const double product = quantities.at("U") * quantities.at("L");
    for (Quantities& change : changes) {
        if (control.kind == ControlKind::reynolds) change["nu"] = product / change["Re"];
        if (control.kind == ControlKind::viscosity) change["Re"] = product / change["nu"];
    }
    reading.theoryCurve = curveOf(plot.theory, quantities, changes, control.name());
}

void Tutor::plotAgainstTime(const Quantities& quantities, LessonReading& reading) {
    const glm::dvec2 now(quantities.at("t"), m_lesson->plot.measured.at(quantities));
    while (!m_history.empty() && m_history.back().x >= now.x) m_history.pop_back();
    if (!std::isnan(now.y)) m_history.push_back(now);
    if (m_history.size() > mostKept) m_history.pop_front();
    reading.measuredCurve.assign(m_history.begin(), m_history.end());
    const double from = m_lesson->repeat || m_history.empty() ? 0 : m_history.front().x;
    const double to = m_lesson->repeat.value_or(Seconds{now.x}).value;
    reading.theoryCurve = curveOf(m_lesson->plot.theory, quantities, sweepOf("t", from, to, false), "t");
}

LessonReading Tutor::read(Sample sample) {
    const Lesson& lesson = *m_lesson;
    Quantities& quantities = sample.quantities;
    const std::pair conditions(quantities.at(lesson.control.name()), quantities.at("nu"));
    if (conditions != m_conditions) unsettle();
    if (conditions.second != m_conditions.second && lesson.control.kind > ControlKind::viscosity) m_traced.clear();
    m_conditions = conditions;
    calibrate(quantities);

    LessonReading reading{.theory = lesson.number.theory.at(quantities)};
    measure(sample, reading);
    if (sample.isSceneChanged) reading.status = LessonReading::Status::sceneChanged;
    if (lesson.plot.against == LessonPlot::Against::control) {
        plotAgainstControl(quantities, reading);
    } else if (lesson.plot.against == LessonPlot::Against::time) {
        plotAgainstTime(quantities, reading);
    } else {
        const std::string axis = lesson.plot.against == LessonPlot::Against::x ? "x" : "y";
        reading.measuredCurve = curveOf(lesson.plot.measured, quantities, sample.alongProfile, axis);
        reading.theoryCurve = curveOf(lesson.plot.theory, quantities, sample.alongProfile, axis);
    }
    for (const PublishedPoints& set : lesson.plot.published) {
        if (set.when.at(quantities) > 0) std::ranges::copy(set.points, std::back_inserter(reading.published));
    }
    if (lesson.marker) {
        const glm::dvec3 at((*lesson.marker)[0].at(quantities), (*lesson.marker)[1].at(quantities), 0);
        if (!std::isnan(at.x + at.y)) reading.marker = {at};
    }
    return reading;
}

}  // namespace flumen
