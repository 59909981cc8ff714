#include "document/wording.hpp"

#include <QLocale>
#include <cmath>

#include "output/vector_text.hpp"

namespace flumen {

std::string withSeparators(std::int64_t count) {
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(count)).toStdString();
}

std::string mlupsText(double mlups) {
    if (mlups <= 0) return "-";
    return mlups < 100 ? fmt::format("{:.1f}", mlups) : withSeparators(std::llround(mlups));
}

std::string reynoldsText(double reynolds) {
    return reynolds < 999 || reynolds > 1e9 ? fmt::format("{:.3g}", reynolds) : fmt::format("{:.0f}", reynolds);
}

std::string probeText(const std::optional<ProbeReading>& reading, int dimensions) {
    if (!reading) return "inside a body";
    return fmt::format("{} m/s, {:.3g} Pa", vectorText(reading->velocity.value, dimensions, 3),
                       reading->pressure.value);
}

std::string bodyText(const BodyReading& body) {
    if (!body.isWetted) return body.name + ": -";
    return fmt::format("{}: Cd {:.2f}, Cl {:+.2f}{}", body.name, body.coefficients.drag, body.coefficients.lift,
                       body.shedding ? fmt::format(", St {:.3f}", body.shedding->strouhal) : "");
}

std::string resolutionText(const Grid& needed) { return fmt::format("Under-resolved: needs {}", needed.text(" × ")); }

std::string permeabilityText(const Bulk& bulk) {
    return bulk.permeability
               ? fmt::format("permeability {:.3g} m², porosity {:.2f}", bulk.permeability->value, bulk.porosity)
               : "";
}

std::string valueText(double value, const std::string& unit) {
    if (std::isnan(value)) return "–";
    std::string digits = std::abs(value) >= 99.95 && std::abs(value) < 1e9 ? withSeparators(std::llround(value))
                                                                           : fmt::format("{:#.3g}", value + 0.0);
    if (digits.starts_with('-')) digits.replace(0, 1, "−");
    return digits + (unit.empty() || unit == "°" ? "" : " ") + unit;
}

std::string settingText(const Control& control, std::optional<double> setting) {
    if (!setting) return control.label + " –";
    if (control.kind == ControlKind::buffers) return control.label + (*setting == 0 ? " off" : " on");
    if (control.kind == ControlKind::share) return fmt::format("{} {:.0f}%", control.label, 100 * *setting);
    const double shown =
        std::abs(*setting) < 1e-9 * (control.highest - control.lowest) && !control.isLogarithmic() ? 0 : *setting;
    return fmt::format("{} {}{}{}", control.label, reynoldsText(shown),
                       control.unit.empty() || control.unit == "°" ? "" : " ", control.unit);
}

std::string verdictText(const LessonNumber& number, const LessonReading& reading) {
    if (reading.status == LessonReading::Status::sceneChanged) return "Scene changed: the theory no longer applies";
    if (std::isnan(reading.theory)) return "No theory at this setting";
    std::string theory = "Theory " + valueText(reading.theory);
    if (reading.status == LessonReading::Status::settling) return theory + " · settling…";
    if (!std::isfinite(reading.error())) return theory;
    const bool isLow = reading.error() < number.bound.first;
    const std::string& remark = number.remarks[isLow ? 0 : 1];
    return fmt::format("{} · {}{:.1f}%{}", theory, reading.error() < 0 ? "−" : "+", 100 * std::abs(reading.error()),
                       reading.agreesWithin(number.bound) || remark.empty() ? "" : ": " + remark);
}

std::optional<double> typedNumber(QString text) {
    bool isNumber = false;
    const double typed = text.replace(',', '.').replace(u'−', '-').toDouble(&isNumber);
    return isNumber && std::isfinite(typed) ? std::optional(typed) : std::nullopt;
}

}  // namespace flumen
