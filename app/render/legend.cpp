#include "render/legend.hpp"

namespace flumen {

Legend Legend::of(Field field, const Snapshot& snapshot, const Theme& theme) {
    Legend legend{.field = field, .colours = theme.signedColours, .ink = theme.text, .solid = theme.text};
    if (!snapshot.scene) return legend;
    const Scene& scene = *snapshot.scene;
    const MetresPerSecond topSpeed{
        scene.viewing.scales[static_cast<int>(Field::speed)].value_or(snapshot.fastestExpected.value)};
    legend.topSpeed = snapshot.scale.toLattice(topSpeed);
    if (field == Field::dye) return legend;
    const std::optional<double> given = scene.viewing.scales[static_cast<int>(field)];
    if (field == Field::speed)
        return {field, topSpeed.value, legend.topSpeed, "m/s", speedColours, Qt::white, theme.solid, legend.topSpeed};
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
