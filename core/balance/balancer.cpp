#include "balance/balancer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace flumen {
namespace {

constexpr WallTime windowLength{0.1};
constexpr int windowsToJudge = 4;
constexpr double smoothing = 0.2;
/// A reading this far from the last is a change in the world, and not noise.
constexpr double jump = 0.3;
/// What one more worker must add to be worth its exchanges, and what a change of crew must gain.
constexpr double worthAWorker = 1.03;
constexpr double worthAChange = 1.01;
/// A worker expected to add less than this is a long shot: trying it may cost a short run more than it could gain.
constexpr double clearGain = 1.1;
/// A trial costs about half a second. The wait for the next doubles whenever one fails.
constexpr WallTime firstWait{30};
constexpr WallTime longestWait{600};

double relativeChange(double from, double to) { return std::abs(to / from - 1); }

std::set<int> toggled(std::set<int> crew, int id) {
    if (crew.erase(id) == 0) crew.insert(id);
    return crew;
}

}  // namespace

void Balancer::setWorkers(const std::vector<Worker>& workers) {
    std::map<int, Worker> next;
    for (const Worker& worker : workers) {
        next[worker.id] = worker;
        const auto known = m_workers.find(worker.id);
        if (known == m_workers.end() || known->second.guessedSpeed != worker.guessedSpeed) {
            m_speeds[worker.id] = {worker.guessedSpeed};
        }
    }
    if (next == m_workers) return;
    // Someone who adds a device to a running flow wants to see it tried at once.
    m_nextLongShot = m_workers.empty() ? firstWait : m_now;
    m_betweenTrials = firstWait / 2;
    m_workers = std::move(next);
    m_results.clear();

    const Crew automatic = automaticWorkers();
    std::vector<int> fastestFirst(automatic.begin(), automatic.end());
    std::ranges::stable_sort(fastestFirst, std::greater(), [&](int id) { return m_speeds[id].value; });
    Crew crew;
    for (const int id : fastestFirst) {
        if (speedOf(toggled(crew, id)) >= clearGain * speedOf(crew)) crew.insert(id);
    }
    changeCrew(std::move(crew));
}

void Balancer::measureAfresh() {
    for (auto& [id, speed] : m_speeds) speed.measured = false;
    m_results.clear();
    changeCrew(m_crew);
}

Balancer::Crew Balancer::automaticWorkers() const {
    Crew crew;
    if (handShares() > 1 - 1e-9) return crew;
    for (const auto& [id, worker] : m_workers) {
        if (!worker.share) crew.insert(id);
    }
    return crew;
}

double Balancer::handShares() const {
    double sum = 0;
    for (const auto& [id, worker] : m_workers) sum += worker.share.value_or(0);
    return sum;
}

double Balancer::speedOf(const Crew& crew) const {
    double sum = 0;
    for (const int id : crew) sum += m_speeds.at(id).value;
    return sum;
}

double Balancer::gainFrom(const Crew& larger) const {
    // A grid too small to fill one device will not fill another, so a guess is only compared with guesses.
    const bool measured = std::ranges::all_of(larger, [&](int id) { return m_speeds.at(id).measured; });
    double with = 0;
    double without = 0;
    for (const int id : larger) {
        const double speed = measured ? m_speeds.at(id).value : m_workers.at(id).guessedSpeed;
        with += speed;
        without += m_crew.contains(id) ? speed : 0;
    }
    return with / without;
}

/// Whether the crew has run long enough to be compared with others. One that is far behind need not run for long.
bool Balancer::canBeJudged() const {
    const auto isFarAhead = [&](const auto& entry) { return m_total < (1 - jump) * entry.second.total; };
    return m_windowsWithCrew >= windowsToJudge ||
           (m_windowsWithCrew >= 2 && std::ranges::any_of(m_results, isFarAhead));
}

void Balancer::changeCrew(Crew crew) {
    m_crew = std::move(crew);
    m_windowsWithCrew = 0;
    m_window.clear();
    m_windowWall = {};
    divide();
}

void Balancer::divide() {
    m_shares.clear();
    m_windowsOutOfBalance = 0;
    for (const auto& [id, worker] : m_workers) {
        m_shares[id] = worker.share.value_or(0) / (m_crew.empty() ? handShares() : 1);
    }
    for (const int id : m_crew) m_shares[id] = (1 - handShares()) * m_speeds[id].value / speedOf(m_crew);
}

void Balancer::record(WallTime wall, const std::map<int, Effort>& efforts) {
    m_now += wall;
    m_windowWall += wall;
    for (const auto& [id, effort] : efforts) {
        m_window[id].updates += effort.updates;
        m_window[id].busy += effort.busy;
    }
    if (m_windowWall >= windowLength) closeWindow();
}

