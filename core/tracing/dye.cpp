#include "tracing/dye.hpp"

#include <glm/vec4.hpp>

namespace flumen {
namespace {

glm::ivec2 dyeSizeFor(const Grid& grid) {
    constexpr double texels = 170'000;
    const double perCell = std::min(std::sqrt(texels / static_cast<double>(grid.cells())), 3.0);
    return glm::max(glm::round(perCell * glm::dvec2(grid.nx, grid.ny)), 4.0);
}

/// Catmull and Rom's, which blurs far less than a straight line does.
glm::vec4 cubicWeights(float t) {
    return {t * (-0.5F + t * (1 - 0.5F * t)), 1 + t * t * (1.5F * t - 2.5F), t * (0.5F + t * (2 - 1.5F * t)),
            t * t * (0.5F * t - 0.5F)};
}

}  // namespace

Dye::Dye(const Grid& grid)
    : m_size(dyeSizeFor(grid)),
      m_texel(glm::vec2(grid.nx, grid.ny) / glm::vec2(m_size)),
      m_amounts(static_cast<std::size_t>(m_size.x + 2 * rim) * (m_size.y + 2 * rim)) {}

void Dye::fill(const std::optional<Formula>& start, const Scale& scale) {
    Evaluator amount(start.value_or(Formula{}));
    Grid{m_size.x, m_size.y}.box().forEach([&](glm::ivec2 texel) {
        at(texel) = static_cast<float>(std::clamp(amount(scale.point({placeOf(texel), 0})), -1.0, 1.0));
    });
}

void Dye::paint(glm::vec2 from, glm::vec2 to, float radius, float sign, const Walls& walls) {
    const float soft = m_texel.x;
    const glm::ivec2 low = glm::clamp((glm::min(from, to) - radius - soft) / m_texel, glm::vec2(0), glm::vec2(m_size));
    const glm::ivec2 high =
        glm::clamp((glm::max(from, to) + radius + soft) / m_texel + 1.F, glm::vec2(0), glm::vec2(m_size));
    const glm::vec2 line = to - from;
    CellBox{{low.x, high.x}, {low.y, high.y}}.forEach([&](glm::ivec2 texel) {
        const glm::vec2 place = placeOf(texel);
        const glm::vec2 nearest =
            from + std::clamp(glm::dot(place - from, line) / (glm::dot(line, line) + 1e-9F), 0.F, 1.F) * line;
        const float cover = std::min((radius - glm::distance(place, nearest)) / soft + 0.5F, 1.F);
        if (cover <= 0 || walls.clearPart(nearest, place) < 1) return;
        at(texel) = std::lerp(at(texel), sign, cover);
    });
}

void Dye::letOut(const DyeRake& rake, const Current& current) {
    const Scale& scale = current.walls().plan().scale;
    for (int i = 0; i < rake.streams; ++i) {
        const glm::vec2 nozzle =
            glm::mix(scale.toLattice(rake.from), scale.toLattice(rake.to), (i + 0.5) / rake.streams);
        paint(nozzle, current.follow(nozzle, 1), 1.8F * m_texel.x, 2 * i < rake.streams ? -1.F : 1.F, current.walls());
    }
}

/// What comes in through an inlet is clear.
void Dye::fillRim(const Plan& plan) {
    for (const Side side : {leftSide, rightSide, bottomSide, topSide}) {
        const int axis = normalAxis(side);
        const SideRule rule = plan.sides[side].rule;
        layersAlong(side, {m_size.x + 2 * rim, m_size.y + 2 * rim}, rim)
            .shifted({-rim, -rim, 0})
            .forEach([&](glm::ivec2 texel) {
                glm::ivec2 inside = texel;
                inside[axis] = rule == SideRule::periodic ? wrapped(texel[axis], m_size[axis])
                                                          : std::clamp(texel[axis], 0, m_size[axis] - 1);
                at(texel) = rule == SideRule::inlet || rule == SideRule::pressure ? 0 : at(inside);
            });
    }
}

/// Only from the texels on this side of the wall.
float Dye::amountNearWall(glm::vec2 place, glm::ivec2 corner, glm::vec2 part, const Walls& walls) {
    float sum = 0;
    float weights = 1e-9F;
    for (const glm::ivec2 offset : {glm::ivec2(0, 0), glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(1, 1)}) {
        if (walls.clearPart(place, placeOf(corner + offset)) < 1) continue;
        const glm::vec2 nearness = 1.F - glm::abs(part - glm::vec2(offset));
        sum += nearness.x * nearness.y * at(corner + offset);
        weights += nearness.x * nearness.y;
    }
    return sum / weights;
}

float Dye::amountAt(glm::vec2 place, const Walls& walls) {
    for (const int axis : {0, 1}) {
        const float length = static_cast<float>(m_size[axis]) * m_texel[axis];
        if (place[axis] >= 0 && place[axis] < length) continue;
        place[axis] = walls.plan().isPeriodic(axis)
                          ? glm::mod(place[axis], length)
                          : std::clamp(place[axis], -0.49F * m_texel[axis], length + 0.49F * m_texel[axis]);
    }
    const glm::vec2 shifted = place / m_texel + 0.5F;  // never negative, so that dropping the fraction rounds down
    const glm::ivec2 corner = glm::min(glm::ivec2(shifted), m_size) - 1;
    const glm::vec2 part = shifted - glm::vec2(corner + 1);
    const float* left = &at(corner);
    const float* right = &at(corner + glm::ivec2(1, 0));
    const auto [least, most] = std::minmax({left[0], left[1], right[0], right[1]});
    if (least > -1e-3F && most < 1e-3F) return 0;
    if (walls.mayBeWithin(place, 2 * std::max(m_texel.x, m_texel.y))) return amountNearWall(place, corner, part, walls);

    const glm::vec4 alongX = cubicWeights(part.x);
    const glm::vec4 alongY = cubicWeights(part.y);
    float sum = 0;
    for (int i = 0; i < 4; ++i) {
        const float* column = &at(corner + glm::ivec2(i - 1, -1));
        sum += alongX[i] * (alongY.x * column[0] + alongY.y * column[1] + alongY.z * column[2] + alongY.w * column[3]);
    }
    return std::clamp(sum, least, most);
}

void Dye::carry(const Current& current, float kept) {
    const Walls& walls = current.walls();
    fillRim(walls.plan());
    std::vector<float> next(m_amounts.size());
    Grid{m_size.x, m_size.y}.box().forEach([&](glm::ivec2 texel) {
        next[&at(texel) - m_amounts.data()] = kept * amountAt(current.follow(placeOf(texel), -1), walls);
    });
    m_amounts.swap(next);
}

DyePicture Dye::picture() const {
    DyePicture picture{m_size};
    picture.texels.reserve(static_cast<std::size_t>(m_size.x) * m_size.y);
    for (int x = rim; x < m_size.x + rim; ++x) {
        for (const float amount : std::span(m_amounts).subspan(x * (m_size.y + 2 * rim) + rim, m_size.y))
            picture.texels.push_back(static_cast<std::uint8_t>(DyePicture::clear + 0.5F + DyePicture::pure * amount));
    }
    return picture;
}

}  // namespace flumen
