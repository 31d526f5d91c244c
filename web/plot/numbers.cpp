#include "web/plot/numbers.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "engine/base/text.h"
#include "engine/math/scalar.h"

namespace saddle {

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "–";
  if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
  const bool round = std::abs(value) >= std::pow(10, digits) - 0.5 && std::abs(value) < 1e6;
  std::string text =
      round ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value + 0.0, digits);
  for (const auto& [from, to] : {std::pair{"e+0", "e"}, {"e+", "e"}, {"e-0", "e-"}, {"-", "−"}})
    boost::replace_all(text, from, to);
  return text;
}

std::string count_text(double count) {
  std::string text = fmt::format("{:.0f}", count);
  for (auto at = std::ssize(text) - 3; at > 0 && count >= 1e4; at -= 3) text.insert(at, ",");
  return text;
}

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60)
                        : number_text(seconds / 3600, 2) + " h";
}

std::string power_text(int exponent) {
  if (exponent >= -1 && exponent <= 2) return number_text(std::pow(10, exponent));
  return "10" + superscript(exponent);
}

std::string complex_text(Complex value) {
  const double dust = 1e-9 * std::abs(value);
  if (std::abs(value.imag()) <= dust) return number_text(value.real());
  if (std::abs(value.real()) <= dust) return number_text(value.imag()) + "i";
  return fmt::format("{} {} {}i", number_text(value.real()), value.imag() < 0 ? "−" : "+",
                     number_text(std::abs(value.imag())));
}

std::string colour_text(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

std::string tuple_text(const ConstView& values) {
  std::string text;
  for (const double value : values)
    text += (text.empty() ? "" : ", ") +
            number_text(std::abs(value) < 1e3 ? three_decimals(value) : value, 4);
  return "(" + text + ")";
}

std::string abridged(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string number(text.substr(0, text.find_first_not_of("0123456789.")));
    const std::size_t first = number.find_first_not_of("0.");
    const bool is_long =
        number.contains('.') && first != std::string::npos && number.size() - first > 7;
    const double value = is_long ? std::strtod(number.c_str(), nullptr) : 0;
    if (is_long) result += fmt::format("{}", rounded_beside(value, std::min(value, 999.0), 4));
    else result += number.empty() ? text.substr(0, 1) : number;
    text.remove_prefix(std::max<std::size_t>(number.size(), 1));
  }
  return result;
}

}  // namespace saddle
