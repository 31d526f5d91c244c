#include "engine/scenario/quantum_edits.h"

#include <fmt/format.h>

#include "engine/math/hermitian.h"
#include "engine/math/scalar.h"
#include "engine/scenario/observable_resizing.h"
#include "engine/scenario/reshaping.h"

namespace saddle {
namespace {

const QuantumSpec& quantum_game(const Edit& edit) { return edit.before.game().as<QuantumSpec>(); }

auto& observable_in(auto& written, const GameSpec& game, int player) {
  return shares_observable(game) ? written["observable"] : written["observables"][player];
}

Json bases_of(const Json& observable) {
  return observable.value("bases", Json::array({"standard", "standard"}));
}

/// The state on the basis states that stay, mixed with a little of any new ones.
Json carried_state(const Json& written, const ConstView& state, const Origin& origin) {
  const Index n = origin.size();
  if (written.is_string() && n > 2) return written;
  const ComplexMatrix old = matrix_of(state);
  const Index kept = std::min(n, old.rows());
  const double weight = newcomers_weight(origin);
  ComplexMatrix next = ComplexMatrix::Zero(n, n);
  next.topLeftCorner(kept, kept) = old.topLeftCorner(kept, kept);
  next *= (1 - weight) / next.trace().real();
  for (Index k = kept; k < n; ++k) next(k, k) = weight / static_cast<double>(n - kept);
  const auto rounded = [](double entry) { return rounded_beside(entry, 1, 7); };
  if (n == 2) return to_list(bloch_vector(coordinates_of(next), 2).unaryExpr(rounded));
  return rounded_matrix_json(next.unaryExpr(
      [&](Complex entry) { return Complex(rounded(entry.real()), rounded(entry.imag())); }));
}

/// The observable of the player who comes from an origin. A new player is paid nothing.
Json carried_observable(Edit& edit, const Origin& origin, const Origins& origins) {
  const QuantumSpec& game = quantum_game(edit);
  if (origin.player == kNew) {
    const Index size = joint_size(sizes_of(origins));
    return qubits_in(size) > 0 ? Json("0") : rounded_matrix_json(ComplexMatrix::Zero(size, size));
  }
  if (!shares_observable(game) || origin.player == 0)
    return resized_observable(edit, written_observable(game, origin.player), origin.player,
                              origins);
  const Json first = carried_observable(edit, origins[0], origins);
  return ObservableWriter(edit, sizes_of(origins), 0).opposite(first);
}

void rearrange_quantum_game(Edit& edit, const Origins& origins, bool shared) {
  const QuantumSpec& old = quantum_game(edit);
  if (joint_size(sizes_of(origins)) > kMaxJointDimension)
    throw Refusal("",
                  fmt::format("the product of the dimensions is at most {}", kMaxJointDimension));
  Json game{{"kind", "quantum"}, {"dims", sizes_of(origins)}};
  if (shared) game["observable"] = carried_observable(edit, origins[0], origins);
  for (const Origin& origin : shared ? Origins() : origins)
    game["observables"].push_back(carried_observable(edit, origin, origins));
  for (int player = 0; player < old.count() && !shares_observable(old); ++player) {
    const bool stays =
        shared ? player == 0 : std::ranges::contains(origins, player, &Origin::player);
    if (!stays && written_observable(old, player) != "0")
      edit.remark(fmt::format("{}'s own payoff was removed.", old.players[player]));
  }
  reshape_game(edit, game, origins, carried_state);
}

}  // namespace

const Json& written_observable(const GameSpec& game, int player) {
  return observable_in(game.json, game, player);
}

Json& written_observable(Edit& edit, int player) {
  return observable_in(written_game(edit.json), edit.before.game(), player);
}

void set_observable_form(Edit& edit, int player, ObservableForm form) {
  Json& observable = written_observable(edit, player);
  observable =
      ObservableWriter(edit, quantum_game(edit).dimensions, player).written_as(form, observable);
}

void set_observable_matrix(Edit& edit, int player, const Json& matrix) {
  const QuantumSpec& game = quantum_game(edit);
  const Index rows = std::ssize(matrix["re"]);
  if (rows == joint_size(game.dimensions)) {
    written_observable(edit, player) = matrix;
    return;
  }
  const auto root = static_cast<Index>(std::lround(std::sqrt(rows)));
  const Index first = root * root == rows ? root : game.dimensions[0];
  if (!shares_observable(game) || rows % first != 0 || rows / first < 2)
    throw Refusal("", fmt::format("these dimensions need {} rows, but it has {}",
                                  joint_size(game.dimensions), rows));
  const Dimensions dimensions{first, rows / first};
  reshape_game(edit, {{"kind", "quantum"}, {"dims", dimensions}, {"observable", matrix}},
               resized_origins(game.dimensions, dimensions), carried_state);
}

const Json& classical_cells(const Json& observable) { return observable["classical"]; }

void set_classical_cell(Json& observable, Index row, Index column, const Json& cell) {
  observable["classical"][row][column] = cell;
}

std::optional<std::string> basis_name(const Json& observable, int player) {
  const Json written = bases_of(observable)[player];
  return written.is_string() ? std::optional(written.get<std::string>()) : std::nullopt;
}

void set_basis(Json& observable, int player, const std::string& name) {
  Json bases = bases_of(observable);
  bases[player] = name;
  observable["bases"] = bases;
}

void resize_quantum_game(Edit& edit, const Dimensions& dimensions, bool shared) {
  const QuantumSpec& game = quantum_game(edit);
  if (dimensions != game.dimensions || shared != shares_observable(game))
    rearrange_quantum_game(edit, resized_origins(game.dimensions, dimensions), shared);
}

void remove_quantum_player(Edit& edit, int player) {
  Origins origins = resized_origins(quantum_game(edit).dimensions, quantum_game(edit).dimensions);
  origins.erase(origins.begin() + player);
  rearrange_quantum_game(edit, origins, false);
}

Json quantum_twin(const Scenario& scenario) {
  const GameSpec& game = scenario.game();
  const Json& payoffs = game.json["payoffs"];
  const Json& table = game.can.opponents ? payoffs[0] : payoffs;
  Json twin = scenario.experiment();
  set_notes(twin, "");
  set_title(twin,
            shortened((scenario.title().empty() ? "The game" : scenario.title()) + ", quantum",
                      kMaxLabel));
  replace_game(twin, {{"kind", "quantum"},
                      {"dims", {table.size(), table[0].size()}},
                      {"observable", {{"classical", table}}}});
  for (const int player : {0, 1}) {
    const Vector shares = game.slices[game.can.opponents ? player : 0].of(scenario.start());
    set_player_start(twin, player,
                     shares.size() == 2 ? Json::array({0, 0, three_decimals(shares[0] - shares[1])})
                                        : Json{{"re", to_rows(shares.asDiagonal())}});
  }
  return twin;
}

}  // namespace saddle
