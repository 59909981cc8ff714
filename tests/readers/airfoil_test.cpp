#include <gmock/gmock.h>
#include <QString>
#include "importing/airfoil_file.hpp"
#include "support/meshes.hpp"
#include "support/refusal.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

const std::vector<glm::dvec2> points = ellipsePoints();
const std::vector<glm::dvec2> upperFromNose(points.rend() - 21, points.rend());
const std::vector<glm::dvec2> lowerFromNose(points.begin() + 20, points.end());

std::string replaced(const std::string& text, const char* from, const char* to) {
    return QString::fromStdString(text).replace(from, to).toStdString();
}

void expectTheEllipse(const std::string& text) {
    SCOPED_TRACE(text.substr(0, 120));
    const auto facts = std::get<AirfoilFacts>(parseAirfoil(text, "wing").facts);
    EXPECT_NEAR(facts.area, ellipseArea, 2e-6);
    EXPECT_NEAR(facts.thickness, 0.2, 1e-3);
}

std::string refusalOfText(const std::string& text) {
    return refusalOf([&] { parseAirfoil(text, "wing"); });
}

TEST(AirfoilFiles, AsWindowsAndSpreadsheetsSaveThemGiveTheSameOutline) {
    const std::string clean = "Ellipse\n" + rowsOf(points);
    const QString wide = u'\ufeff' + QString::fromStdString(rowsOf(points, "{:.6f}\t{:.6f}\r\n"));
    for (const std::string& text :
         {"\xef\xbb\xbf" + rowsOf(points), replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, "\n", "\n\n"), replaced(clean, " ", ","), replaced(clean, " ", ", "),
          replaced(clean, " ", "\t"), replaced(clean, " ", "\u00a0"), replaced(clean, "-", "\u2212"),
          replaced(clean, ".", ","), replaced(replaced(clean, " ", ";"), ".", ","),
          replaced(rowsOf(points, "\"{:.6f}\",\"{:.6f}\"\n"), ".", ","),
          "sep=,\nx/c,y/c,,\n" + rowsOf(points, "{:.6f},{:.6f},,\n") + ",,,\n",
          "G\xf6ttingen \x81\n" + rowsOf(points) + "\x1a",
          std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())}) {
        EXPECT_EQ(parseAirfoil(text, "wing").model.outline, parseAirfoil(clean, "wing").model.outline)
            << text.substr(0, 80);
    }
}

TEST(AirfoilFiles, EachLayoutGivesTheSameArea) {
    const std::string upper = rowsOf(upperFromNose);
    const std::string lower = rowsOf(lowerFromNose);
    expectTheEllipse("Lednicer\n21. 21.\n\n" + upper + "\n" + lower);
    expectTheEllipse("Wrong counts, no blanks\n20 22\n" + upper + lower);
    expectTheEllipse(replaced("Double spaced\n21 21\n" + upper + lower, "\n", "\n\n"));
    expectTheEllipse("Upper surface\n" + upper + "Lower surface\n" + lower);
    expectTheEllipse("4412 with a number for a title\n41\n" + rowsOf(points));
    expectTheEllipse("MSES\n-2 3 -2.5 3.5\n" + replaced(rowsOf(points, "{:.6E} {:.6E}\n"), "E", "D"));
    expectTheEllipse(rowsOf(points, "{:.6f}{:9.6f}\n"));
    expectTheEllipse(rowsOf(points, "{:.6f} {:.6f} 0 # z\n"));
    expectTheEllipse(rowsOf(upperFromNose, "{0:.6f} {1:.6f} -{1:.7f}\n").replace(0, 29, "0 0 0\n\n"));
    expectTheEllipse(rowsOf(points, "{:.6f}e2 {:.6f}e2\n"));
}

TEST(AirfoilFiles, WhatIsLeftOutIsNamedByItsLine) {
    const std::string first = "One\n" + rowsOf(points);
    for (const auto& [more, warning] : std::vector<std::pair<std::string, std::string>>{
             {"Two\n" + rowsOf(points, "{:.6f} {:.6f}e-1\n"), "begin at line 44"},
             {"\n" + rowsOf(points), "begin at line 44"},
             {"999.0 999.0\n" + rowsOf(points), "begin at line 44"},
             {"100.00 0.0\n", "left out: 43"},
             {"1.0 ......\n", "left out: 43"}}) {
        expectTheEllipse(first + more);
        EXPECT_THAT(parseAirfoil(first + more, "wing").warnings, testing::ElementsAre(HasSubstr(warning)));
    }
}

TEST(AirfoilFiles, ASlipOrACutIsRefusedWithItsLine) {
    const std::span all(points);
    for (const char* slip : {"0.5 O.1\n", "O.5 0.1\n", "0.5\n", "50 0.1\n", "0.5 nan\n", "0.5 0.1 0.2\n"})
        EXPECT_THAT(refusalOfText(rowsOf(all.first(10)) + slip + rowsOf(all.subspan(11))), HasSubstr("wing, line 11:"))
            << slip;
    EXPECT_THAT(refusalOfText(rowsOf(all.first(30))), HasSubstr("line 30: the points end at"));
    EXPECT_THAT(refusalOfText("21 21\n" + rowsOf(upperFromNose) + rowsOf(std::span(lowerFromNose).first(18))),
                HasSubstr("cut off"));
    EXPECT_THAT(refusalOfText(replaced(rowsOf(points, "{:.6f},{:.6f}\n"), ".", ",")),
                HasSubstr("line 1: of these 4 numbers"));
    EXPECT_THAT(refusalOfText(rowsOf(points, "{1:.6f} {0:.6f}\n")), HasSubstr("Give x first"));
    EXPECT_THAT(refusalOfText(rowsOf(all.first(21)) + replaced(rowsOf(all.subspan(21), "{:.6f} ({:.6f})\n"), "-", "")),
                HasSubstr("line 22: a number in brackets"));
    EXPECT_THAT(parseAirfoil("n/a 0\n" + rowsOf(all.subspan(1)), "wing").warnings,
                testing::ElementsAre(HasSubstr("lines 2 and 41")));
    EXPECT_THAT(refusalOfText("Dear all,\nno numbers\n"), HasSubstr("holds no airfoil coordinates"));
}

}  // namespace

}  // namespace flumen
