#include <set>
#include <sstream>

#include "tests/support.h"
#include "web/figures/catalogue.h"
#include "web/figures/headless.h"

namespace saddle {
namespace {

struct SmallGame {
  std::string name;
  std::string keys;
  /// Figures that are offered, but show a message in place of a picture.
  std::set<std::string_view> messages;
  /// Keys of the view, merged into one that keeps every figure cheap.
  std::string view = "{}";
  /// The charts that have their axes, but nothing on them.
  std::set<std::string_view> blanks;

  bool has_data_for(std::string_view id) const {
    return !messages.contains(id) && !blanks.contains(id);
  }

  Scenario scenario() const {
    Json cheap = parse_json(
        R"({"particles": 10, "paths": 16, "seeds": 2, "trials": 100, "crossings": 10,
            "sweep": {"points": 3, "cutoff": 12, "trainings": 2}})");
    cheap.update(parse_json(view));
    return scenario_of(keys + R"(, "view": )" + to_text(cheap));
  }
};

/// Names each case.
std::ostream& operator<<(std::ostream& out, const SmallGame& game) { return out << game.name; }

const std::vector<SmallGame> kSmallGames{
    // Its gap is 0 throughout, which a logarithmic axis cannot show.
    {"PopulationOfOne",
     R"("game": {"kind": "population", "payoffs": [[0]]},
      "runs": [{"rule": "flow"}, {"rule": "simultaneous"}], "stop": {"time": 1})",
     {},
     "{}",
     {"gap"}},
    {"PopulationOfTwo",
     R"("game": {"kind": "population", "payoffs": [[-1, "v"], [0, 1]]},
      "parameters": {"v": 2}, "start": [[0.2, 0.8]],
      "runs": [{"rule": "simultaneous"}, {"rule": "smith"}], "stop": {"time": 2})",
     {},
     R"({"shading": "basins"})"},
    {"ZeroSumPopulationOfThree",
     R"("game": {"kind": "population",
        "payoffs": [[0, -1, "w"], [1, 0, -1], ["-w", 1, 0]]},
      "parameters": {"w": 1}, "start": [[0.5, 0.3, 0.2]],
      "runs": [{"rule": "flow"}, {"rule": "optimistic"}], "stop": {"time": 2})",
     {},
     R"({"shading": "speed", "contours": "conserved"})"},
    {"PopulationOfFour",
     R"("game": {"kind": "population",
        "payoffs": [[0, -1, 0, 2], [2, 0, -1, 0], [0, 2, 0, -1], [-1, 0, 2, 0]]},
      "start": [[0.5, 0.3, 0.1, 0.1]], "runs": [{"rule": "logit"}], "stop": {"time": 2})"},
    {"PopulationOfFive", R"("game": {"kind": "population", "payoffs": [[1, 0, 0, 0, 0],
        [0, 2, 0, 0, 0], [0, 0, 3, 0, 0], [0, 0, 0, 4, 0], [0, 0, 0, 0, 5]]},
      "runs": [{"rule": "extragradient"}], "stop": {"steps": 20})"},
    {"FinitePopulation",
     R"("game": {"kind": "population", "payoffs": [[3, 0, 3], [5, 1, 1.2], [3, 0.9, 3]]},
      "runs": [{"rule": "moran", "size": 6, "mutation": 0.1}, {"rule": "flow"}], "stop": {"time": 4})"},
    {"Regularised",
     R"("game": {"kind": "matrix", "payoffs": [[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]]},
      "start": [[0.7, 0.3], [0.4, 0.6]], "stop": {"time": 2},
      "runs": [{"rule": "flow", "regularizer": "euclidean", "exploration": 0.1, "players": [{"rate": 2}, {}]},
               {"rule": "optimistic", "regularizer": "tsallis", "noise": {"amplitude": 1}}])",
     {},
     R"({"contours": "conserved"})"},
    {"ZeroSumTwoByTwo",
     R"("game": {"kind": "matrix",
        "payoffs": [[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]]},
      "start": [[0.7, 0.3], [0.4, 0.6]],
      "runs": [{"rule": "alternating"}, {"rule": "flow"}], "stop": {"time": 2})",
     {},
     R"({"streamlines": true})"},
    {"TwoByThree", R"("game": {"kind": "matrix",
        "payoffs": [[[3, 0, 1], [0, 2, 1]], [[2, 0, 1], [0, 3, 2]]]},
      "runs": [{"rule": "sga"}, {"rule": "fictitious-play"}], "stop": {"steps": 20})"},
    {"ThreeByThree", R"("game": {"kind": "matrix",
        "payoffs": [[[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[0, 0, 1], [1, 0, 0], [0, 1, 0]]]},
      "start": [[0.5, 0.3, 0.2], [0.2, 0.1, 0.7]],
      "runs": [{"rule": "simultaneous"}, {"rule": "regret-matching"}], "stop": {"steps": 20})"},
    // Each figure repeats the search for mixed equilibria, which a line of them cuts short.
    {"ThreePlayers", R"("game": {"kind": "matrix", "payoffs": [
        [[[0, 1], [-1, 0]], [[0, -1], [1, 0]]], [[[0, -1], [0, 1]], [[1, 0], [-1, 0]]],
        [[[0, 0], [1, -1]], [[-1, 1], [0, 0]]]]},
      "start": [[0.7, 0.3], [0.4, 0.6], [0.2, 0.8]],
      "runs": [{"rule": "flow"}, {"rule": "simultaneous"}], "stop": {"time": 2})"},

    // A cloud's volume is first measured at step 10.
    {"ZeroSumQubits", R"("game": {"kind": "quantum", "dims": [2, 2],
        "observable": "XX + a*YY + 0.4*ZZ"},
      "parameters": {"a": 0.7}, "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]],
      "runs": [{"rule": "flow"}, {"rule": "simultaneous", "step": 0.2}], "stop": {"time": 2})"},
    {"CommonInterestQubits",
     R"("game": {"kind": "quantum", "dims": [2, 2],
        "observables": ["XX + ZZ", "XX + ZZ"]},
      "start": [[0.5, 0, 0.3], [0, 0.6, 0.3]],
      "runs": [{"rule": "optimistic"}], "stop": {"steps": 10})",
     {"relative-entropy", "entropy-shares", "entropy-change", "entropy-rate"}},
    {"QutritAndQubit", R"("game": {"kind": "quantum", "dims": [3, 2],
        "observable": {"random": "planted"}},
      "start": ["random", "random"],
      "runs": [{"rule": "simultaneous", "step": 0.3}], "stop": {"steps": 10})"},
    {"ThreeQubits", R"("game": {"kind": "quantum", "dims": [2, 2, 2],
        "observables": ["XXI - ZIZ", "IYY - XXI", "ZIZ - IYY"]},
      "start": [[0.5, 0, 0.3], [0, 0.6, 0.3], [-0.3, 0.2, -0.4]],
      "runs": [{"rule": "flow"}, {"rule": "alternating", "step": 0.2}], "stop": {"time": 2})"},

    {"OneVariableWithRelativeNoise",
     R"("game": {"kind": "smooth",
        "players": [{"variables": ["w"], "loss": "w^2/2"}]},
      "runs": [{"rule": "simultaneous", "step": 0.5, "noise": {"relative": 1}}],
      "stop": {"steps": 20})",
     {"covariance"}},
    {"TwoVariablesWithAdditiveNoise",
     R"("game": {"kind": "smooth", "players": [
        {"variables": ["x"], "loss": "x^2/2 + x*y"}, {"variables": ["y"], "loss": "y^2/2 - x*y"}]},
      "runs": [{"rule": "sga", "noise": {"amplitude": 1}}, {"rule": "simultaneous"}],
      "stop": {"steps": 20})",
     {"growth"},
     R"({"shading": "speed", "contours": "losses"})"},
    {"ThreeVariables",
     R"("game": {"kind": "smooth", "players": [
        {"variables": ["x", "y"], "loss": "a*x^2 + y^2 + x*z"}, {"variables": ["z"], "loss": "-x*z"}]},
      "parameters": {"a": 0.5},
      "runs": [{"rule": "flow"}, {"rule": "consensus"}], "stop": {"time": 2})",
     {"ensemble", "mean-square", "covariance", "growth"},
     R"({"section": {"plane": "z = 0", "axes": ["x", "y"]}})"},

    // The film strip's first snapshot is at step 200.
    {"GanOnAGrid", R"("game": {"kind": "gan", "data": {"shape": "grid", "modes": 4},
        "generator": {"layers": 1, "width": 4}, "discriminator": {"layers": 1, "width": 4},
        "latent": 3, "batch": 4},
      "runs": [{"rule": "simultaneous"}], "stop": {"steps": 200})"},
    {"GanOnDrawnPoints",
     R"("game": {"kind": "gan",
        "data": {"shape": "points", "points": [[-1, 0], [0, 1], [1, 0], [0, 0]]},
        "generator": {"layers": 1, "width": 4}, "discriminator": {"layers": 1, "width": 4},
        "latent": 1, "batch": 4},
      "runs": [{"rule": "alternating"}], "stop": {"steps": 4})",
     {"film"}},
    {"GanWithAFlatLatent",
     R"("game": {"kind": "gan", "data": {"shape": "ring", "modes": 3},
        "generator": {"layers": 1, "width": 4}, "discriminator": {"layers": 1, "width": 4},
        "latent": 2, "batch": 4},
      "runs": [{"rule": "simultaneous"}, {"rule": "sga"}], "stop": {"steps": 4})",
     {"film"}},
};

