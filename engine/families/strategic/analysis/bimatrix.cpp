#include "engine/families/strategic/analysis/bimatrix.h"

#include <boost/pending/disjoint_sets.hpp>
#include <set>

#include "engine/families/strategic/analysis/polytope.h"

namespace saddle {
namespace {

/// Enough for any 8×8 game many times over, and for most of 12×12.
constexpr double kWalkBudget = 6e6;
constexpr double kPathBudget = 8e6;
constexpr std::size_t kMaxEquilibria = 10'000;

using MixedPair = std::pair<std::vector<Fraction>, std::vector<Fraction>>;

/// An extreme equilibrium is a vertex of each player's best-reply polytope, which between them
/// have every label: each strategy is unplayed, or a best reply (Avis et al. 2010).
class Enumeration {
 public:
  explicit Enumeration(const ExactGame& game)
      : game_(game), rows_(game.payoffs[0].rows), columns_(game.payoffs[0].columns) {
    for (Index label = 0; label < rows_ + columns_; ++label) all_.set(label);
  }

  Polytope polytope(int player) const {
    const auto m = static_cast<int>(rows_);
    return player == 0 ? Polytope(game_.payoffs[1].transposed(), 0, m)
                       : Polytope(game_.payoffs[0], m, 0);
  }

  void add_pure() {
    for (const Index cell : game_.pure_equilibria()) {
      std::vector<Integer> x(rows_);
      std::vector<Integer> y(columns_);
      x[cell / columns_] = y[cell % columns_] = 1;
      add(x, y);
    }
  }

  // Where neither vertex is degenerate, one has exactly the labels that the other lacks.
  Task match(const Vertices& first, const Vertices& second) {
    std::vector<const Vertices::value_type*> all;
    std::vector<const Vertices::value_type*> degenerate;
    for (const auto& vertex : second) {
      all.push_back(&vertex);
      if (static_cast<Index>(vertex.first.count()) > columns_) degenerate.push_back(&vertex);
    }
    for (const auto& [labels, x] : first) {
      const Labels missing = all_ & ~labels;
      if (const auto exact = second.find(missing); exact != second.end()) add(x, exact->second);
      for (const auto* vertex : static_cast<Index>(labels.count()) > rows_ ? all : degenerate) {
        if ((missing & ~vertex->first).none()) add(x, vertex->second);
      }
      co_yield 0;
    }
  }

  /// Lemke and Howson's paths each end at an equilibrium, however large the game.
  Task follow_paths(Budget& budget) {
    for (int dropped = 0; dropped < rows_ + columns_ && !budget.exhausted(); ++dropped) {
      std::array sides{polytope(0), polytope(1)};
      int label = dropped;
      for (int side = dropped < rows_ ? 0 : 1; !budget.exhausted(); side = 1 - side) {
        label = sides[side].release(label, budget);
        if (label == dropped) {
          add(sides[0].point(), sides[1].point());
          break;
        }
        co_yield budget.used();
      }
    }
  }

  void write(StrategicFindings& findings, bool walked) const {
    std::map<std::vector<Fraction>, std::size_t> first_with_x;
    std::map<std::vector<Fraction>, std::size_t> first_with_y;
    boost::disjoint_sets_with_storage<> sets(found_.size());
    BimatrixEquilibria& listed = findings.bimatrix.emplace();
    listed.complete = walked && !overflowed_;
    for (const auto& [x, y] : found_) {
      const std::size_t index = listed.equilibria.size();
      sets.union_set(index, first_with_x.try_emplace(x, index).first->second);
      sets.union_set(index, first_with_y.try_emplace(y, index).first->second);
      listed.equilibria.push_back({exact_shares(x), exact_shares(y)});
    }
    std::map<std::size_t, std::size_t> numbers;
    for (Index index = 0; index < std::ssize(found_); ++index) {
      const auto [entry, is_new] = numbers.try_emplace(sets.find_set(index), numbers.size());
      if (is_new) listed.components.emplace_back();
      listed.components[entry->second].push_back(index);
    }
    if (found_.empty() || !findings.equilibrium || !game_.exact) return;
    findings.equilibrium->value = to_double(value());
    listed.exact_value = fraction_text(value());
  }

 private:
  void add(const std::vector<Integer>& x, const std::vector<Integer>& y) {
    if (overflowed_) return;
    const auto entry = found_.emplace(normalised(x), normalised(y)).first;
    overflowed_ = found_.size() > kMaxEquilibria;
    if (overflowed_) found_.erase(entry);
  }

  /// The row player's payoff: what any strategy that it plays earns.
  Fraction value() const {
    const auto& [x, y] = *found_.begin();
    const Index row = std::ranges::max_element(x) - x.begin();
    Fraction sum;
    for (Index j = 0; j < columns_; ++j) sum += game_.payoffs[0](row, j) * y[j];
    return sum * game_.scales[0].unit + game_.scales[0].offset;
  }

  const ExactGame& game_;
  Index rows_;
  Index columns_;
  Labels all_;
  std::set<MixedPair, std::greater<>> found_;
  bool overflowed_ = false;
};

}  // namespace

Task enumerate_equilibria(const ExactGame& game, StrategicFindings& findings) {
  Enumeration enumeration(game);
  enumeration.add_pure();
  enumeration.write(findings, false);

  std::array<Vertices, 2> vertices;
  bool walked = true;
  for (int player = 0; player < 2 && walked; ++player) {
    Budget budget(kWalkBudget);
    Polytope polytope = enumeration.polytope(player);
    for (Task walk = polytope.enumerate(vertices[player], budget); walk.resume();)
      co_yield (player + walk.progress()) / 3;
    walked = !budget.exhausted();
  }
  for (Task matching = enumeration.match(vertices[0], vertices[1]); matching.resume();)
    co_yield 2.0 / 3;
  Budget budget(walked ? -1 : kPathBudget);
  for (Task paths = enumeration.follow_paths(budget); paths.resume();)
    co_yield (2 + paths.progress()) / 3;
  enumeration.write(findings, walked);
}

}  // namespace saddle
