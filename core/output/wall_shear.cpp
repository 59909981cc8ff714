#include "output/wall_shear.hpp"

#include "output/side_strip.hpp"

namespace flumen {

Curve wallShearOf(Solver& solver, Side wall) {
    const Scale& scale = solver.plan().scale;
    const SideStrip strip(solver, wall);
    Curve shear;
    for (int x = 0; x < solver.plan().grid.nx; ++x) {
        const glm::ivec3 cell{x, strip.cells().y.first, solver.plan().grid.nz / 2};
        // The slope at the wall of the parabola through it and the first two cells.
        shear.emplace_back((x + 0.5) * scale.cell.value,
                           (9.0 * strip.at(cell).u.x - strip.behind(cell).u.x) / 3 / scale.step.value);
    }
    return shear;
}

std::optional<double> lastTurnTo(double sign, const Curve& curve) {
    for (std::size_t i = curve.size(); i > 1; --i) {
        const glm::dvec2 before = curve[i - 2];
        const glm::dvec2 after = curve[i - 1];
        if (sign * before.y < 0 && sign * after.y >= 0)
            return std::lerp(before.x, after.x, before.y / (before.y - after.y));
    }
    return std::nullopt;
}

std::optional<double> reattachmentOf(const Curve& shear) {
    const auto flowsBack = [](glm::dvec2 point) { return point.y < 0; };
    std::span<const glm::dvec2> longest;
    for (auto end = shear.begin(); end != shear.end();) {
        const auto first = std::find_if(end, shear.end(), flowsBack);
        end = std::find_if_not(first, shear.end(), flowsBack);
        if (end != shear.end() && end - first >= std::ssize(longest)) longest = {first, end + 1};
    }
    return lastTurnTo(1, {longest.begin(), longest.end()});
}

}  // namespace flumen
