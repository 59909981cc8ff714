#pragma once
#include "tracing/current.hpp"

namespace flumen {

/// The dye over the whole box, row by row along y.
struct DyePicture {
    static constexpr float clear = 128;
    static constexpr float pure = 127;  ///< more than that for the first dye, and less for the second

    glm::ivec2 size{};
    std::vector<std::uint8_t> texels;
};

/// Two dyes in a 2D flow, on a grid of their own that is about as fine as a screen. One amount holds both, by its sign.
/// Places are in the flow's cells.
class Dye {
public:
    explicit Dye(const Grid& grid);

    /// `start` is as in Viewing.
    void fill(const std::optional<Formula>& start, const Scale& scale);
    /// Fills what is within `radius` of a line, and can be seen from it, with dye of this sign.
    void paint(glm::vec2 from, glm::vec2 to, float radius, float sign, const Walls& walls);
    void letOut(const DyeRake& rake, const Current& current);
    /// `kept` is the part that does not fade.
    void carry(const Current& current, float kept);

    [[nodiscard]] DyePicture picture() const;

private:
    static constexpr int rim = 2;

    [[nodiscard]] float& at(glm::ivec2 texel) {
        return m_amounts[(texel.x + rim) * (m_size.y + 2 * rim) + texel.y + rim];
    }
    [[nodiscard]] glm::vec2 placeOf(glm::ivec2 texel) const { return (glm::vec2(texel) + 0.5F) * m_texel; }
    void fillRim(const Plan& plan);
    [[nodiscard]] float amountAt(glm::vec2 place, const Walls& walls);
    [[nodiscard]] float amountNearWall(glm::vec2 place, glm::ivec2 corner, glm::vec2 part, const Walls& walls);

    glm::ivec2 m_size;
    glm::vec2 m_texel;  ///< in cells
    std::vector<float> m_amounts;
};

}  // namespace flumen
