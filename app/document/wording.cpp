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

}  // namespace flumen
