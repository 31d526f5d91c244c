#pragma once

#include "engine/model/strategic_game.h"
#include "engine/rules/protocols.h"
#include "engine/rules/rule.h"

namespace saddle {

/// A rule for matrix games that keeps a running total for each strategy, and plays in proportion
/// to the totals' positive parts. While none is positive, it plays as before.
class RoundsRule : public Rule<double> {
 public:
  /// No total falls below the `floor`.
  explicit RoundsRule(Index size, double floor = -kInfinity) : Rule(size), floor_(floor) {}

  Index memories() const override { return 1; }

  void step(const Turn<double>& turn, const Vector& w, Vector& next) override;

 protected:
  virtual void increment(In x, In u, Step round, double width, Out out) const = 0;

 private:
  static constexpr double kRounding = 1e-12;

  double floor_;
};

/// Brown (1951): each player best-replies to the others' past play. The state is that past play,
/// in which the start counts as one round.
class FictitiousPlay final : public RoundsRule {
 public:
  using RoundsRule::RoundsRule;

 private:
  void increment(In x, In u, Step round, double width, Out out) const override {
    best_reply(u, width, out);
    if (round == 1) out += x;
  }
};

struct RegretOptions {
  bool plus;
};
BOOST_DESCRIBE_STRUCT(RegretOptions, (), (plus))

/// Hart and Mas-Colell (2000), on expected payoffs: the totals are regrets. RM+ (Tammelin 2014)
/// keeps them at or above 0.
class RegretMatching final : public RoundsRule {
 public:
  using Options = RegretOptions;

  RegretMatching(Options options, Index size) : RoundsRule(size, options.plus ? 0 : -kInfinity) {}

 private:
  void increment(In x, In u, Step /*round*/, double width, Out out) const override {
    out = (u.array() - x.dot(u)) / width;
  }
};

}  // namespace saddle