/// The tags of an SVG, without the text between them.
std::vector<std::string> svg_tags(const std::string& svg) {
  std::vector<std::string> tags;
  for (auto at = svg.find("</defs>"); at != std::string::npos; at = svg.find('<', at + 1)) {
    const std::string tag = svg.substr(at, svg.find('>', at) - at);
    // A picture's base64 comes last, and may spell anything.
    tags.push_back(tag.substr(0, tag.find("xlink:href")));
  }
  return tags;
}

/// How far a path gets from its first point.
double path_reach(const std::string& tag) {
  const std::string data = tag.substr(0, tag.find('"', tag.find('M')));
  double reach = 0;
  for (auto at = data.find('l'); at != std::string::npos; at = data.find('l', at + 1)) {
    std::istringstream moves(data.substr(at + 1));
    Eigen::Vector2d place = Eigen::Vector2d::Zero();
    for (double x = 0, y = 0; moves >> x >> y;)
      reach = std::max(reach, (place += Eigen::Vector2d(x, y)).norm());
  }
  return reach;
}

bool is_dots(const std::string& tag) {
  return tag.starts_with("<path") && tag.ends_with("h.01\"/");
}

/// Axes and grids are one pixel wide, and a legend's samples are 16 long. A picture counts by its
/// outline.
bool is_data_path(const std::string& tag) {
  return tag.starts_with("<path") && !is_dots(tag) && !tag.contains(R"(stroke-width="1")") &&
         path_reach(tag) > 17;
}

