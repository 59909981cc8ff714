#include "balance/balancer.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "balance/halo_tuner.hpp"

namespace flumen {
namespace {

/// Made-up devices in made-up time, so that these tests do not depend on the computer's speed.
struct Rig {
    explicit Rig(std::vector<double> trueSpeeds, const std::vector<double>& guesses, bool onHost = false)
        : speeds(std::move(trueSpeeds)) {
        for (int id = 0; id < std::ssize(guesses); ++id) workers.push_back({id, {}, guesses[id], onHost});
        balancer.setWorkers(workers);
    }

    /// Returns the mean total speed over that time.
    double run(double seconds) {
        double updates = 0;
        double time = 0;
        while (time < seconds) {
            const std::map<int, double> shares = balancer.shares();
            const auto active = std::ranges::count_if(shares, [](const auto& entry) { return entry.second > 0; });
            const double batch = 0.02 * std::ranges::max(speeds);
            std::map<int, Balancer::Effort> efforts;
            WallTime wall{};
            for (const auto& [id, share] : shares) {
                if (share == 0) continue;
                const double speed = speeds[id] * (active > 1 ? crowding : 1) * (1 + noise * jitter(random));
                efforts[id] = {batch * share, WallTime(batch * share / speed)};
                wall = std::max(wall, efforts[id].busy);
            }
            wall += WallTime(active > 1 ? exchangeSeconds : 0);
            balancer.record(wall, efforts);
            moves += balancer.shares() != shares ? 1 : 0;
            updates += batch;
            time += wall.count();
        }
        return updates / time;
    }

    std::vector<double> speeds;
    std::vector<Balancer::Worker> workers;
    Balancer balancer;
    double crowding = 1;
    double exchangeSeconds = 0;
    double noise = 0;
    int moves = 0;
    std::mt19937 random{7};
    std::uniform_real_distribution<double> jitter{-1, 1};
};

TEST(Balancer, ReachesTheSumWithinTwoSecondsFromEqualShares) {
    for (const std::vector<double>& speeds : {std::vector{6e8, 2e8}, std::vector{4e8, 2e8, 1e8}}) {
        Rig rig(speeds, std::vector(speeds.size(), 1e9));
        rig.noise = 0.02;
        rig.run(2);
        EXPECT_GT(rig.run(5), 0.97 * std::reduce(speeds.begin(), speeds.end()));
    }
}

TEST(Balancer, HoldsStillUnderNoise) {
    Rig rig({6e8, 2e8}, {6e8, 2e8});
    rig.noise = 0.1;
    rig.run(3);
    rig.moves = 0;
    rig.run(60);
    EXPECT_LT(rig.moves, 20);  // of 600 chances
    EXPECT_NEAR(rig.balancer.shares().at(0), 0.75, 0.02);
}

TEST(Balancer, FollowsADeviceThatSlowsDown) {
    Rig rig({5e8, 5e8}, {5e8, 5e8});
    rig.run(2);
    rig.speeds[0] = 1.25e8;
    rig.run(1);
    EXPECT_NEAR(rig.balancer.shares().at(0), 0.2, 0.01);
}

TEST(Balancer, GivesNothingToADeviceThatSlowsTheTotalAndSaysWhy) {
    Rig sharingABus({8e8, 5e8}, {8e8, 5e8}, true);
    sharingABus.crowding = 0.5;
    Rig slowExchange({8e8, 5e8}, {8e8, 5e8});
    slowExchange.exchangeSeconds = 0.02;
    for (Rig* rig : {&sharingABus, &slowExchange}) {
        rig->run(2);
        EXPECT_EQ(rig->balancer.shares().at(1), 0);
        EXPECT_THAT(rig->balancer.whyIdle(1), testing::HasSubstr("is 800 without"));
        rig->moves = 0;
        EXPECT_GT(rig->run(300), 0.99 * 8e8);
        EXPECT_LT(rig->moves, 50);
    }
}

TEST(Balancer, TriesALongShotOnlyOnceTheRunCanAffordIt) {
    Rig rig({1e9, 5e8}, {1e9, 1e7});
    rig.run(10);
    EXPECT_THAT(rig.balancer.whyIdle(1), testing::HasSubstr("expected to add only 1.0%"));
    rig.run(25);
    EXPECT_GT(rig.run(5), 0.97 * 1.5e9);
}

TEST(Balancer, AGridTooSmallForTheFastDeviceIsNoReasonToTryASlowOne) {
    Rig rig({2e10, 1e9}, {2e11, 8e9});
    rig.exchangeSeconds = 0.08;
    EXPECT_NEAR(rig.run(3), 2e10, 1);
    EXPECT_GT(rig.run(28), 0.97 * 2e10);  // the promise, in the worst case: a run that ends just after its trial
}

TEST(Balancer, LeavesAShareSetByHandAlone) {
    Rig rig({1e8, 6e8, 2e8}, {1e9, 1e9, 1e9});
    rig.workers[0].share = 0.1;
    rig.balancer.setWorkers(rig.workers);
    rig.run(3);
    EXPECT_EQ(rig.balancer.shares().at(0), 0.1);
    EXPECT_NEAR(rig.balancer.shares().at(1), 0.9 * 0.75, 0.005);
}

TEST(HaloTuner, GoesDeeperWhereExchangesAreSlow) {
    const Arrangement two{.slabs = {{.planes = {0, 500}}, {.planes = {500, 1000}}}, .haloDepth = 8};
    const auto depthFor = [&](double latency) {
        HaloTuner tuner;
        for (int batch = 0; batch < 5; ++batch) tuner.record(two, 1, 80, WallTime(80 * 1e-4), WallTime(10 * latency));
        return tuner.depth(8);
    };
    EXPECT_EQ(depthFor(1e-6), 8);
    EXPECT_EQ(depthFor(1e-4), 32);  // the root of 1e-4 s over 1e-7 s a plane
    EXPECT_EQ(depthFor(1), deepestHalo);
}

}  // namespace
}  // namespace flumen
