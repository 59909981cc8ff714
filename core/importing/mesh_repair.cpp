#include "importing/mesh_repair.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/vector_relational.hpp>
#include <map>
#include <numeric>
#include <span>

namespace flumen {
namespace {

using Index = std::uint32_t;

/// Disjoint sets, whose members are each turned over or not with respect to their root.
class Sets {
public:
    explicit Sets(std::size_t count) : m_links(count) {
        for (Index member = 0; member < count; ++member) m_links[member] = 2 * member;
    }
    std::pair<Index, bool> find(Index member) {
        Index turned = 0;
        for (; m_links[member] / 2 != member; member = m_links[member] / 2) {
            m_links[member] = m_links[m_links[member] / 2] ^ (m_links[member] & 1);
            turned ^= m_links[member] & 1;
        }
        return {member, turned != 0};
    }
    Index rootOf(Index member) { return find(member).first; }
    void join(Index one, Index other, bool areOpposed = false) {
        const auto [a, isATurned] = find(one);
        const auto [b, isBTurned] = find(other);
        if (a != b) m_links[std::max(a, b)] = 2 * std::min(a, b) + ((isATurned != isBTurned) != areOpposed ? 1 : 0);
    }

private:
    std::vector<Index> m_links;  ///< twice the parent, and one more if it is turned
};

/// Corners become one vertex if they share a cell of a millionth of the diagonal. Triangles that collapse are dropped.
Model welded(std::vector<glm::vec3> corners) {
    Model loose{.vertices = std::move(corners)};
    if (!loose.measure()) return {};
    const double perLength = 1e6 / glm::distance(loose.low, loose.high);
    const auto cellOf = [&](glm::dvec3 point) {
        const glm::u64vec3 cell = (point - loose.low) * perLength + 0.382;  // round numbers lie well inside a cell
        return cell.x << 40 | cell.y << 20 | cell.z;
    };
    constexpr Index vacant = ~Index{0};
    std::vector<Index> table(std::bit_ceil(loose.vertices.size() + 1), vacant);
    const int spareBits = 64 - std::countr_zero(table.size());
    std::vector<std::uint64_t> cells;
    Model model;
    const auto vertexAt = [&](glm::vec3 corner) {
        const std::uint64_t cell = cellOf(corner);
        std::size_t slot = (cell ^ cell >> 29) * 0x9e3779b97f4a7c15 >> spareBits;
        while (table[slot] != vacant && cells[table[slot]] != cell) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == vacant) {
            table[slot] = cells.size();
            cells.push_back(cell);
            model.vertices.push_back(corner);
        }
        return table[slot];
    };
    model.walls.reserve(loose.vertices.size() / 3);
    for (std::size_t i = 0; i < loose.vertices.size(); i += 3) {
        const glm::uvec3 triangle{vertexAt(loose.vertices[i]), vertexAt(loose.vertices[i + 1]),
                                  vertexAt(loose.vertices[i + 2])};
        if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x)
            model.walls.push_back(triangle);
    }
    model.measure();
    return model.walls.empty() ? Model{} : model;
}

/// The sides of all triangles, by the edge that they lie on.
class Edges {
public:
    struct Side {
        Index upper = 0;  ///< of the edge's two vertices
        Index triangle : 31 = 0;
        Index goesUp : 1 = 0;
    };

    explicit Edges(const Model& model) : m_starts(model.vertices.size() + 1), m_sides(3 * model.walls.size()) {
        const auto forEachSide = [&](const auto& visit) {
            for (Index triangle = 0; triangle < model.walls.size(); ++triangle) {
                for (const int i : {0, 1, 2})
                    visit(triangle, model.walls[triangle][i], model.walls[triangle][(i + 1) % 3]);
            }
        };
        forEachSide([&](Index, Index from, Index to) { ++m_starts[std::min(from, to)]; });
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        forEachSide([&](Index triangle, Index from, Index to) {
            m_sides[--m_starts[std::min(from, to)]] = {std::max(from, to), triangle, from < to ? 1U : 0U};
        });
        for (Index lower = 0; lower + 1 < m_starts.size(); ++lower)
            std::ranges::sort(m_sides.begin() + m_starts[lower], m_sides.begin() + m_starts[lower + 1], {},
                              &Side::upper);
    }

