#include "engine/families/smooth/smooth_game.h"

#include <algorithm>
#include <ranges>

#include "engine/math/linear_solver.h"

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

SmoothGame::SmoothGame(const SmoothLosses& spec, bool soft)
    : Game(spec.slices(), spec.bounds),
      w_(tape_.inputs(size())),
      v_(tape_.inputs(size())),
      softness_(tape_.inputs(1)),
      own_fields_(spec.players.size()),
      gradients_(spec.players.size()),
      hessians_(spec.players.size()) {
  if (soft) tape_.soften(softness_[0]);
  std::map<std::string, Tape::Id> variables;
  for (const std::string& name : spec.variables()) variables.emplace(name, w_[variables.size()]);
  for (const auto& [name, formula] : spec.used_definitions())
    variables[name] = tape_.add(formula, variables, spec.parameters);
  Tape::Ids losses;
  for (const auto& player : spec.players)
    losses.push_back(tape_.add(player.loss, variables, spec.parameters));
  losses_ = tape_.compile(losses);

  Tape::Ids xi;
  for (int i = 0; i < std::ssize(players()); ++i) {
    xi.append_range(
        gradient(i, {w_.begin() + players()[i].begin, w_.begin() + players()[i].end()}));
  }
  for (const Slice own : players()) xi[own.begin] = tape_.within_domain(xi[own.begin]);
  field_ = tape_.compile(xi);
}

Tape::Ids SmoothGame::gradient(int player, const Tape::Ids& variables) {
  return tape_.pull_back({losses_.outputs[player]}, {tape_.constant(1)}, variables);
}

// Jᵀu is linear in u, and pulling v back through that map gives Jv.
Tape::Ids SmoothGame::forward_product() {
  const Tape::Ids u = tape_.inputs(size());
  return tape_.pull_back(tape_.pull_back(field_.outputs, u, w_), v_, u);
}

Tape::Ids SmoothGame::antisymmetric_product() {
  const auto half_difference = [&](Tape::Id a, Tape::Id b) {
    return tape_.apply(Op::divide, tape_.apply(Op::subtract, a, b), tape_.constant(2));
  };
  Tape::Ids product(size(), tape_.constant(0));
  if (size() > 6) {
    const Tape::Ids transposed = transposed_product();
    std::ranges::transform(transposed, forward_product(), product.begin(), half_difference);
    return product;
  }
  // With so few variables the entries of A take less code: its diagonal is gone, and constants
  // fold.
  std::vector<Tape::Ids> jacobian;
  for (const Tape::Id xi : field_.outputs)
    jacobian.push_back(tape_.pull_back({xi}, {tape_.constant(1)}, w_));
  for (Index i = 0; i < size(); ++i) {
    for (Index j = 0; j < size(); ++j) {
      const Tape::Id entry = half_difference(jacobian[j][i], jacobian[i][j]);
      product[i] = tape_.apply(Op::add, product[i], tape_.apply(Op::multiply, entry, v_[j]));
    }
  }
  return product;
}

void SmoothGame::run(Lazy& program, const auto& derive, Out out) {
  if (!program) program = tape_.compile(derive(), field_);
  tape_.run(*program, out.data());
}

void SmoothGame::field(In w, Out xi) {
  tape_.set(w_, w);
  tape_.run(field_, xi.data());
}

void SmoothGame::player_field(int player, In w, Out xi) {
  const Slice own = players()[player];
  Lazy& program = own_fields_[player];
  const auto outputs = field_.outputs.begin();
  if (!program) program = tape_.compile({outputs + own.begin, outputs + own.end()});
  tape_.set(w_, w);
  tape_.run(*program, xi.data() + own.begin);
}

void SmoothGame::losses(In w, Out out) {
  tape_.set(w_, w);
  tape_.run(losses_, out.data());
}

void SmoothGame::jacobian_times(In v, Out out) {
  tape_.set(v_, v);
  run(forward_, [&] { return forward_product(); }, out);
}

void SmoothGame::jacobian_transpose_times(In v, Out out) {
  tape_.set(v_, v);
  run(transposed_, [&] { return transposed_product(); }, out);
}

void SmoothGame::antisymmetric_transpose_times(In v, Out out) {
  tape_.set(v_, v);
  run(antisymmetric_, [&] { return antisymmetric_product(); }, out);
}

void SmoothGame::loss_gradient(int player, Out out) {
  run(gradients_[player], [&] { return gradient(player, w_); }, out);
}

Matrix SmoothGame::loss_hessian(int player) {
  return matrix_of_map(size(), [&](const Vector& v, Vector& out) {
    tape_.set(v_, v);
    run(hessians_[player], [&] { return tape_.pull_back(gradient(player, w_), v_, w_); }, out);
  });
}

}  // namespace saddle
