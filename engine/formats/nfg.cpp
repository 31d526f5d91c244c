#include "engine/formats/nfg.h"

#include <fmt/format.h>

#include "engine/families/strategic/payoff_table.h"
#include "engine/formats/exact_cells.h"
#include "engine/formats/gambit_labels.h"
#include "engine/formula/exact.h"
#include "engine/scenario/classical_edits.h"
#include "engine/scenario/lesson.h"

namespace saddle {
namespace {

/// Splits an .nfg file into braces, quoted text and bare words. Commas count as spaces.
class NfgTokens {
 public:
  explicit NfgTokens(std::string_view text) : text_(text) {}

  /// The first letter of the next token, or 0 at the end.
  char peek() {
    while (at_ < text_.size() && kBlank.contains(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool take(char sign) {
    const bool found = peek() == sign;
    at_ += found ? 1 : 0;
    return found;
  }
  void expect(char sign, std::string_view purpose) {
    if (!take(sign)) refuse(fmt::format("{} is expected here, {}", sign, purpose));
  }

  std::string quoted(std::string_view what) {
    if (!take('"')) refuse(fmt::format("{} in quotes is expected here", what));
    std::string text;
    for (std::size_t i = at_; i < text_.size(); ++i) {
      if (text_[i] == '"') {
        at_ = i + 1;
        return text;
      }
      if (text_[i] == '\\' && i + 1 < text_.size() && (text_[i + 1] == '"' || text_[i + 1] == '\\'))
        ++i;
      if (text_[i] != '\r') text += text_[i];
    }
    refuse("this quote is never closed");
  }

  std::string word() {
    peek();
    const std::size_t end = std::min(text_.find_first_of(" \t\r\n,{}\"", at_), text_.size());
    const std::size_t begin = std::exchange(at_, end);
    return std::string(text_.substr(begin, end - begin));
  }

  Json payoff() {
    const std::string text = word();
    const auto slash = std::min(text.find('/'), text.size());
    if (!is_decimal(text.substr(0, slash)) ||
        (slash < text.size() && !is_decimal(text.substr(slash + 1)))) {
      refuse(text.empty() ? "a payoff is expected here" : in_quotes(text) + " is not a number");
    }
    return cell_value(text);
  }

  Index whole(std::string_view what, Index most) {
    const Json value = cell_value(word());
    if (!value.is_number_integer() || value < 0 || value > most)
      refuse(fmt::format("{}, up to {}, is expected here", what, most));
    return value;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Refusal(fmt::format("line {}", 1 + std::ranges::count(text_.substr(0, at_), '\n')),
                  cause);
  }

 private:
  static constexpr std::string_view kBlank = " \t\r\n,";

  std::string_view text_;
  std::size_t at_ = 0;
};

std::vector<std::string> read_names(NfgTokens& tokens, std::string_view what, std::size_t most) {
  tokens.expect('{', fmt::format("to open the list of each {}", what));
  std::vector<std::string> names;
  while (!tokens.take('}')) {
    if (names.size() == most)
      tokens.refuse(fmt::format("at most {} are allowed in this list, of each {}", most, what));
    names.push_back(shortened(tokens.quoted(what), kMaxLabel));
  }
  return names;
}

PayoffTable read_shape(NfgTokens& tokens) {
  const std::vector<std::string> players = read_names(tokens, "player's name", kMaxPlayers);
  if (players.size() < 2) tokens.refuse("a game needs at least two players");
  std::vector<Index> counts;
  std::vector<std::vector<std::string>> strategies;
  tokens.expect('{', "to open the strategies");
  const bool labelled = tokens.peek() == '{';
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (labelled) strategies.push_back(read_names(tokens, "strategy's name", kMaxStrategies));
    counts.push_back(labelled ? std::ssize(strategies.back())
                              : tokens.whole("a number of strategies", kMaxStrategies));
  }
  tokens.expect('}', fmt::format("after the strategies of {} players", players.size()));
  PayoffTable table = PayoffTable::zeros(counts, std::ssize(players));
  table.players = players;
  table.strategies = strategies;
  return table;
}

/// In a file the first player's strategy changes fastest.
Index cell_at(const PayoffTable& table, Index position) {
  PayoffTable::Profile profile;
  for (const Index count : table.counts)
    profile.push_back(std::exchange(position, position / count) % count);
  return table.index(profile);
}

/// Outcome 0, which a file does not list, pays nothing.
std::vector<std::vector<Json>> read_outcomes(NfgTokens& tokens, std::size_t players) {
  std::vector outcomes(1, std::vector<Json>(players, 0));
  while (!tokens.take('}')) {
    if (std::ssize(outcomes) > kMaxCells)
      tokens.refuse(fmt::format("a game has at most {} outcomes", kMaxCells));
    tokens.expect('{', "to open an outcome");
    tokens.quoted("the outcome's name");
    for (Json& payoff : outcomes.emplace_back(players)) payoff = tokens.payoff();
    tokens.expect('}', fmt::format("after an outcome's {} payoffs", players));
  }
  return outcomes;
}

void read_payoffs(NfgTokens& tokens, PayoffTable& table) {
  const Index players = std::ssize(table.cells);
  const auto outcomes =
      tokens.take('{') ? read_outcomes(tokens, players) : std::vector<std::vector<Json>>();
  const Index wanted = outcomes.empty() ? table.size() * players : table.size();
  const char* things = outcomes.empty() ? "payoffs" : "outcome numbers";
  for (Index k = 0; k < wanted; ++k) {
    if (tokens.peek() == '\0')
      tokens.refuse(fmt::format("{} {} are needed, but the file ends after {}", wanted, things, k));
    if (outcomes.empty()) {
      table.cells[k % players][cell_at(table, k / players)] = tokens.payoff();
      continue;
    }
    const auto& outcome = outcomes[tokens.whole("an outcome's number", std::ssize(outcomes) - 1)];
    for (Index i = 0; i < players; ++i) table.cells[i][cell_at(table, k)] = outcome[i];
  }
  if (tokens.peek() != '\0')
    tokens.refuse(fmt::format("{} {} are needed, but there are more", wanted, things));
}

std::string nfg_quoted(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text)
    out += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  return out + "\" ";
}

std::string nfg_labels(const std::vector<std::string>& names, Remarks& remarks) {
  std::string text = "{ ";
  for (auto name = names.begin(); const std::string& label : gambit_labels(names)) {
    if (label != *name && remarks.empty())
      remarks.push_back(fmt::format(
          "Gambit takes only distinct labels in plain ASCII, so in the file {} is {}, and so on.",
          in_quotes(*name), in_quotes(label)));
    text += nfg_quoted(label);
    ++name;
  }
  return text + "}";
}

}  // namespace

Json read_nfg(std::string_view text) {
  NfgTokens tokens(text);
  if (tokens.word() != "NFG" || tokens.word() != "1" ||
      !std::ranges::contains(Words{"R", "D"}, tokens.word())) {
    tokens.refuse("an .nfg file begins with NFG 1 R");
  }
  const std::string title = shortened(tokens.quoted("the title"), kMaxLabel);
  PayoffTable table = read_shape(tokens);
  const std::string comment =
      tokens.peek() == '"' ? shortened(tokens.quoted("the comment"), kMaxNotes) : "";
  read_payoffs(tokens, table);
  Json scenario = scenario_for(table.game(), title);
  set_notes(scenario, comment);
  return scenario;
}

// A population is written as the symmetric game between two of its members.
std::string write_nfg(const Scenario& scenario, Remarks& remarks) {
  const auto& game = scenario.game().as<ClassicalSpec>();
  if (!game.can.opponents) {
    Edit symmetric(scenario);
    resize_table(symmetric, {game.dimensions[0], game.dimensions[0]});
    return write_nfg(Scenario(symmetric.json), remarks);
  }
  std::string text =
      "NFG 1 R " + nfg_quoted(scenario.title()) + nfg_labels(game.players, remarks) + "\n{ ";
  for (const auto& names : game.strategies) text += nfg_labels(names, remarks) + " ";
  text += "}\n" + nfg_quoted(scenario.notes()) + "\n\n";
  const auto cells = exact_cells(scenario);
  const PayoffTable shape{game.dimensions};
  for (Index position = 0; position < std::ssize(cells[0]); ++position) {
    for (const auto& own : cells)
      text += own[cell_at(shape, position)] + (&own == &cells.back() ? "\n" : " ");
  }
  return text;
}

}  // namespace saddle
