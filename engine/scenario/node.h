#pragma once

#include <string>
#include <vector>

#include "engine/formula/formula.h"
#include "engine/json.h"
#include "engine/refusal.h"

namespace saddle {

using Words = std::vector<std::string_view>;

/// A part of a JSON value that knows where it is, so that every refusal can name the place.
class Node {
 public:
  /// The largest size of a payoff or any other number in a game.
  static constexpr double kMaxMagnitude = 1e15;

  Node(const Json& value, std::string place) : value_(&value), place_(std::move(place)) {}

  const Json& json() const { return *value_; }
  const std::string& place() const { return place_; }
  [[noreturn]] void refuse(const std::string& cause) const { throw Refusal(place_, cause); }

  /// Checks that this is an object with none but these keys.
  void expect_keys(const Words& keys) const;
  void expect_object() const;
  bool has(std::string_view key) const { return value_->contains(key); }
  /// Refuses a key that is missing.
  Node operator[](std::string_view key) const;
  /// An empty object in place of a key that is missing.
  Node object_at(std::string_view key) const;

  /// Checks that this is a list of so many `things`, and returns its length.
  Index expect_list(Index least, Index most, std::string_view things) const;
  Node at(Index index) const;

  double number() const;
  const std::string& text(std::size_t most) const;
  /// The position of this text among the words.
  int one_of(const Words& words) const;
  Formula formula() const;
  /// A number, or a formula in the parameters.
  double constant(const Parameters& parameters) const;
  Vector constants(Index count, const Parameters& parameters) const;
  Matrix constant_rows(Index rows, Index columns, const Parameters& parameters) const;

  /// Runs work on this node's formula, and puts the place on any refusal.
  auto placing(const auto& work) const {
    try {
      return work();
    } catch (const Refusal& refusal) {
      throw refusal.at(place_);
    }
  }

 private:
  std::string child_place(std::string_view key) const;

  const Json* value_;
  std::string place_;
};

/// The start of UTF-8 text, up to so many characters.
std::string_view first_characters(std::string_view text, std::size_t count);
/// Text of at most so many characters, the last an ellipsis if it was longer.
std::string shortened(std::string_view text, std::size_t most);
/// Text in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace saddle
