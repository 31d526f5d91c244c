#include "web/figures/text.h"

#include <boost/algorithm/string.hpp>
#include <format>
#include <map>
#include <ranges>

#include "engine/scenario/runs.h"

namespace saddle {
namespace {

std::string in_script(Index number, const std::array<std::string_view, 10>& digits) {
  std::string text = number < 0 ? "⁻" : "";
  for (const char digit : std::to_string(std::abs(number))) text += digits[digit - '0'];
  return text;
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

float ems(char letter) {
  if (continues_character(letter)) return 0;
  if (std::string_view("iljI.,:;'|! ").contains(letter)) return 0.245F;
  if (std::string_view("tfr()-/").contains(letter)) return 0.335F;
  if (std::string_view("mwMW%").contains(letter)) return 0.78F;
  return letter >= 'A' && letter <= 'Z' ? 0.6F : 0.51F;
}

std::string setting_text(const std::string& key, const Json& value) {
  static const std::map<std::string, std::string> symbols{
      {"step", "η"},    {"lambda", "λ"},       {"gamma", "γ"},        {"momentum", "β"},
      {"epsilon", "ε"}, {"temperature", "T"},  {"mutation", "m"},     {"repeats", "k"},
      {"depth", "K"},   {"relative", "noise"}, {"amplitude", "noise"}};
  if (value.is_object()) return setting_text(value.begin().key(), value.front());
  if (value.is_boolean()) return value ? "aligned" : "";
  if (value.is_string()) return value;
  return std::format("{} {}", symbols.contains(key) ? symbols.at(key) + " =" : key,
                     number_text(value));
}

}  // namespace

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "–";
  if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
  const bool round = std::abs(value) >= std::pow(10, digits) - 0.5 && std::abs(value) < 1e6;
  std::string text =
      round ? std::format("{:.0f}", value) : std::format("{:.{}g}", value + 0.0, digits);
  for (const auto& [from, to] : {std::pair{"e+0", "e"}, {"e+", "e"}, {"e-0", "e-"}, {"-", "−"}})
    boost::replace_all(text, from, to);
  return text;
}

std::string count_text(double count) {
  std::string text = std::format("{:.0f}", count);
  for (auto at = std::ssize(text) - 3; at > 0 && count >= 1e4; at -= 3) text.insert(at, ",");
  return text;
}

std::string duration_text(double seconds) {
  if (seconds < 90) return std::format("{:.0f} s", std::ceil(seconds));
  return seconds < 5400 ? std::format("{:.0f} min", seconds / 60)
                        : number_text(seconds / 3600, 2) + " h";
}

std::string power_text(int exponent) {
  if (exponent >= -1 && exponent <= 2) return number_text(std::pow(10, exponent));
  return "10" + in_script(exponent, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
}

std::string subscript(Index number) {
  return in_script(number, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
}

std::string complex_text(Complex value) {
  const double dust = 1e-9 * std::abs(value);
  if (std::abs(value.imag()) <= dust) return number_text(value.real());
  if (std::abs(value.real()) <= dust) return number_text(value.imag()) + "i";
  return std::format("{} {} {}i", number_text(value.real()), value.imag() < 0 ? "−" : "+",
                     number_text(std::abs(value.imag())));
}

std::string colour_text(Colour colour) {
  return std::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

std::string tuple_text(const ConstView& values) {
  std::string text;
  for (const double value : values)
    text += (text.empty() ? "" : ", ") +
            number_text(std::abs(value) < 1e3 ? three_decimals(value) : value, 4);
  return "(" + text + ")";
}

float text_width(std::string_view text, Type type) {
  float width = 0;
  for (const char letter : text) width += ems(letter);
  return width * type_size(type) * (type >= Type::strong ? 1.05F : 1);
}

std::string fitted(std::string text, float width, Type type) {
  if (text_width(text, type) <= width) return text;
  while (!text.empty() && text_width(text, type) + type_size(type) > width) {
    while (text.size() > 1 && continues_character(text.back())) text.pop_back();
    text.pop_back();
  }
  return text + "…";
}

std::vector<std::string> wrapped(std::string_view text, float width, Type type) {
  std::vector<std::string> lines;
  for (const auto piece : std::views::split(text, ' ')) {
    const std::string word(piece.begin(), piece.end());
    if (lines.empty() || text_width(lines.back() + " " + word, type) > width) lines.push_back(word);
    else lines.back() += " " + word;
  }
  return lines;
}

std::string mixture_text(const Json& shares, const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t s = 0; s < names.size(); ++s) {
    const std::string share = shares[s].is_string() && shares[s].get<std::string>().size() < 16
                                  ? shares[s].get<std::string>()
                                  : number_text(number_from(shares[s]), 4);
    if (share != "0")
      text += std::format("{}{}{}", text.empty() ? "" : " + ", share == "1" ? "" : share + " ",
                          names[s]);
  }
  return shortened(text, 300);
}

std::string profile_text(const GameSpec& game, const Json& profile) {
  std::string text;
  for (int i = 0; i < game.count(); ++i)
    text += (i > 0 ? "; " : "") + mixture_text(profile[i], game.strategic().strategies[i]);
  return text;
}

std::string coordinate_name(const GameSpec& game, const std::string& column) {
  std::vector<std::string> parts;
  boost::split(parts, column, boost::is_any_of("."));
  if (parts.size() < 3) return column;
  const int player = std::stoi(parts[1]) - 1;
  const int k = std::stoi(parts[2]) - 1;
  const std::string owner = game.count() > 1 ? game.players[player] + " " : "";
  if (parts[0] != "share")
    return owner + parts[0] + (game.strategic().dimensions[player] > 2 ? subscript(k + 1) : "");
  return owner + (game.kind == Kind::quantum ? std::format("|{}⟩", k)
                                             : game.strategic().strategies[player][k]);
}

std::string_view rule_name(const Scenario& scenario, Index run) {
  const Json& settings = scenario.runs()[run];
  return rule_of(settings).name(situation_of(scenario.game(), settings));
}

std::string run_name(const Scenario& scenario, Index run) {
  std::string name(rule_name(scenario, run));
  std::vector<const Json*> namesakes;
  for (Index other = 0; other < std::ssize(scenario.runs()); ++other) {
    if (other != run && rule_name(scenario, other) == name)
      namesakes.push_back(&scenario.runs()[other]);
  }
  for (const auto& [key, value] : scenario.runs()[run].items()) {
    const bool differs = std::ranges::any_of(namesakes, [&](const Json* other) {
      return !other->contains(key) || (*other)[key] != value;
    });
    if (const std::string text = differs ? setting_text(key, value) : ""; !text.empty())
      name += ", " + text;
  }
  return name;
}

}  // namespace saddle
