#include "engine/families/strategic/classical_spec.h"

#include <fmt/format.h>

#include "engine/families/findings.h"
#include "engine/families/strategic/analysis/bimatrix.h"
#include "engine/families/strategic/analysis/mixed_search.h"
#include "engine/families/strategic/analysis/moran_chain.h"
#include "engine/families/strategic/analysis/rest_points.h"
#include "engine/math/scalar.h"
#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

/// The strategy counts, as the first entries of a nested table show them.
std::vector<Index> table_shape(Node table, Index axes) {
  std::vector<Index> counts;
  Index cells = 1;
  for (Index axis = 0; axis < axes; ++axis) {
    counts.push_back(table.expect_list(1, kMaxStrategies, "entries, one for each strategy,"));
    cells *= counts.back();
    if (cells > kMaxCells) table.refuse(fmt::format("a game has at most {} outcomes", kMaxCells));
    table = table.at(0);
  }
  return counts;
}

Vector read_cells(const Node& table, std::span<const Index> counts, const Parameters& parameters) {
  if (counts.size() == 1) return read_constants(table, counts[0], parameters);
  table.expect_list(counts[0], counts[0], "entries, one for each strategy,");
  Vector cells;
  for (Index i = 0; i < counts[0]; ++i) {
    const Vector part = read_cells(table.at(i), counts.subspan(1), parameters);
    if (i == 0) cells.resize(counts[0] * part.size());
    cells.segment(i * part.size(), part.size()) = part;
  }
  return cells;
}

std::vector<std::vector<std::string>> read_strategies(const Node& game,
                                                      const std::vector<Index>& counts) {
  const bool given = game.has("strategies");
  if (given)
    game["strategies"].expect_list(std::ssize(counts), std::ssize(counts),
                                   "lists, one for each player,");
  std::vector<std::vector<std::string>> strategies;
  for (Index i = 0; i < std::ssize(counts); ++i) {
    const auto fallback = [&](Index s) { return usual_strategy_name(s, counts[i]); };
    strategies.push_back(read_labels(given ? std::optional(game["strategies"].at(i)) : std::nullopt,
                                     counts[i], fallback));
  }
  return strategies;
}

}  // namespace

ClassicalSpec::ClassicalSpec(const Node& node, const Parameters& parameters, bool population) {
  node.expect_keys({"kind", "payoffs", "players", "strategies"});
  const Node payoffs = node["payoffs"];
  std::vector<Vector> cells;
  if (population) {
    dimensions = table_shape(payoffs, 1);
    cells.push_back(read_cells(payoffs, std::array{dimensions[0], dimensions[0]}, parameters));
  } else {
    const Index tables = payoffs.expect_list(2, kMaxPlayers, "tables, one for each player,");
    dimensions = table_shape(payoffs.at(0), tables);
    for (Index i = 0; i < tables; ++i)
      cells.push_back(read_cells(payoffs.at(i), dimensions, parameters));
  }
  can = {.scores = true, .shares = true, .opponents = !population};
  json = node.json();
  slices = slices_of(dimensions);
  strategies = read_strategies(node, dimensions);
  read_names(node);
  build_ = [counts = dimensions, cells = std::move(cells)] {
    return classical_tensors(counts, cells);
  };
}

void ClassicalSpec::read_player(const Node& node, int player, const Parameters& parameters,
                                std::uint64_t /*seed*/, Start& start) const {
  const Vector shares = read_constants(node, dimensions[player], parameters);
  if (shares.minCoeff() < 0) node.refuse("a probability cannot be negative");
  slices[player].of(start.x) =
      scaled_to_one(node, shares, shares.sum(), "the probabilities sum to");
}

Json ClassicalSpec::off_centre_player(int player, Random& random) const {
  const Index n = dimensions[player];
  const Vector weights = (0.7 * random.normals(n).normalized() * std::sqrt(n)).array().exp();
  return rounded_shares(weights / weights.sum());
}

std::vector<Coordinate> ClassicalSpec::coordinates() const {
  std::vector<Coordinate> all;
  for (int i = 0; i < count(); ++i) {
    for (Index s = 0; s < dimensions[i]; ++s)
      all.push_back({share_column(i, s),
                     owner(i) + strategies[i][s],
                     i,
                     {0, 1},
                     "xyzuv"[i] + std::to_string(s + 1)});
  }
  return all;
}

// Time runs in proportion to the payoffs, which in a file may be of any size.
void ClassicalSpec::check_run(const RunSpec& run) const {
  if (run.moran) check_population(MoranModel(*run.moran, *tensors()));
}

Json ClassicalSpec::default_run() const {
  const double decades = std::trunc(std::log10(width()));
  return run_json(flow_rule(), three_digits(0.01 / std::pow(10.0, std::max(decades, -20.0))));
}

Task ClassicalSpec::analyse(Circumstances circumstances, Findings& findings) const {
  constexpr double share = 0.1;  // of the work, for the zero-sum equilibrium
  for (Task part = find_reference(findings); part.resume();) co_yield share* part.progress();
  co_yield share;
  const ExactGame game(*this, circumstances.parameters);
  StrategicFindings& found = *findings.strategic;
  found.exact = game.exact;
  Task part = count() == 1   ? find_rest_points(game, found)
              : count() == 2 ? enumerate_equilibria(game, found)
                             : search_equilibria(*this, game, found);
  while (part.resume()) co_yield share + (1 - share) * part.progress();
}

Json rounded_shares(const ConstView& shares) {
  Vector rounded = shares.unaryExpr(&three_decimals);
  Index largest = 0;
  rounded.maxCoeff(&largest);
  rounded[largest] = three_decimals(rounded[largest] + 1 - rounded.sum());
  return to_list(rounded);
}

std::string usual_strategy_name(Index strategy, Index count) {
  return count <= 26 ? std::string(1, static_cast<char>('A' + strategy))
                     : std::to_string(strategy + 1);
}

}  // namespace saddle
