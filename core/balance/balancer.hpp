#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/clock.hpp"

namespace flumen {

/// Chooses shares from measured times. It knows nothing of OpenCL, and its clock is the stepping time it is told of.
/// Speeds are in cell updates a second.
///
/// Shares follow speeds. Whether a worker should have a share at all cannot be told from its speed, since exchanges
/// take time and workers may slow each other, so that is settled by trying the total with it and without.
class Balancer {
public:
    struct Worker {
        int id = 0;
        std::optional<double> share;  ///< set by hand
        double guessedSpeed = 0;      ///< a worker whose guess changes counts as a new one
        bool usesHostMemory = false;  ///< two that do may slow each other
        bool operator==(const Worker&) const = default;
    };
    struct Effort {
        double updates = 0;
        WallTime busy{};
    };

    void setWorkers(const std::vector<Worker>& workers);
    /// Takes in one batch, with the efforts by worker id.
    void record(WallTime wall, const std::map<int, Effort>& efforts);
    /// Distrusts all that it has measured, as after the computer has slept.
    void measureAfresh();

    /// By worker id. They add up to 1.
    [[nodiscard]] const std::map<int, double>& shares() const { return m_shares; }
    /// Why a worker with an automatic share has none.
    [[nodiscard]] std::string whyIdle(int id) const;

private:
    using Crew = std::set<int>;  ///< the automatic workers that have a share
    struct Speed {
        double value = 0;
        double noise = 0;  ///< how far readings usually fall from the value, as a part of it
        bool measured = false;
    };
    struct Result {
        double total = 0;
        WallTime expiry{};
    };

    void closeWindow();
    void divide();
    void followSpeeds();
    void recordTotal(double total);
    void considerOtherCrews();
    void changeCrew(Crew crew);
    [[nodiscard]] std::optional<double> expectedTotal(const Crew& crew) const;
    [[nodiscard]] double speedOf(const Crew& crew) const;
    [[nodiscard]] double gainFrom(const Crew& larger) const;
    [[nodiscard]] bool canBeJudged() const;
    [[nodiscard]] Crew automaticWorkers() const;
    [[nodiscard]] double handShares() const;

    std::map<int, Worker> m_workers;
    std::map<int, Speed> m_speeds;
    std::map<int, double> m_shares;
    Crew m_crew;
    std::map<Crew, Result> m_results;
    WallTime m_now{};
    WallTime m_nextLongShot{};
    WallTime m_betweenTrials{};
    WallTime m_windowWall{};
    std::map<int, Effort> m_window;
    int m_windowsWithCrew = 0;
    int m_windowsOutOfBalance = 0;
    double m_total = 0;
    double m_totalWhenJudged = 0;
};

}  // namespace flumen
