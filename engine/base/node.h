#pragma once

#include <string>
#include <vector>

#include "engine/base/json.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace saddle {

/// A part of a JSON value that knows where it is, so that every refusal can name the place.
class Node {
 public:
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

  /// Runs work, and puts this node's place on any refusal that it ends in.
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

}  // namespace saddle
