#include "engine/formula/names.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace saddle {
namespace {

struct NamedFunction {
  std::string_view name;
  Op op;
  bool reserved = false;  ///< The others give way to a scenario's own names.
};

constexpr auto kFunctions = std::to_array<NamedFunction>({{"sin", Op::sin, true},
                                                          {"cos", Op::cos, true},
                                                          {"exp", Op::exp, true},
                                                          {"log", Op::log, true},
                                                          {"sqrt", Op::sqrt, true},
                                                          {"tanh", Op::tanh, true},
                                                          {"sigmoid", Op::sigmoid, true},
                                                          {"softplus", Op::softplus, true},
                                                          {"abs", Op::abs, true},
                                                          {"ln", Op::log},
                                                          {"tan", Op::tan},
                                                          {"atan", Op::atan},
                                                          {"arctan", Op::atan},
                                                          {"sinh", Op::sinh},
                                                          {"cosh", Op::cosh},
                                                          {"min", Op::min},
                                                          {"max", Op::max},
                                                          {"relu", Op::relu},
                                                          {"sign", Op::sign},
                                                          {"sgn", Op::sign}});

/// Each name is followed by its letter.
constexpr auto kGreek = std::to_array<std::string_view>(
    {"alpha", "α", "beta",   "β", "gamma", "γ", "delta", "δ", "epsilon", "ε", "zeta",  "ζ",
     "eta",   "η", "theta",  "θ", "iota",  "ι", "kappa", "κ", "lambda",  "λ", "mu",    "μ",
     "nu",    "ν", "xi",     "ξ", "pi",    "π", "rho",   "ρ", "sigma",   "σ", "tau",   "τ",
     "phi",   "φ", "chi",    "χ", "psi",   "ψ", "omega", "ω", "Gamma",   "Γ", "Delta", "Δ",
     "Theta", "Θ", "Lambda", "Λ", "Sigma", "Σ", "Phi",   "Φ", "Psi",     "Ψ", "Omega", "Ω"});

}  // namespace

Vocabulary Vocabulary::open() {
  return {[](std::string_view name) { return !function_called(name) && name != "π"; }};
}

Vocabulary Vocabulary::strict() { return {.defines = open().defines, .products = false}; }

Vocabulary Vocabulary::of(const Parameters& defined) {
  return {[&defined](std::string_view name) { return defined.contains(name); }};
}

const Vocabulary::Call* Vocabulary::call(std::string_view name) const {
  const auto found = std::ranges::find(calls, name, &Call::name);
  return found == calls.end() ? nullptr : &*found;
}

std::optional<Op> function_called(std::string_view name) {
  const auto found = std::ranges::find(kFunctions, name, &NamedFunction::name);
  return found == kFunctions.end() ? std::nullopt : std::optional(found->op);
}

std::string_view other_spelling(std::string_view greek) {
  const auto place = std::ranges::find(kGreek, greek) - kGreek.begin();
  return place == std::ssize(kGreek) ? "" : kGreek[place ^ 1];
}

bool is_pauli_word(std::string_view name) {
  return name.find_first_not_of("IXYZ") == std::string_view::npos;
}

std::string_view leading_name(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if ((byte == 0xCE || byte == 0xCF) && length + 1 < text.size()) length += 2;
    else if (std::isalpha(byte) != 0 || byte == '_' || (length > 0 && std::isdigit(byte) != 0))
      ++length;
    else break;
  }
  return text.substr(0, length);
}

bool is_free_name(std::string_view name) {
  const auto reserves = [&](const NamedFunction& one) { return one.reserved && one.name == name; };
  return !name.empty() && name.size() <= 32 && leading_name(name) == name && name != "pi" &&
         std::ranges::none_of(kFunctions, reserves);
}

}  // namespace saddle
