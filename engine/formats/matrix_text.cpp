#include "engine/formats/matrix_text.h"

#include <boost/algorithm/string.hpp>
#include <format>

#include "engine/families/strategic/quantum_spec.h"

namespace saddle {
namespace {

struct Summand {
  double value;
  bool imaginary;
  enum class Link : std::uint8_t {
    none,
    spaced,
    tight
  } link;  ///< How it is joined, by its sign, to the part before.
};

/// Reads one real or imaginary number from the front of the text.
Summand take_part(const char*& text, Summand::Link link, const std::string& place) {
  const char* const begin = text;
  const double sign = *text == '-' ? -1 : 1;
  if (*text != '-' && *text != '+') link = Summand::Link::none;
  else text += 1 + std::strspn(text + 1, " ");

  char* end = const_cast<char*>(text);
  double value = std::isdigit(static_cast<unsigned char>(*text)) != 0 || *text == '.'
                     ? std::strtod(text, &end)
                     : 1;
  if (end != text && *end == '/') value /= std::strtod(end + 1, &end);
  const bool imaginary = *end == 'i' || *end == 'j';
  const bool empty = end == text && !imaginary;
  text = end + (imaginary ? 1 : 0);
  if (empty || !std::isfinite(value) ||
      (*text != '\0' && std::strchr(" \t\n,+-()", *text) == nullptr)) {
    throw Refusal(place,
                  in_quotes({begin, std::max<std::size_t>(std::strcspn(begin, " \t\n,"), 1)}) +
                      " is not a number");
  }
  return {sign * value, imaginary, link};
}

std::vector<Summand> parts_of(const std::string& row, const std::string& place) {
  std::vector<Summand> parts;
  for (const char* text = row.c_str();;) {
    const std::string_view gap(text, std::strspn(text, " \t\n,()"));
    text += gap.size();
    if (*text == '\0') return parts;
    const auto link = gap.empty()                                       ? Summand::Link::tight
                      : gap.find_first_of(",\t()") == std::string::npos ? Summand::Link::spaced
                                                                        : Summand::Link::none;
    parts.push_back(take_part(text, link, place));
  }
}

std::vector<Complex> entries_of(const std::vector<Summand>& parts, Summand::Link loosest) {
  std::vector<Complex> entries;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Summand& part = parts[i];
    if (i == 0 || !part.imaginary || parts[i - 1].imaginary || part.link < loosest)
      entries.emplace_back();
    entries.back() += part.imaginary ? Complex(0, part.value) : Complex(part.value, 0);
  }
  return entries;
}

std::vector<std::string> rows_of(std::string text) {
  boost::replace_all(text, "−", "-");
  boost::erase_all(text, "\r");
  // In brackets a row may run over several lines, and array(…, dtype=…) around them is dropped.
  const bool nested = std::ranges::count(text, '[') > 1;
  if (const auto open = text.find('['); open != std::string::npos)
    text = text.substr(open, text.rfind(']') - open);
  boost::erase_all(text, "[");
  std::vector<std::string> rows;
  boost::split(rows, text, boost::is_any_of(nested ? "]" : ";\n]"));
  std::erase_if(rows, [](const std::string& row) {
    return row.find_first_not_of(" \t\n,") == std::string::npos;
  });
  return rows;
}

}  // namespace

ComplexMatrix read_matrix_text(std::string_view text) {
  if (text.contains("..."))
    throw Refusal(
        "",
        "NumPy has left entries out; print again after np.set_printoptions(threshold=sys.maxsize)");
  if (text.size() > 64 << 20) throw Refusal("", "a matrix takes at most 64 MiB of text");
  const std::vector<std::string> rows = rows_of(std::string(text));
  const Index n = std::ssize(rows);
  if (n == 0 || n > kMaxJointDimension)
    throw Refusal("", std::format("a matrix has 1 to {} rows", kMaxJointDimension));
  ComplexMatrix matrix(n, n);
  for (Index i = 0; i < n; ++i) {
    // NumPy pads "0.5 +1.j" with a space, while a typed "0 -1j" is two entries. The count tells
    // which.
    const auto parts = parts_of(rows[i], std::format("row {}", i + 1));
    auto entries = entries_of(parts, Summand::Link::spaced);
    if (std::ssize(entries) != n) entries = entries_of(parts, Summand::Link::tight);
    if (std::ssize(entries) != n)
      throw Refusal("", std::format("there are {} rows, but row {} has {} entries", n, i + 1,
                                    entries.size()));
    matrix.row(i) = ComplexVector::Map(entries.data(), n);
  }
  return matrix;
}

std::string matrix_text(const ComplexMatrix& matrix) {
  std::string text;
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      const Complex entry = matrix(i, j) + Complex();
      text += j > 0 ? ", " : i > 0 ? "\n" : "";
      if (entry.imag() == 0) text += std::format("{}", entry.real());
      else if (entry.real() == 0) text += std::format("{}i", entry.imag());
      else text += std::format("{}{:+}i", entry.real(), entry.imag());
    }
  }
  return text;
}

}  // namespace saddle
