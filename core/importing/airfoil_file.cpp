#include "importing/airfoil_file.hpp"
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include <span>
#include "base/errors.hpp"
#include "importing/number_rows.hpp"

namespace flumen {
namespace {

struct Station {
    glm::dvec2 at{};
    int line = 0;
    bool followsBlank = false;
    bool followsWords = false;
};
using Stations = std::vector<Station>;

/// The least and the greatest of a coordinate, leaving out this part of the stations at either end.
std::pair<double, double> spreadOf(std::span<const Station> stations, int axis, double leftOut = 0) {
    std::vector<double> values;
    for (const Station& station : stations) values.push_back(station.at[axis]);
    std::ranges::sort(values);
    const auto skipped = static_cast<std::size_t>(leftOut * static_cast<double>(values.size()));
    return {values[skipped], values[values.size() - 1 - skipped]};
}

double chordOf(std::span<const Station> stations) {
    const auto [nose, tail] = spreadOf(stations, 0);
    return tail - nose;
}

/// How far the stations so far have come along x.
struct Journey {
    double low;
    double high;
    double travel = 0;
    std::size_t longestStep = 0;  ///< the station that it leads to

    /// Whether they go round once. If they do so in Lednicer's order, the longest step is the one back to the start.
    [[nodiscard]] bool isLednicer(std::span<const Station> stations) const {
        return longestStep > 0 && travel <= 3.3 * (high - low) && !isLevel(stations.front(), stations.back()) &&
               isLevel(stations[longestStep], stations.front()) && isLevel(stations[longestStep - 1], stations.back());
    }
    [[nodiscard]] bool isSelig(std::span<const Station> stations) const {
        return travel >= 1.75 * (high - low) && travel <= 2.6 * (high - low) &&
               isLevel(stations.front(), stations.back());
    }
    /// Coarse tables end a tenth of the chord short.
    [[nodiscard]] bool isLevel(const Station& one, const Station& other) const {
        return std::abs(one.at.x - other.at.x) <= 0.11 * (high - low);
    }
};

class AirfoilReader {
public:
    AirfoilReader(std::string_view bytes, std::string source)
        : m_source(std::move(source)), m_rows(numberRowsOf(bytes)) {
        chooseColumns();
        collectStations();
        dropCounts();
        dropStrays();
        refuseWhatIsAmbiguous();
    }

    /// Once round.
    std::vector<glm::dvec2> outline() {
        const auto [end, lower] = findFirstOutline();
        const int lastLine = m_stations[end - 1].line;
        refuseBrokenRowsUpTo(lastLine);
        if (m_counted > static_cast<double>(m_stations.size()) + 2)
            refuse(
                lastLine,
                fmt::format("the points end here, short of the {} that the file announces. It may have been cut off.",
                            m_counted));
        if (end < m_stations.size())
            warnings.push_back(
                fmt::format("only the first outline is used. More points begin at line {}.", m_stations[end].line));
        if (!m_leftOut.empty()) {
            std::ranges::sort(m_leftOut);
            warnings.push_back(
                fmt::format("these lines hold no point of the outline, and are left out: {}{}.",
                            fmt::join(std::span(m_leftOut).first(std::min<std::size_t>(m_leftOut.size(), 10)), ", "),
                            m_leftOut.size() > 10 ? " and more" : ""));
        }
        warnOfGap(m_stations.front(), m_stations[lower < end ? lower : end - 1]);
        if (lower < end) warnOfGap(m_stations[lower - 1], m_stations[end - 1]);
        std::vector<glm::dvec2> points;
        for (std::size_t i = 0; i < end; ++i) points.push_back(m_stations[i < lower ? i : end - 1 - (i - lower)].at);
        return points;
    }

    std::vector<std::string> warnings;

private:
    [[noreturn]] void refuse(int line, std::string_view complaint) const {
        throw InputError("{}, line {}: {}", m_source, line, complaint);
    }

    void refuseBrokenRowsUpTo(int line) const {
        for (const NumberRow& row : m_rows) {
            if (row.kind == NumberRow::Kind::broken && row.line > m_stations.front().line && row.line <= line)
                refuse(row.line, "this is not a point like the others. Give x and y as two numbers, like 0.95 0.0114.");
        }
    }

