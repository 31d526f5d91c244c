#include "engine/families/smooth/loss_tape.h"

#include <algorithm>
#include <ranges>

#include "engine/model/game.h"

namespace saddle {

std::vector<Slice> SmoothLosses::slices() const {
  std::vector<Index> sizes;
  for (const Player& player : players) sizes.push_back(std::ssize(player.variables));
  return slices_of(sizes);
}

std::vector<std::string> SmoothLosses::variables() const {
  std::vector<std::string> names;
  for (const Player& player : players) names.append_range(player.variables);
  return names;
}

// One that is not used must not narrow the domain, or count as a kink.
std::vector<SmoothLosses::Definition> SmoothLosses::used_definitions() const {
  std::vector<Definition> used;
  for (const Definition& definition : definitions | std::views::reverse) {
    const auto needs = [&](const Formula& formula) { return formula.uses(definition.name); };
    if (std::ranges::any_of(players, needs, &Player::loss) ||
        std::ranges::any_of(used, needs, &Definition::formula))
      used.insert(used.begin(), definition);
  }
  return used;
}

LossTape::LossTape(const SmoothLosses& spec, bool soft)
    : w(tape.inputs(spec.slices().back().end())),
      v(tape.inputs(std::ssize(w))),
      softness(tape.inputs(1)),
      players_(spec.slices()),
      own_fields_(spec.players.size()),
      gradients_(spec.players.size()),
      hessians_(spec.players.size()) {
  if (soft) tape.soften(softness[0]);
  std::map<std::string, Tape::Id> variables;
  for (const std::string& name : spec.variables()) variables.emplace(name, w[variables.size()]);
  for (const auto& [name, formula] : spec.used_definitions())
    variables[name] = tape.add(formula, variables, spec.parameters);
  Tape::Ids ends;
  for (const auto& player : spec.players)
    ends.push_back(tape.add(player.loss, variables, spec.parameters));
  losses = tape.compile(ends);

  Tape::Ids xi;
  for (int i = 0; i < std::ssize(players_); ++i) {
    xi.append_range(gradient_in(i, {w.begin() + players_[i].begin, w.begin() + players_[i].end()}));
  }
  for (const Slice own : players_) xi[own.begin] = tape.within_domain(xi[own.begin]);
  field = tape.compile(xi);
}

Tape::Ids LossTape::gradient_in(int player, const Tape::Ids& variables) {
  return tape.pull_back({losses.outputs[player]}, {tape.constant(1)}, variables);
}

// Jᵀu is linear in u, and pulling v back through that map gives Jv.
Tape::Ids LossTape::forward_product() {
  const Tape::Ids u = tape.inputs(std::ssize(w));
  return tape.pull_back(tape.pull_back(field.outputs, u, w), v, u);
}

Tape::Ids LossTape::antisymmetric_product() {
  const auto half_difference = [&](Tape::Id a, Tape::Id b) {
    return tape.apply(Op::divide, tape.apply(Op::subtract, a, b), tape.constant(2));
  };
  Tape::Ids product(std::ssize(w), tape.constant(0));
  if (std::ssize(w) > 6) {
    const Tape::Ids transposed = transposed_product();
    std::ranges::transform(transposed, forward_product(), product.begin(), half_difference);
    return product;
  }
  // With so few variables the entries of A take less code: its diagonal is gone, and constants
  // fold.
  std::vector<Tape::Ids> jacobian;
  for (const Tape::Id xi : field.outputs)
    jacobian.push_back(tape.pull_back({xi}, {tape.constant(1)}, w));
  for (Index i = 0; i < std::ssize(w); ++i) {
    for (Index j = 0; j < std::ssize(w); ++j) {
      const Tape::Id entry = half_difference(jacobian[j][i], jacobian[i][j]);
      product[i] = tape.apply(Op::add, product[i], tape.apply(Op::multiply, entry, v[j]));
    }
  }
  return product;
}

const Tape::Program& LossTape::after_field(Lazy& program, const auto& derive) {
  if (!program) program = tape.compile(derive(), field);
  return *program;
}

const Tape::Program& LossTape::own_field(int player) {
  const auto first = field.outputs.begin() + players_[player].begin;
  Lazy& program = own_fields_[player];
  if (!program) program = tape.compile({first, first + players_[player].size});
  return *program;
}

const Tape::Program& LossTape::forward() {
  return after_field(forward_, [&] { return forward_product(); });
}

const Tape::Program& LossTape::transposed() {
  return after_field(transposed_, [&] { return transposed_product(); });
}

const Tape::Program& LossTape::antisymmetric() {
  return after_field(antisymmetric_, [&] { return antisymmetric_product(); });
}

const Tape::Program& LossTape::gradient(int player) {
  return after_field(gradients_[player], [&] { return gradient_in(player, w); });
}

const Tape::Program& LossTape::hessian(int player) {
  return after_field(hessians_[player],
                     [&] { return tape.pull_back(gradient_in(player, w), v, w); });
}

}  // namespace saddle
