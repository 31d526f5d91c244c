#include "web/panels/slider_scale.h"

#include "engine/math/scalar.h"
#include "web/plot/plot.h"

namespace saddle {

bool SliderScale::is_logarithmic() const {
  return type == Setting::Type::ratio ||
         (type == Setting::Type::whole && range.low > 0 && range.high > 1000 * range.low);
}

double SliderScale::position(double value) const {
  if (!is_logarithmic()) return (value - range.low) / range.width();
  return std::log(std::max(value, 1e-300) / range.low) / std::log(range.high / range.low);
}

double SliderScale::value(double position) const {
  const double exact = is_logarithmic() ? range.low * std::pow(range.high / range.low, position)
                                        : range.low + position * range.width();
  if (type == Setting::Type::whole) return std::round(three_digits(exact));
  if (type == Setting::Type::ratio) return three_digits(exact);
  // A hundred round values or more, however narrow the range, and its two ends.
  if (position <= 0 || position >= 1) return position <= 0 ? range.low : range.high;
  const int decimals = static_cast<int>(std::ceil(std::log10(100 / range.width())));
  const double per_unit = std::pow(10, std::abs(decimals));
  const double rounded = decimals > 0 ? std::round(exact * per_unit) / per_unit
                                      : std::round(exact / per_unit) * per_unit;
  return std::clamp(rounded + 0.0, range.low, range.high);
}

double SliderScale::notch() const {
  if (is_logarithmic()) return 0.01;
  return type == Setting::Type::whole ? std::max(0.01, 1 / range.width())
                                      : tick_step(range, 100) / range.width();
}

}  // namespace saddle