    /// Calls visit(lower vertex, sides) for each edge.
    void forEach(const auto& visit) const {
        for (Index lower = 0; lower + 1 < m_starts.size(); ++lower) {
            for (Index first = m_starts[lower], end = first; first < m_starts[lower + 1]; first = end) {
                while (end < m_starts[lower + 1] && m_sides[end].upper == m_sides[first].upper) ++end;
                visit(lower, std::span(m_sides).subspan(first, end - first));
            }
        }
    }

private:
    std::vector<Index> m_starts;
    std::vector<Side> m_sides;
};

/// Triangles that share edges are made to agree with most of their patch. Returns the edges that are then left open.
std::vector<glm::uvec2> windAlike(Model& model) {
    const Edges edges(model);
    Sets patches(model.walls.size());
    edges.forEach([&](Index, std::span<const Edges::Side> sides) {
        if (sides.size() == 2) patches.join(sides[0].triangle, sides[1].triangle, sides[0].goesUp == sides[1].goesUp);
    });
    std::vector<int> votes(model.walls.size());
    for (Index triangle = 0; triangle < votes.size(); ++triangle) {
        const auto [root, isTurned] = patches.find(triangle);
        votes[root] += isTurned ? -1 : 1;
    }
    std::vector<bool> turns(votes.size());
    for (Index triangle = 0; triangle < votes.size(); ++triangle) {
        const auto [root, isTurned] = patches.find(triangle);
        turns[triangle] = isTurned != (votes[root] < 0);
        if (turns[triangle]) std::swap(model.walls[triangle].y, model.walls[triangle].z);
    }
    std::vector<glm::uvec2> open;
    edges.forEach([&](Index lower, std::span<const Edges::Side> sides) {
        int upwards = 0;
        for (const Edges::Side& side : sides) upwards += (side.goesUp != 0) != turns[side.triangle] ? 1 : -1;
        open.insert(open.end(), std::abs(upwards),
                    upwards > 0 ? glm::uvec2(lower, sides[0].upper) : glm::uvec2(sides[0].upper, lower));
    });
    return open;
}

/// Triangles that hang together by their vertices.
struct Part {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high = -low;
    double area = 0;
    double openArea = 0;
    double volume = 0;
    bool turnsOver = false;

    /// A cube that lacks a face is open by a fifth of its area, and a cup by half.
    [[nodiscard]] bool isSheet() const { return openArea > area / 4; }
    [[nodiscard]] bool mayHold(const Part& other) const {
        return glm::all(glm::lessThan(low, other.low)) && glm::all(glm::greaterThan(high, other.high));
    }
};

/// Open edges that hang together. The two sides of a crack cancel in its area.
struct Hole {
    glm::dvec3 middle{};
    glm::dvec3 area{};
    std::vector<glm::uvec2> edges;
};

class Mender {
public:
    explicit Mender(Model& model) : m_model(model), m_partOf(model.vertices.size()) {
        Sets joined(model.vertices.size());
        for (const glm::uvec3 triangle : model.walls) {
            joined.join(triangle.x, triangle.y);
            joined.join(triangle.x, triangle.z);
        }
        for (Index vertex = 0; vertex < m_partOf.size(); ++vertex) {
            const Index root = joined.rootOf(vertex);
            m_partOf[vertex] = root == vertex ? m_parts.size() : m_partOf[root];
            Part& part = root == vertex ? m_parts.emplace_back() : partOf(vertex);
            part.low = glm::min(part.low, model.vertices[vertex]);
            part.high = glm::max(part.high, model.vertices[vertex]);
        }
        for (const glm::uvec3 triangle : model.walls) {
            partOf(triangle.x).area += glm::length(areaOf(triangle));
            partOf(triangle.x).volume += volumeUnder(triangle);
        }
    }

