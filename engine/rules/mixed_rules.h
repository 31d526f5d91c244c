#pragma once

#include <algorithm>

#include "engine/rules/rule.h"

namespace saddle {

/// Each player follows a rule of its own: it takes its slice of the step that this rule would make
/// from the common w.
template <class S>
class MixedRules final : public Rule<S> {
 public:
  using Rules = std::vector<std::unique_ptr<Rule<S>>>;

  MixedRules(Rules rules, Index size)
      : Rule<S>(size), rules_(std::move(rules)), memories_(rules_.size()) {}

  Index memories() const override {
    Index sum = 0;
    for (const auto& rule : rules_) sum += rule->memories();
    return sum;
  }

  void hold(const Turn<S>& turn, Rule<S>::In w) override {
    for (const auto& rule : rules_) rule->hold(turn, w);
  }

  void direction(const Turn<S>& turn, Rule<S>::In w, Rule<S>::Out g) override {
    for (std::size_t i = 0; const Slice own : turn.game.players()) {
      rules_[i++]->direction(turn, w, this->g());
      copy(own, this->g().data(), g.data());
    }
  }

  // Each rule gets a memory of its own: the optimiser's columns, and then the rule's.
  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) override {
    const Index shared = turn.optimizer.slots() * w.size();
    const S* from = turn.memory.data() + shared;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      MatrixOf<S>& memory = memories_[i];
      memory.resize(w.size(), turn.optimizer.slots() + rules_[i]->memories());
      std::copy_n(from, memory.size() - shared,
                  std::copy_n(turn.memory.data(), shared, memory.data()));
      from += memory.size() - shared;
    }
    S* to = turn.memory.data() + shared;
    for (std::size_t i = 0; const Slice own : turn.game.players()) {
      MatrixOf<S>& memory = memories_[i];
      rules_[i++]->step({turn.game, turn.optimizer, memory, turn.number, turn.eta, turn.clock,
                         turn.start, turn.first},
                        w, this->g());
      copy(own, this->g().data(), next.data());
      for (Index first = 0; first < shared; first += w.size())
        copy(own, memory.data() + first, turn.memory.data() + first);
      to = std::copy_n(memory.data() + shared, memory.size() - shared, to);
    }
  }

 private:
  static void copy(Slice own, const S* from, S* to) {
    std::copy_n(from + own.begin, own.size, to + own.begin);
  }

  Rules rules_;
  std::vector<MatrixOf<S>> memories_;
};

/// What a run's players follow, from a function that makes one rule.
template <class S>
std::unique_ptr<Rule<S>> rule_of_players(const RunSpec& run, Index size, const auto& make) {
  if (run.own_rules.empty()) return make(run);
  typename MixedRules<S>::Rules rules;
  for (const RunSpec& own : run.own_rules) rules.push_back(make(own));
  return std::make_unique<MixedRules<S>>(std::move(rules), size);
}

}  // namespace saddle
