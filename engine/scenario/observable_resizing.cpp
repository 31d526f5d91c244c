#include "engine/scenario/observable_resizing.h"

#include <ranges>

#include "engine/families/strategic/observables.h"
#include "engine/families/strategic/quantum_spec.h"
#include "engine/formula/pauli.h"
#include "engine/math/hermitian.h"

namespace saddle {
namespace {

class ObservableResizer {
 public:
  ObservableResizer(Edit& edit, int player, const Origins& origins)
      : edit_(edit),
        origins_(origins),
        had_(edit.before.game().as<QuantumSpec>().dimensions),
        dimensions_(sizes_of(origins)),
        old_writer_(edit, had_, player) {}

  Json resized(const Json& observable) {
    const bool same_pair = origins_.size() == 2 && had_.size() == 2;
    switch (form_of(observable)) {
      case ObservableForm::random: return same_pair ? observable : random_observable(false);
      case ObservableForm::measurement: return resized_measurement(observable);
      case ObservableForm::classical:
        if (same_pair) return resized_table(observable);
        [[fallthrough]];
      case ObservableForm::pauli:
      case ObservableForm::re: return resized_operator(old_writer_.as_operator(observable));
    }
    std::unreachable();
  }

 private:
  void remark_on_cut() {
    const auto kept = [&](int player) {
      const auto origin = std::ranges::find(origins_, player, &Origin::player);
      return origin != origins_.end() && origin->size() >= had_[player];
    };
    if (!std::ranges::all_of(std::views::iota(0, static_cast<int>(had_.size())), kept))
      edit_.remark("The payoff has lost its part on the states that were removed.");
  }

  Json resized_measurement(Json observable) {
    for (Json& outcome : observable["measurement"])
      outcome["operator"] = resized_operator(outcome["operator"]);
    return observable;
  }

  Json resized_table(Json observable) {
    remark_on_cut();
    auto& rows = observable["classical"].get_ref<Json::array_t&>();
    rows.resize(dimensions_[0], Json::array());
    for (Json& row : rows) row.get_ref<Json::array_t&>().resize(dimensions_[1], 0);
    for (std::size_t i = 0; i < 2 && observable.contains("bases"); ++i) {
      Json& basis = observable["bases"][i];
      if (dimensions_[i] == had_[i] || basis == "random" ||
          (basis.is_string() && named_basis(basis.get<std::string>(), dimensions_[i])))
        continue;
      basis = "standard";
      edit_.remark("A basis did not fit the new dimension, and is now the standard one.");
    }
    return observable;
  }

  Json resized_operator(const Json& written) {
    if (written.is_object()) return resized_matrix(written);
    const int qubits = qubits_in(joint_size(dimensions_));
    if (const auto text = qubits > 0 ? with_words_resized(cell_text(written)) : std::nullopt)
      return *text;
    const Json matrix = resized_matrix(old_writer_.written_as(ObservableForm::re, written));
    return qubits == 0
               ? matrix
               : ObservableWriter(edit_, dimensions_, 0).written_as(ObservableForm::pauli, matrix);
  }

  /// The sum as it was typed, with an I for each new qubit. None if it acts on a qubit that goes.
  std::optional<std::string> with_words_resized(const std::string& sum) const {
    bool whole = true;
    const std::string text =
        renamed(sum, pauli_vocabulary(edit_.before.parameters()), [&](const std::string& name) {
          if (!is_pauli_word(name)) return name;
          std::vector<std::string> letters;
          for (std::size_t at = 0; const Index n : had_)
            at += letters.emplace_back(name.substr(at, qubits_in(n))).size();
          std::string word;
          for (const Origin& origin : origins_) {
            const std::size_t qubits = qubits_in(origin.size());
            const std::string padded =
                std::string(qubits, 'I') + (origin.player == kNew ? "" : letters[origin.player]);
            word += padded.substr(padded.size() - qubits);
          }
          const auto acting = [](const std::string& of) {
            return std::ssize(of) - std::ranges::count(of, 'I');
          };
          whole = whole && acting(word) == acting(name);
          return word;
        });
    return whole ? std::optional(text) : std::nullopt;
  }

  /// A joint basis state as a state of I⊗R: which copy of the old space it lies in, and its index
  /// there. A player who goes is left in its first state.
  std::pair<Index, Index> place_of(Index state) const {
    Index copy = 0;
    std::vector<Index> old(had_.size());
    for (const Origin& origin : origins_ | std::views::reverse) {
      const Index own = state % origin.size();
      const Index had = origin.player == kNew ? 1 : had_[origin.player];
      state /= origin.size();
      copy = copy * origin.size() + own / had;
      if (origin.player != kNew) old[origin.player] = own % had;
    }
    Index index = 0;
    for (std::size_t i = 0; i < had_.size(); ++i) index = index * had_[i] + old[i];
    return {copy, index};
  }

  Json resized_matrix(Json matrix) {
    remark_on_cut();
    std::vector<std::pair<Index, Index>> places;
    for (Index state = 0; state < joint_size(dimensions_); ++state)
      places.push_back(place_of(state));
    for (Json& part : matrix) {
      Json rows = Json::array();
      for (const auto& [copy, row] : places) {
        Json& cells = rows.emplace_back(Json::array());
        for (const auto& [other, column] : places)
          cells.push_back(copy == other ? part[row][column] : Json(0));
      }
      part = std::move(rows);
    }
    return matrix;
  }

  Edit& edit_;
  const Origins& origins_;
  const Dimensions& had_;
  Dimensions dimensions_;
  ObservableWriter old_writer_;
};

}  // namespace

Json resized_observable(Edit& edit, const Json& observable, int player, const Origins& origins) {
  return ObservableResizer(edit, player, origins).resized(observable);
}

}  // namespace saddle
