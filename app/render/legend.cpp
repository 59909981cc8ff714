#include "render/legend.hpp"

namespace flumen {

Legend Legend::of(Field field, const Snapshot& snapshot, const Theme& theme) {
    Legend legend{.field = field, .colours = theme.signedColours, .ink = theme.text, .solid = theme.text};
    if (!snapshot.scene || field == Field::dye) return legend;
    const Scene& scene = *snapshot.scene;
    const std::optional<double> given = scene.viewing.scales[static_cast<int>(field)];
    if (field == Field::speed) {
        const double top = given.value_or(snapshot.fastestExpected.value);
        return {field,     top,        snapshot.scale.toLattice(MetresPerSecond{top}), "m/s", speedColours,
                Qt::white, theme.solid};
    }
    if (field == Field::vorticity) {
        legend.top = given.value_or(4 / scene.referenceTime().value);
        legend.topOnLattice = legend.top * snapshot.scale.step.value;
        legend.unit = "1/s";
    } else {
        legend.top = given.value_or(scene.density.value * std::pow(scene.referenceSpeed.value, 2));
        legend.topOnLattice = snapshot.scale.toExcessDensity({legend.top});
        legend.unit = "Pa";
    }
    return legend;
}

}  // namespace flumen
