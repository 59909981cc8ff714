#include "support/lab.hpp"
#include "validation/verdicts.hpp"

namespace flumen {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Verdict, FailsBeyondItsBoundAndForAValueThatIsMissing) {
    const Check relative{.published = -2, .bound = 0.01};
    EXPECT_TRUE((Verdict{"", relative, {-2.019}}.passes()));
    EXPECT_FALSE((Verdict{"", relative, {-1.979}}.passes()));
    const Check order{.across = Across::order, .bound = 1.9};
    EXPECT_TRUE((Verdict{"", order, {2.5}}.passes()));
    EXPECT_FALSE((Verdict{"", order, {1.8}}.passes()));
    EXPECT_FALSE((Verdict{"", {.bound = 0.005}, {0.006}}.passes()));
    for (const Check& check : {relative, order, Check{}}) EXPECT_FALSE((Verdict{"", check, {}}.passes()));
}

TEST(ValidationCase, MistakesAreNamed) {
    const auto refusal = [](const std::string& setting) { return [setting] { loadCase("taylor-green", {setting}); }; };
    EXPECT_THAT(refusal("validation.check.0.measure=dragg"), ThrowsMessage<InputError>(HasSubstr("\"drag\"")));
    EXPECT_THAT(refusal("validation.check.0.runs=['33 cells']"), ThrowsMessage<InputError>(HasSubstr("\"32 cells\"")));
    EXPECT_THAT(refusal("validation.run=[]"), ThrowsMessage<InputError>(HasSubstr("two runs or more")));
    EXPECT_THAT([] { loadCase("nothing"); }, ThrowsMessage<InputError>(HasSubstr("taylor-green")));
}

TEST(ValidationCase, TheTwoViscositiesOfTheArrayAreTenfoldApartOnTheLatticeToo) {
    const ValidationCase array = loadCase("cylinder-array");
    EXPECT_NEAR(makePlan(array.runs.at(2).scene).viscosity / makePlan(array.runs.back().scene).viscosity, 10, 0.01);
}

}  // namespace
}  // namespace flumen
