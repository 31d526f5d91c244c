#include "engine/families/strategic/strategic_spec.h"

#include <fmt/format.h>

#include "engine/families/findings.h"
#include "engine/families/strategic/analysis/zero_sum.h"
#include "engine/families/strategic/strategic_dynamics.h"

namespace saddle {
namespace {

/// Entries as small as rounding errors become 0, or they would be shown as part of the answer.
double without_dust(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

}  // namespace

const std::shared_ptr<const PayoffTensors>& StrategicSpec::tensors() const {
  if (!tensors_) tensors_ = std::make_shared<const PayoffTensors>(build_());
  return tensors_;
}

Vector StrategicSpec::centre() const {
  Vector x = Vector::Zero(size());
  for (int i = 0; i < count(); ++i)
    slices[i].of(x).head(dimensions[i]).setConstant(1 / static_cast<double>(dimensions[i]));
  return x;
}

std::unique_ptr<Dynamics> StrategicSpec::dynamics(const RunSpec& run,
                                                  const Conditions& conditions) const {
  return std::make_unique<StrategicDynamics>(*this, run, conditions);
}

Task StrategicSpec::find_reference(Findings& findings) const {
  StrategicGame game(tensors(), can.basis_free);
  StrategicFindings& found = findings.strategic.emplace(tensors()->zero_sum);
  if (!is_pairwise_zero_sum(game)) co_return;
  ZeroSumSolution solution;
  for (Task solver = solve_zero_sum(game, solution); solver.resume();) co_yield solver.progress();

  const Vector x = solution.x.unaryExpr(&without_dust);
  Vector gains(x.size());
  game.payoffs().gains(x, gains);
  found.equilibrium = {.x = x, .gap = game.gap(x), .fully_mixed = solution.fully_mixed};
  if (count() <= 2)
    found.equilibrium->value = without_dust(game.payoff(0, x, gains) / width()) * width();
}

Task StrategicSpec::analyse(Circumstances /*circumstances*/, Findings& findings) const {
  return find_reference(findings);
}

std::string StrategicSpec::share_column(int player, Index strategy) {
  return numbered(numbered("share", player), strategy);
}

void StrategicSpec::read_names(const Node& game) {
  players = read_labels(game.has("players") ? std::optional(game["players"]) : std::nullopt,
                        count(), [&](Index i) { return usual_player_name(i, count()); });
}

std::string usual_player_name(Index player, Index count) {
  static constexpr std::array names{"Alice", "Bob", "Carol", "Dave", "Erin"};
  return count == 1 ? "Population" : names[player];
}

std::vector<std::string> read_labels(const std::optional<Node>& list, Index count,
                                     const std::function<std::string(Index)>& fallback) {
  if (list) list->expect_list(count, count, "labels");
  std::vector<std::string> labels;
  for (Index i = 0; i < count; ++i) {
    const std::string label = list ? list->at(i).text(kMaxLabel) : "";
    labels.push_back(label.empty() ? fallback(i) : label);
  }
  return labels;
}

Vector scaled_to_one(const Node& node, const Vector& x, double total, std::string_view what) {
  if (std::abs(total - 1) > 0.02 + 1e-12) node.refuse(fmt::format("{} {:.4g}, not 1", what, total));
  return x / total;
}

}  // namespace saddle
