#include "lattice/velocity_set.hpp"

#include "support/lab.hpp"

namespace flumen {
namespace {

class VelocitySets : public testing::TestWithParam<Grid> {
protected:
    const VelocitySet& set = VelocitySet::of(GetParam());

    /// The weighted sum of the product of the velocity's parts along `axes`.
    [[nodiscard]] double moment(const std::vector<int>& axes) const {
        double sum = 0;
        for (int q = 0; q < set.size(); ++q) {
            double product = set.weight(q);
            for (const int axis : axes) product *= set.velocity(q)[axis];
            sum += product;
        }
        return sum;
    }
};

/// That of a Maxwellian at rest, by Isserlis's theorem: the sum over all pairings of the axes.
double isotropicMoment(const std::vector<int>& axes) {
    double sum = axes.empty() ? 1 : 0;
    for (std::size_t partner = 1; partner < axes.size(); ++partner) {
        std::vector<int> rest(axes.begin() + 1, axes.end());
        rest.erase(rest.begin() + static_cast<int>(partner) - 1);
        if (axes[0] == axes[partner]) sum += soundSpeedSquared * isotropicMoment(rest);
    }
    return sum;
}

TEST_P(VelocitySets, HaveTheMomentsOfAMaxwellianUpToTheFifthOrder) {
    std::vector<std::vector<int>> all{{}};
    for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_NEAR(moment(all[i]), isotropicMoment(all[i]), 1e-15) << testing::PrintToString(all[i]);
        for (int axis = 0; axis < set.dimensions() && all[i].size() < 5; ++axis) {
            std::vector<int> longer = all[i];
            longer.push_back(axis);
            all.push_back(longer);
        }
    }
    EXPECT_EQ(all.size(), set.dimensions() == 2 ? 63 : 364);
}

TEST_P(VelocitySets, AreInTheOrderThatHalosAndKernelsRelyOn) {
    for (int q = 0; q < set.size(); ++q) {
        const glm::ivec3 c = set.velocity(q);
        EXPECT_EQ(set.velocity(set.opposite(q)), -c);
        EXPECT_EQ(c.x < 0, q < set.crossing());
        EXPECT_EQ(kernel::directionIn(set.dimensions(), c.x, c.y, c.z), q);
    }
}

INSTANTIATE_TEST_SUITE_P(D2Q9AndD3Q19, VelocitySets, testing::Values(Grid{4, 4}, Grid{4, 4, 4}));

TEST(D3Q19, HasAThirdSixEighteenthsAndTwelveThirtySixths) {
    const VelocitySet& set = VelocitySet::of({4, 4, 4});
    std::map<double, int> counts;
    for (int q = 0; q < set.size(); ++q) ++counts[set.weight(q)];
    EXPECT_EQ(counts, (std::map<double, int>{{1.0 / 3, 1}, {1.0 / 18, 6}, {1.0 / 36, 12}}));
}

}  // namespace
}  // namespace flumen