    /// Beside x and y, a table may number its rows, or have a z that never changes.
    void chooseColumns() {
        std::map<std::size_t, int> rowsByWidth;
        for (const NumberRow& row : m_rows)
            rowsByWidth[row.numbers.size()] += row.kind == NumberRow::Kind::numbers ? 1 : 0;
        const auto usual = std::ranges::max_element(rowsByWidth, {}, [](const auto& entry) { return entry.second; });
        if (usual == rowsByWidth.end() || usual->second < 3)
            throw InputError("{} holds no airfoil coordinates. Give one point a line, like 0.95 0.0114.", m_source);
        std::vector<const NumberRow*> table;
        for (NumberRow& row : m_rows) {
            if (row.kind != NumberRow::Kind::numbers) continue;
            if (row.numbers.size() == usual->first) table.push_back(&row);
            if (row.numbers.size() != usual->first) row.kind = NumberRow::Kind::broken;
        }
        for (std::size_t column = 0; column < usual->first; ++column) {
            const auto goesUpBy = [&](double step) {
                return std::ranges::adjacent_find(table, [&](const NumberRow* row, const NumberRow* next) {
                           return next->numbers[column] != row->numbers[column] + step;
                       }) == table.end();
            };
            if (usual->first == 2 || (!goesUpBy(0) && !goesUpBy(1))) m_columns.push_back(column);
        }
        const auto isInOrder = [&](std::size_t column) {
            const auto value = [&](const NumberRow* row) { return row->numbers[m_columns[column]]; };
            return std::ranges::is_sorted(table, {}, value) || std::ranges::is_sorted(table, std::greater(), value);
        };
        // Reports print the two surfaces side by side, with one x for both or one each.
        if (m_columns.size() == 3 && isInOrder(0)) m_columns.insert(m_columns.begin() + 2, m_columns[0]);
        if (m_columns.size() != 2 && (m_columns.size() != 4 || !isInOrder(0) || !isInOrder(2)))
            refuse(table.front()->line,
                   fmt::format("of these {} numbers, it is not clear which are x and y. Leave only those two columns. "
                               "With decimal commas, part them by semicolons.",
                               usual->first));
    }

    void collectStations() {
        constexpr double nextElement = 999;  // as MSES parts a slat from a wing
        for (std::size_t surface = 0; surface < m_columns.size(); surface += 2) {
            Station next;
            for (const NumberRow& row : m_rows) {
                if (row.kind == NumberRow::Kind::lacking && surface == 0) m_leftOut.push_back(row.line);
                if (row.kind != NumberRow::Kind::numbers ||
                    (row.numbers[0] == nextElement && row.numbers[1] == nextElement)) {
                    (row.kind == NumberRow::Kind::blank || row.kind == NumberRow::Kind::lacking ? next.followsBlank
                                                                                                : next.followsWords) =
                        true;
                    continue;
                }
                next.at = {row.numbers[m_columns[surface]], row.numbers[m_columns[surface + 1]]};
                next.line = row.line;
                m_stations.push_back(std::exchange(next, {}));
            }
        }
        if (m_stations.size() < 3) refuse(m_rows.back().line, "an outline needs three points or more.");
    }

    /// Lednicer's first row counts the points of each surface. In per cent of the chord, a point can look like that.
    void dropCounts() {
        const glm::dvec2 first = m_stations.front().at;
        if (m_stations.size() == 3 || first.x < 2 || first.y < 2 || first.x != std::floor(first.x) ||
            first.y != std::floor(first.y))
            return;
        const std::span rest = std::span(m_stations).subspan(1);
        if (first.x + first.y != static_cast<double>(rest.size()) &&
            first.y <= spreadOf(rest, 1).second + 0.1 * chordOf(rest))
            return;
        m_counted = first.x + first.y;
        m_stations.erase(m_stations.begin());
    }

    /// A point far from all the others is left out at either end. Among them it is a slip that cannot be mended.
    void dropStrays() {
        const auto [left, right] = spreadOf(m_stations, 0, 0.1);
        const auto [bottom, top] = spreadOf(m_stations, 1, 0.1);
        const glm::dvec2 middle((left + right) / 2, (bottom + top) / 2);
        const double reach = 2 * std::max(right - left, top - bottom);
        const auto isStray = [&](const Station& station) {
            return std::abs(station.at.x - middle.x) > reach || std::abs(station.at.y - middle.y) > reach / 2;
        };
        const auto first = std::ranges::find_if_not(m_stations, isStray);
        const auto last = std::find_if_not(m_stations.rbegin(), m_stations.rend(), isStray).base();
        if (last - first < 3 || left == right)
            refuse(m_stations.front().line, "the points from here on have no chord.");
        if (const auto stray = std::find_if(first, last, isStray); stray != last)
            refuse(stray->line, fmt::format("({}, {}) lies far from the other points. Check its decimal point.",
                                            stray->at.x, stray->at.y));
        for (const Station& station : m_stations) {
            if (isStray(station)) m_leftOut.push_back(station.line);
        }
        m_stations = Stations(first, last);
    }