void Balancer::closeWindow() {
    double updates = 0;
    for (const auto& [id, effort] : m_window) {
        updates += effort.updates;
        const double reading = effort.updates / std::max(effort.busy.count(), 1e-9);
        Speed& speed = m_speeds[id];
        const double change = relativeChange(speed.value, reading);
        if (!speed.measured || m_windowsWithCrew < 2 || change > jump + 2 * speed.noise) {
            speed = {reading, speed.noise, true};
            continue;
        }
        speed.value += smoothing * (reading - speed.value);
        speed.noise += smoothing * (change - speed.noise);
    }
    ++m_windowsWithCrew;
    recordTotal(updates / m_windowWall.count());
    m_window.clear();
    m_windowWall = {};
    if (m_crew.empty()) return;
    followSpeeds();
    if (canBeJudged()) considerOtherCrews();
}

void Balancer::followSpeeds() {
    double worstOverload = 0;
    double noise = 0;
    for (const int id : m_crew) {
        const double fairShare = (1 - handShares()) * m_speeds[id].value / speedOf(m_crew);
        worstOverload = std::max(worstOverload, m_shares[id] / fairShare - 1);
        noise = std::max(noise, m_speeds[id].noise);
    }
    m_windowsOutOfBalance = worstOverload > std::max(0.01, noise) ? m_windowsOutOfBalance + 1 : 0;
    if (m_windowsWithCrew <= 2 || m_windowsOutOfBalance >= 3 || worstOverload > jump) divide();
}

void Balancer::recordTotal(double total) {
    // A crew's first two windows run on shares that are still being corrected.
    const double weight = std::max(1.0 / std::max(m_windowsWithCrew - 2, 1), smoothing);
    m_total += weight * (total - m_total);
    if (!canBeJudged()) return;
    if (m_windowsWithCrew <= windowsToJudge) m_totalWhenJudged = m_total;
    if (relativeChange(m_totalWhenJudged, m_total) > jump) {
        // Other crews may do differently now too. Not at once, or a noisy computer would do nothing but trials.
        for (auto& [crew, result] : m_results) result.expiry = std::min(result.expiry, m_now + m_betweenTrials / 8);
        m_totalWhenJudged = m_total;
    }
    m_results[m_crew] = {m_total, m_now + m_betweenTrials};
    std::erase_if(m_results, [&](const auto& entry) { return entry.second.expiry < m_now; });
}

/// What a crew one worker away from the present one would reach, or nothing if it is not worth a trial yet.
std::optional<double> Balancer::expectedTotal(const Crew& crew) const {
    if (const auto known = m_results.find(crew); known != m_results.end()) return known->second.total;
    if (crew.size() > m_crew.size()) {
        const double gain = gainFrom(crew);
        if (gain < clearGain && m_now < m_nextLongShot) return std::nullopt;
        const bool guessed = std::ranges::any_of(crew, [&](int id) { return !m_speeds.at(id).measured; });
        return m_total * (guessed ? std::max(gain, clearGain) : gain);
    }
    const int weakest = std::ranges::min(m_crew, {}, [&](int id) { return m_speeds.at(id).value; });
    if (crew.contains(weakest)) return std::nullopt;
    // The others may be much faster once it has left them the memory.
    const auto usesHostMemory = [&](int id) { return m_workers.at(id).usesHostMemory; };
    if (usesHostMemory(weakest) && std::ranges::any_of(crew, usesHostMemory)) return clearGain * m_total;
    // What is lost to waiting comes with the cuts, and one of those goes with it.
    const double lost = std::max(1 - m_total * (1 - handShares()) / speedOf(m_crew), 0.0);
    const auto cuts = static_cast<double>(crew.size());
    return speedOf(crew) / (1 - handShares()) * (1 - lost * (cuts - 1) / cuts);
}

void Balancer::considerOtherCrews() {
    const auto merit = [](const Crew& crew, double total) { return total / std::pow(worthAWorker, crew.size()); };
    Crew best = m_crew;
    double bestMerit = worthAChange * merit(m_crew, m_total);
    const auto consider = [&](const Crew& crew, std::optional<double> total) {
        if (total && merit(crew, *total) > bestMerit) std::tie(best, bestMerit) = std::pair(crew, merit(crew, *total));
    };
    for (const auto& [crew, result] : m_results) consider(crew, result.total);
    for (const int id : automaticWorkers()) {
        if (const Crew crew = toggled(m_crew, id); !crew.empty()) consider(crew, expectedTotal(crew));
    }
    if (best == m_crew) return;
    if (m_results.contains(best)) {
        m_betweenTrials = std::min(2 * m_betweenTrials, longestWait);
        m_results[m_crew].expiry = m_now + m_betweenTrials;
    }
    changeCrew(best);
}

std::string Balancer::whyIdle(int id) const {
    if (m_crew.empty()) return "The shares set by hand leave it nothing.";
    const auto without = m_results.find(m_crew);
    const auto with = m_results.find(toggled(m_crew, id));
    if (with != m_results.end() && without != m_results.end()) {
        return fmt::format("It does not pay: the total was {:.0f} MLUPS with it, and is {:.0f} without.",
                           with->second.total / 1e6, without->second.total / 1e6);
    }
    const double gain = gainFrom(toggled(m_crew, id)) - 1;
    if (gain >= clearGain - 1) return "The total is being measured without it.";
    return fmt::format("It {} add only {:.1f}%, and exchanges take time too.",
                       m_speeds.at(id).measured ? "would" : "is expected to", 100 * gain);
}

}  // namespace flumen