    /// Each hole gets a fan of caps from its middle. Returns how many of the edges are those of more than a crack.
    std::size_t cap(const std::vector<glm::uvec2>& openEdges) {
        Sets rims(m_model.vertices.size());
        for (const glm::uvec2 edge : openEdges) rims.join(edge.x, edge.y);
        std::map<Index, Hole> holes;
        for (const glm::uvec2 edge : openEdges) {
            Hole& hole = holes[rims.rootOf(edge.x)];
            hole.edges.push_back(edge);
            hole.middle += m_model.vertices[edge.x];
            hole.area += areaOf({hole.edges.front().x, edge.x, edge.y});
        }
        std::size_t wide = 0;
        for (const auto& [root, hole] : holes) {
            Part& part = partOf(root);
            part.openArea += glm::length(hole.area);
            const double width = glm::length(hole.area) / glm::distance(part.low, part.high);
            wide += width > 1e-7 * m_model.longestSide() ? hole.edges.size() : 0;
            m_model.vertices.emplace_back(hole.middle / static_cast<double>(hole.edges.size()));
            for (const glm::uvec2 edge : hole.edges)
                part.volume += volumeUnder(m_model.caps.emplace_back(edge.y, edge.x, m_model.vertices.size() - 1));
        }
        return wide;
    }

    /// A part that is inside out is turned over, unless it is a hollow in one of the largest, and wound against that.
    void turnOutwards() {
        std::vector<const Part*> largest;
        for (const Part& part : m_parts) {
            if (!part.isSheet()) largest.push_back(&part);
        }
        std::ranges::sort(largest, std::greater(), [](const Part* part) { return std::abs(part->volume); });
        largest.resize(std::min<std::size_t>(largest.size(), 64));
        for (Part& part : m_parts) {
            const auto outer = std::ranges::find_if(largest, [&](const Part* other) { return other->mayHold(part); });
            part.turnsOver = (outer != largest.end() ? (*outer)->volume : part.volume) < 0;
        }
        for (Model::Triangles* triangles : {&m_model.walls, &m_model.caps}) {
            for (glm::uvec3& triangle : *triangles) {
                if (partOf(triangle.x).turnsOver) std::swap(triangle.x, triangle.y);
            }
        }
    }

    void setSheetsApart() {
        const auto isOfSheet = [&](glm::uvec3 triangle) { return partOf(triangle.x).isSheet(); };
        std::ranges::copy_if(m_model.walls, std::back_inserter(m_model.sheets), isOfSheet);
        std::erase_if(m_model.walls, isOfSheet);
        std::erase_if(m_model.caps, isOfSheet);
    }

    void addUp(MeshFacts& facts) const {
        for (const Part& part : m_parts) {
            facts.pieces += part.area > 0 ? 1 : 0;
            facts.area += part.area;
            if (!part.isSheet()) facts.volume += part.turnsOver ? -part.volume : part.volume;
        }
    }

private:
    Part& partOf(Index vertex) { return m_parts[m_partOf[vertex]]; }
    [[nodiscard]] glm::dvec3 at(Index vertex) const { return glm::dvec3(m_model.vertices[vertex]) - m_model.low; }
    [[nodiscard]] glm::dvec3 areaOf(glm::uvec3 triangle) const {
        return glm::cross(at(triangle.y) - at(triangle.x), at(triangle.z) - at(triangle.x)) / 2.0;
    }
    [[nodiscard]] double volumeUnder(glm::uvec3 triangle) const {
        return glm::dot(at(triangle.x), areaOf(triangle)) / 3;
    }

    Model& m_model;
    std::vector<Index> m_partOf;
    std::vector<Part> m_parts;
};

}  // namespace

ShapeFile repairedMesh(std::vector<glm::vec3> corners, const Progress& progress) {
    MeshFacts facts{.triangles = corners.size() / 3};
    ShapeFile file{welded(std::move(corners))};
    progress(0.4);
    const std::vector<glm::uvec2> openEdges = windAlike(file.model);
    progress(0.8);
    Mender mender(file.model);
    facts.openEdges = mender.cap(openEdges);
    mender.turnOutwards();
    mender.setSheetsApart();
    mender.addUp(facts);
    file.facts = facts;
    if (facts.openEdges > 0) {
        file.warnings.push_back(
            fmt::format("the mesh is not watertight: {} edges are open. {}", facts.openEdges,
                        file.model.sheets.empty() ? "Its holes were closed."
                        : file.model.walls.empty()
                            ? "It is taken for a thin sheet."
                            : "Small holes were closed, and pieces that are mostly open are taken for thin sheets."));
    }
    return file;
}

}  // namespace flumen
