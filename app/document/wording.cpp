#include "document/wording.hpp"

#include <QLocale>
#include <cmath>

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

std::string probeText(const std::optional<ProbeReading>& reading) {
    if (!reading) return "inside a body";
    return fmt::format("({:.3g}, {:.3g}) m/s, {:.3g} Pa", reading->velocity.value.x, reading->velocity.value.y,
                       reading->pressure.value);
}

std::string bodyText(const BodyReading& body) {
    if (!body.isWetted) return body.name + ": -";
    return fmt::format("{}: Cd {:.2f}, Cl {:+.2f}{}", body.name, body.coefficients.drag, body.coefficients.lift,
                       body.shedding ? fmt::format(", St {:.3f}", body.shedding->strouhal) : "");
}

std::string resolutionText(const Grid& needed) {
    return fmt::format("Under-resolved: needs {} × {}", needed.nx, needed.ny);
}

}  // namespace flumen