    void refuseWhatIsAmbiguous() const {
        const auto [bottom, top] = spreadOf(m_stations, 1);
        if (top - bottom > 1.5 * chordOf(m_stations))
            refuse(m_stations.front().line, "the outline is far thicker than it is long. Give x first, and then y.");
        // NACA's tables put just the two ends in brackets, and an accountant each negative number.
        const auto isBracketed = [](const NumberRow& row) {
            return row.kind == NumberRow::Kind::numbers && row.hasNumberInBrackets;
        };
        if (bottom >= 0 && std::ranges::count_if(m_rows, isBracketed) > 2)
            refuse(std::ranges::find_if(m_rows, isBracketed)->line,
                   "a number in brackets may or may not be negative. Write it plainly, with its sign.");
    }

    void warnOfGap(const Station& one, const Station& other) {
        if (std::abs(one.at.x - other.at.x) > 0.005 * chordOf(m_stations))
            warnings.push_back(
                fmt::format("the surfaces end at different x, on lines {} and {}, so a point may be missing. A "
                            "straight line joins them.",
                            one.line, other.line));
    }

    /// Its end and, in Lednicer's order, where its second surface starts.
    [[nodiscard]] std::pair<std::size_t, std::size_t> findFirstOutline() const {
        const std::size_t count = m_stations.size();
        const double wholeChord = chordOf(m_stations);
        const auto stepTo = [&](std::size_t i) {
            return i == 0 ? 0 : std::abs(m_stations[i].at.x - m_stations[i - 1].at.x);
        };
        std::vector<double> travelLeft(count + 1);
        for (std::size_t i = count - 1; i > 0; --i)
            travelLeft[i] = m_stations[i].followsWords ? 0 : stepTo(i) + travelLeft[i + 1];

        Journey journey{m_stations[0].at.x, m_stations[0].at.x};
        for (std::size_t end = 2; end <= count; ++end) {
            const std::span stations = std::span(m_stations).first(end);
            journey = {std::min(journey.low, stations.back().at.x), std::max(journey.high, stations.back().at.x),
                       journey.travel + stepTo(end - 1),
                       stepTo(end - 1) > stepTo(journey.longestStep) ? end - 1 : journey.longestStep};
            const double chord = journey.high - journey.low;
            if (journey.travel > 3.3 * wholeChord)
                refuse(stations.back().line,
                       "by here the points have gone round more than once. Give them in order along one outline.");
            const bool mayEnd = end == count || m_stations[end].followsWords ||
                                (m_stations[end].followsBlank && travelLeft[end] > chord / 2);
            if (!mayEnd || chord < wholeChord / 8) continue;
            if (journey.isLednicer(stations) && journey.longestStep + 1 < end) return {end, journey.longestStep};
            const bool hasLeapt = stepTo(journey.longestStep) > 0.8 * chord;
            if (journey.isSelig(stations) && (!hasLeapt || (end == count && m_counted == 0))) return {end, end};
        }
        refuseBrokenRowsUpTo(m_stations.back().line + 1);
        refuse(m_stations.back().line, fmt::format("the points end at x = {}, and have not gone once round. The file "
                                                   "may have been cut off, or its points be out of order.",
                                                   m_stations.back().at.x));
    }

    std::string m_source;
    std::vector<NumberRow> m_rows;
    std::vector<std::size_t> m_columns;  ///< x and y, of each surface that a row has
    Stations m_stations;
    std::vector<int> m_leftOut;
    double m_counted = 0;
};

double greatestThicknessOf(const std::vector<Model::Edge>& outline, double nose, double chord) {
    constexpr int cuts = 400;
    double greatest = 0;
    for (int cut = 0; cut < cuts; ++cut) {
        const double x = nose + chord * (cut + 0.5) / cuts;
        double thickness = 0;
        for (const auto& [from, to] : outline) {
            if ((from.x < x) != (to.x < x))
                thickness += std::copysign(1, to.x - from.x) * std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x));
        }
        greatest = std::max(greatest, std::abs(thickness));
    }
    return greatest;
}

}  // namespace

ShapeFile parseAirfoil(std::string_view bytes, const std::string& source) {
    AirfoilReader reader(bytes, source);
    const std::vector<glm::dvec2> points = reader.outline();
    ShapeFile file{.warnings = reader.warnings};
    double area = 0;
    for (glm::dvec2 previous = points.back(); const glm::dvec2 point : points) {
        area += (previous.x - point.x) * (previous.y + point.y) / 2;
        file.model.outline.push_back({std::exchange(previous, point), point});
    }
    const auto [nose, tail] = std::ranges::minmax(points, {}, [](glm::dvec2 point) { return point.x; });
    const double chord = tail.x - nose.x;
    file.facts = AirfoilFacts{points.size(), chord, greatestThicknessOf(file.model.outline, nose.x, chord) / chord,
                              std::abs(area) / chord / chord};
    return file;
}

}  // namespace flumen
