#include "web/figures/shared/finding_text.h"

#include <ranges>

#include "web/plot/numbers.h"

namespace saddle {

void add_section(Sections& sections, const std::string& heading, const TextLines& lines) {
  if (!lines.empty()) sections.push_back({heading, lines});
}

std::string eigenvalues_text(const Spectrum& spectrum) {
  std::string text;
  for (const Complex value : spectrum.values | std::views::take(6)) {
    if (value.imag() < 0) continue;
    const std::string pair = (value.real() == 0 ? "±" : number_text(value.real()) + " ± ") +
                             number_text(value.imag()) + "i";
    text += (text.empty() ? "\nEigenvalues " : ", ") +
            (value.imag() > 0 ? pair : number_text(value.real()));
  }
  return text + (spectrum.values.size() > 6 ? ", …" : "");
}

std::string verdict_text(Verdict verdict, const std::string& label) {
  return verdict == Verdict::yes  ? label
         : verdict == Verdict::no ? "not " + label
                                  : "undecided whether " + label;
}

}  // namespace saddle