/// Whether there is a curve, a shape, a picture or a scatter, beyond axes and a legend.
bool shows_data(const std::vector<std::string>& tags) {
  // A legend's dots each have a group to themselves.
  const auto scatter = [](const std::string& a, const std::string& b) {
    return is_dots(a) && is_dots(b);
  };
  return std::ranges::any_of(tags, is_data_path) ||
         std::ranges::adjacent_find(tags, scatter) != tags.end();
}

bool shows_only_words(const std::vector<std::string>& tags) {
  const auto count = [&](std::string_view start) {
    return std::ranges::count_if(tags, [&](const auto& tag) { return tag.starts_with(start); });
  };
  // The title and the moment head every figure.
  return count("<text") > 2 && count("<path") + count("<circle") == 0;
}

/// A PDF is refused if the font lacks a character.
void expect_numbers_and_pdf(const Scene& scene, const FigureInfo& figure, bool has_numbers) {
  PrintOptions options{std::string(figure.id), FileFormat::pdf, {{85, 70}, "mm"}};
  EXPECT_EQ(refusal_of([&] { print(scene, options); }), "");
  options = {std::string(figure.id), FileFormat::csv};
  if (has_numbers) {
    EXPECT_GE(std::ranges::count(print(scene, options).text, '\n'), 2);
  } else {
    EXPECT_TRUE(mentions(refusal_of([&] { print(scene, options); }), "it has no numbers here"));
  }
}

class EveryFigure : public testing::TestWithParam<SmallGame> {};

TEST_P(EveryFigure, IsDrawn) {
  const Scenario scenario = GetParam().scenario();
  ImmediateJobs jobs(scenario);
  const Scene scene = final_scene(scenario, jobs);
  bool dark = false;
  for (const FigureInfo* figure : figures_for(scenario)) {
    SCOPED_TRACE(figure->id);
    std::string svg;
    EXPECT_NO_THROW(svg = print(scene, {.figure = std::string(figure->id), .dark = dark}).text);
    const auto tags = svg_tags(svg);
    for (const std::string& tag : tags)
      EXPECT_FALSE(tag.contains("nan") || tag.contains("inf")) << tag;
    EXPECT_EQ(shows_data(tags), GetParam().has_data_for(figure->id));
    EXPECT_EQ(shows_only_words(tags), GetParam().messages.contains(figure->id));
    expect_numbers_and_pdf(scene, *figure, !GetParam().messages.contains(figure->id));
    // The themes take turns, since both for each figure would double the time.
    dark = !dark;
  }
}

INSTANTIATE_TEST_SUITE_P(SmallGames, EveryFigure, testing::ValuesIn(kSmallGames),
                         testing::PrintToStringParamName());

// The cases above check which figures really draw, so their lists suffice here.
TEST(FigureCatalogue, EachFigureShowsDataInSomeSmallGame) {
  std::set<std::string_view> drawn;
  for (const SmallGame& game : kSmallGames) {
    for (const FigureInfo* figure : figures_for(game.scenario())) {
      if (game.has_data_for(figure->id)) drawn.insert(figure->id);
    }
  }
  for (const FigureInfo& figure : figure_catalogue())
    EXPECT_TRUE(drawn.contains(figure.id)) << figure.id;
}

}  // namespace
}  // namespace saddle
