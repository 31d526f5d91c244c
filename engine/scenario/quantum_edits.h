#pragma once

#include "engine/families/strategic/quantum_spec.h"
#include "engine/scenario/scenario.h"

namespace saddle {

using Dimensions = std::vector<Index>;

/// Above this many rows a matrix is not shown as text, though one may still be pasted.
inline constexpr Index kLargestShownMatrix = 64;

/// How an observable is written. Each but the first is named by the key that marks it.
enum class ObservableForm : std::uint8_t { pauli, re, measurement, random, classical };
BOOST_DESCRIBE_ENUM(ObservableForm, pauli, re, measurement, random, classical)

Index joint_size(const Dimensions& dimensions);

/// One player's observable as it is written. Two players who share one both have it as player 0's.
class WrittenObservable {
 public:
  WrittenObservable(const QuantumSpec& game, int player) : game_(game), player_(player) {}

  const QuantumSpec& game() const { return game_; }
  const Json& json() const;
  Json& in(Json& scenario) const;

  ObservableForm form() const;
  /// Replaces it by an example of another form, to start editing from.
  void set_form(Json& scenario, ObservableForm form) const;

  // Of the classical form.
  const Json& cell(Index row, Index column) const;
  void set_cell(Json& scenario, Index row, Index column, const Json& cell) const;
  /// The name of a player's basis. None if it is given as a matrix.
  std::optional<std::string> basis(int player) const;
  void set_basis(Json& scenario, int player, const std::string& name) const;

  // Of the random form.
  bool is_planted() const;
  void set_planted(Json& scenario, bool planted) const;

 private:
  Json bases() const;

  const QuantumSpec& game_;
  int player_;
};

/// Gives the game other dimensions. Its observables become examples of the forms that they have.
void resize_quantum_game(Json& scenario, const QuantumSpec& game, const Dimensions& dimensions);
/// The same for other players, who either share one observable or have one each.
void set_quantum_players(Json& scenario, const Dimensions& dimensions, bool shared);
/// Gives the game other dimensions, and keeps its observables as they are written.
void set_dimensions(Json& scenario, const Dimensions& dimensions);
/// The same zero-sum game, between quantum players who start in the same mixtures.
Json quantum_twin(const Scenario& scenario);

}  // namespace saddle
