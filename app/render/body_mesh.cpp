#include "render/body_mesh.hpp"

#include <deque>
#include "kernels/surface_net.h"
#include "setup/imprint.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {
namespace {

constexpr int blockSize = 16;
constexpr int mostNodesPerSide = 256;
constexpr float farthestThatMatters = 2;

/// The distances of an import from the nodes around it.
struct Sampled {
    CellBox box;
    bool isFlat = false;
    std::vector<float> distances;

    [[nodiscard]] double at(glm::ivec3 node) const {
        if (isFlat) node.z = 0;
        return box.contains(node) ? distances[box.indexOf(node)] : farthestThatMatters;
    }
};

struct Stamp {
    Piece piece;
    bool erases = false;
    const Sampled* sampled = nullptr;  ///< an import's, of which the piece is only the box
};

/// How far the centres of some cells lie outside the bodies, as far as those are within a box of this size.
class Distances {
public:
    Distances(const CellBox& nodes, const std::vector<Stamp>& stamps, glm::dvec3 size)
        : m_nodes(nodes), m_size(size), m_values(nodes.count(), farthestThatMatters) {
        const Piece box{.to = size};
        for (const Stamp& stamp : stamps) {
            stamp.piece.cellsNear(farthestThatMatters, nodes).forEach([&](glm::ivec3 node) {
                const double outside =
                    stamp.sampled != nullptr ? stamp.sampled->at(node) : stamp.piece.distanceOutside(centreOf(node));
                float& value = m_values[nodes.indexOf(node)];
                value = static_cast<float>(
                    stamp.erases ? std::max<double>(value, -outside)
                                 : std::min<double>(value, std::max(outside, box.distanceOutside(centreOf(node)))));
                m_isEmpty = false;
            });
        }
    }

    /// Of the edges that start in `block`.
    [[nodiscard]] std::vector<glm::vec4> quadsIn(const CellBox& block) const {
        std::vector<glm::vec4> vertices;
        if (m_isEmpty) return vertices;
        block.forEach([&](glm::ivec3 node) {
            for (const int edgeAxis : allAxes) {
                const bool rises = at(node) < 0;
                for (int i = 0; i < 4 && rises != (at(node + unitAlong(edgeAxis)) < 0); ++i) {
                    const auto offset = [&](int axis) { return kernel::cubeOffset(edgeAxis, rises, i, axis); };
                    vertices.push_back(vertexIn(node + glm::ivec3(offset(0), offset(1), offset(2))));
                }
            }
        });
        return vertices;
    }

private:
    [[nodiscard]] float at(glm::ivec3 node) const { return m_values[m_nodes.indexOf(node)]; }

    [[nodiscard]] glm::vec4 vertexIn(glm::ivec3 cube) const {
        std::array<float, 8> corners{};
        for (int i = 0; i < std::ssize(corners); ++i) {
            corners[i] = at(
                cube + glm::ivec3(kernel::cornerOffset(i, 0), kernel::cornerOffset(i, 1), kernel::cornerOffset(i, 2)));
        }
        kernel::NetVertex vertex{};
        kernel::placeVertex(&vertex, corners.data());
        glm::vec4 packed{};
        for (const int axis : allAxes) {
            packed[axis] = kernel::packedPart(
                static_cast<float>((centreOf(cube)[axis] + vertex.offset[axis]) / m_size[axis]), vertex.normal[axis]);
        }
        return packed;
    }

    CellBox m_nodes;
    glm::dvec3 m_size;
    std::vector<float> m_values;
    bool m_isEmpty = true;
};

}  // namespace

std::shared_ptr<const Picture> BodyMesh::of(const std::shared_ptr<const std::vector<Body>>& bodies, const Grid& grid,
                                            const Scale& scale, WallTime patience) {
    const auto isOfThisGrid = [&] { return grid == m_made.grid && scale.cell == m_made.cell; };
    for (const Clock::time_point latest = after(Clock::now(), patience);; m_made = m_next.get()) {
        if (!isBehind() && isOfThisGrid() && bodies == m_made.bodies) break;
        if (!isBehind()) {
            if (!isOfThisGrid())
                m_made = {grid, scale.cell, divideUp(std::max({grid.nx, grid.ny, grid.nz}), mostNodesPerSide)};
            m_next = std::async(std::launch::async, [bodies, mostQuads = m_mostQuads,
                                                     edition = Edition{grid, scale.cell, m_made.stride, m_made.bodies,
                                                                       std::exchange(m_made.blocks, {})}]() mutable {
                edition.follow(bodies);
                while (edition.picture->height() * kernel::QUADS_PER_MESH_ROW > mostQuads) {
                    edition = {edition.grid, edition.cell, edition.stride + 1};
                    edition.follow(bodies);
                }
                return std::move(edition);
            });
        }
        if (m_next.wait_until(latest) != std::future_status::ready) break;
    }
    return isOfThisGrid() ? m_made.picture : nullptr;
}

void BodyMesh::Edition::follow(const std::shared_ptr<const std::vector<Body>>& newer) {
    const Scale coarse{.cell = {stride * cell.value}, .dimensions = 3};
    const Grid nodes{divideUp(grid.nx, stride), divideUp(grid.ny, stride), divideUp(grid.nz, stride)};
    const CellBox changed = changedCells(bodies ? *bodies : std::vector<Body>(), *newer, nodes, coarse);
    bodies = newer;
    std::vector<Stamp> stamps;
    std::deque<Sampled> imports;
    // As far as the blocks that are made anew can reach.
    Imprints imprints(changed.grown(blockSize + 4, 3).within(nodes.box().grown(1, 3)), coarse, Imprint::Links::all);
    for (const Body& body : *bodies) {
        const Sampled* sampled = nullptr;
        if (const auto* imported = std::get_if<Import>(&body.shape)) {
            const Imprint& imprint = imprints.of(*imported);
            sampled = &imports.emplace_back(Sampled{imprint.box(), goesThrough(*imported), imprint.distances(0.6F)});
        }
        for (const Piece& piece : piecesOf(body.shape, coarse)) stamps.push_back({piece, body.erases, sampled});
    }

    // The first block starts a node outside the box, which closes the bodies that reach its sides.
    CellBox touched = changed;
    for (int axis = 0; axis < 3 && !changed.empty(); ++axis) {
        touched[axis] = {std::max(changed[axis].first - 2, 0) / blockSize, (changed[axis].end + 3) / blockSize + 1};
    }
    touched.forEach([&](glm::ivec3 index) {
        const CellBox block = Grid{blockSize, blockSize, blockSize}.box().shifted(blockSize * index - 1);
        blocks[{index.x, index.y, index.z}] =
            Distances(block.grown(1, 3), stamps, glm::dvec3(grid.size()) / (1.0 * stride)).quadsIn(block);
    });

    const auto vertices = std::make_shared<std::vector<glm::vec4>>();
    for (const auto& [index, ofBlock] : blocks) vertices->insert(vertices->end(), ofBlock.begin(), ofBlock.end());
    const int rows = divideUp<int>(static_cast<int>(vertices->size()), kernel::TEXELS_PER_MESH_ROW);
    vertices->resize(static_cast<std::size_t>(rows) * kernel::TEXELS_PER_MESH_ROW);
    picture = std::make_shared<const Picture>(
        Picture{.width = kernel::TEXELS_PER_MESH_ROW,
                .patches = {{.rows = {0, rows}, .texels = {vertices, vertices->data()}}}});
}

}  // namespace flumen
