#include "setup/solid_mask.hpp"

#include <cstring>

#include "setup/imprint.hpp"

namespace flumen {
namespace {

/// Calls `visit` with the first cell of each line along y.
template <class Visit>
void forEachLine(const CellBox& box, Visit visit) {
    if (!box.empty()) box.with(1, {box.y.first, box.y.first + 1}).forEach(visit);
}

/// How many pieces `after` shares with `before`, if it is that stroke drawn further.
std::size_t piecesKept(const Body& before, const Body& after) {
    const auto* old = std::get_if<Stroke>(&before.shape);
    const auto* grown = std::get_if<Stroke>(&after.shape);
    if (old == nullptr || grown == nullptr || before.erases != after.erases || old->radius != grown->radius ||
        old->through != grown->through || before.velocity != after.velocity) {
        return 0;
    }
    return std::ranges::mismatch(old->points, grown->points).in1 == old->points.end() ? old->points.size() : 0;
}

}  // namespace

SolidMask::SolidMask(const CellBox& box, const std::vector<Body>& bodies, const Scale& scale)
    : m_box(box), m_solid(box.count()) {
    Imprints imprints(box, scale, Imprint::Links::alongAxes);
    draw(bodies, imprints);
}

SolidMask::SolidMask(const CellBox& box, const std::vector<Body>& bodies, Imprints& imprints)
    : m_box(box), m_solid(box.count()) {
    draw(bodies, imprints);
}

void SolidMask::draw(const std::vector<Body>& bodies, Imprints& imprints) {
    for (const Body& body : bodies) {
        const std::uint8_t fill = body.erases ? 0 : 1;
        for (const Piece& piece : piecesOf(body.shape, imprints.scale())) {
            const CellBox near = piece.cellsNear(0, m_box);
            if (const auto* imported = std::get_if<Import>(&body.shape)) {
                const Imprint& imprint = imprints.of(*imported);
                forEachLine(near, [&](glm::ivec3 line) {
                    imprint.stamp(line, std::span(m_solid).subspan(m_box.indexOf(line), near.y.size()), fill);
                });
                continue;
            }
            forEachLine(near, [&](glm::ivec3 line) {
                const std::optional<Chord> chord = piece.chord({line.x + 0.5, 0, line.z + 0.5}, {0, 1, 0});
                const Range rows = chord ? centresIn(chord->entry, chord->exit, m_box.y) : Range{};
                if (!rows.empty())
                    std::fill_n(&m_solid[m_box.indexOf({line.x, rows.first, line.z})], rows.size(), fill);
            });
        }
    }
}

bool SolidMask::anySolid(const CellBox& cells) const {
    const CellBox inside = cells.within(m_box);
    bool found = false;
    forEachLine(inside, [&](glm::ivec3 line) {
        found = found || std::memchr(&m_solid[m_box.indexOf(line)], 1, inside.y.size()) != nullptr;
    });
    return found;
}

void SolidMask::paste(const SolidMask& patch) {
    forEachLine(patch.m_box, [&](glm::ivec3 line) {
        std::copy_n(&patch.m_solid[patch.m_box.indexOf(line)], patch.m_box.y.size(), &m_solid[m_box.indexOf(line)]);
    });
}

std::vector<Range> SolidMask::runsOf(int fill, int x, int z, Range rows) const {
    std::vector<Range> runs;
    const std::uint8_t* line = &m_solid[m_box.indexOf({x, rows.first, z})];
    const auto next = [&](int from, int value) {
        const auto* found = static_cast<const std::uint8_t*>(std::memchr(line + from, value, rows.size() - from));
        return found != nullptr ? static_cast<int>(found - line) : rows.size();
    };
    for (int first = next(0, fill); first < rows.size();) {
        const Range run{first, next(first, 1 - fill)};
        runs.push_back(run.shifted(rows.first));
        first = next(run.end, fill);
    }
    return runs;
}

CellBox changedCells(const std::vector<Body>& before, const std::vector<Body>& after, const Grid& grid,
                     const Scale& scale) {
    CellBox changed;
    const auto include = [&](const std::vector<Body>& bodies, std::size_t index, std::size_t firstPiece) {
        if (index >= bodies.size()) return;
        const std::vector<Piece> pieces = piecesOf(bodies[index].shape, scale);
        for (const Piece& piece : std::span(pieces).subspan(firstPiece))
            changed = changed.joined(piece.cellsNear(1, grid.box()));
    };
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const bool inBoth = i < before.size() && i < after.size();
        if (inBoth && before[i] == after[i]) continue;
        const std::size_t kept = inBoth ? piecesKept(before[i], after[i]) : 0;
        include(before, i, kept);
        include(after, i, kept);
    }
    return changed;
}

}  // namespace flumen
