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

std::string reynoldsText(double reynolds) { return fmt::format("{:.{}g}", reynolds, reynolds < 999 ? 3 : 4); }

std::string probeText(const std::optional<ProbeReading>& reading) {
    if (!reading) return "inside a body";
    return fmt::format("({:.3g}, {:.3g}) m/s, {:.3g} Pa", reading->velocity.value.x, reading->velocity.value.y,
                       reading->pressure.value);
}

}  // namespace flumen
