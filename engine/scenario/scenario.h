#pragma once

#include <optional>

#include "engine/scenario/state.h"

namespace saddle {

/// A moment in a run: so many steps, or so much time.
struct Moment {
  bool in_steps;
  double amount;
};

/// The whole experiment, checked. A link, a file, a gallery entry and an undo step each hold one.
class Scenario {
 public:
  static constexpr int kVersion = 1;
  static constexpr Index kMaxParameters = 32;

  /// Throws a Refusal that names the place and the cause. An `earlier` scenario lends its game, if
  /// that is the same, to save building it again.
  explicit Scenario(const Json& json, const Scenario* earlier = nullptr);

  /// The JSON without the view and the lesson, which affect no number.
  Json experiment() const;
  /// That experiment with some keys replaced.
  Scenario with(const Json& changes) const;

  /// With every default that affects a number filled in.
  const Json& json() const { return json_; }
  const GameSpec& game() const { return *game_; }
  Kind kind() const { return game_->kind; }
  const Parameters& parameters() const { return parameters_; }
  const Start& start() const { return start_; }
  const Json& runs() const { return json_["runs"]; }
  std::uint64_t seed() const { return seed_; }
  const std::optional<Moment>& stop() const { return stop_; }

  const Json& view() const;
  /// A setting of the view, or its default.
  const Json& view(std::string_view id) const;
  /// Whether the view lists a part of the page as `hidden` or `locked`.
  bool lists(std::string_view list, std::string_view part) const;
  /// Whether a part of the page is neither.
  bool can_edit(std::string_view part) const {
    return !lists("locked", part) && !lists("hidden", part);
  }
  /// The run whose field and analysis are drawn.
  Index focus() const { return std::min(view("focus").get<Index>(), std::ssize(runs()) - 1); }

  /// Whether runs are compared step for step rather than at equal times.
  bool counts_steps() const;
  bool same_game(const Scenario& other) const { return game_ == other.game_; }
  bool same_numbers(const Scenario& other) const;

 private:
  void read_parts(const Node& root, const Scenario* earlier);
  /// Checks each step's scene, unless it is the same in a lesson already known to be `sound`.
  void check_lesson(const Json& sound) const;

  Json json_;
  std::shared_ptr<const GameSpec> game_;
  Parameters parameters_;
  Start start_;
  std::uint64_t seed_ = 1;
  std::optional<Moment> stop_;
};

const Setting& seed_setting();
const Setting& stop_setting(bool in_steps);

/// Parses JSON text, within limits on its size and nesting.
Json parse_json(std::string_view text);

}  // namespace saddle
