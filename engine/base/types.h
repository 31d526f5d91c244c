#pragma once

#include <Eigen/Core>
#include <complex>
#include <cstdint>
#include <limits>
#include <span>

namespace saddle {

using Index = Eigen::Index;
using Step = std::int64_t;
using Complex = std::complex<double>;

template <class S>
using VectorOf = Eigen::Matrix<S, Eigen::Dynamic, 1>;
template <class S>
using MatrixOf = Eigen::Matrix<S, Eigen::Dynamic, Eigen::Dynamic>;
template <class S>
using ViewOf = Eigen::Ref<VectorOf<S>>;
template <class S>
using ConstViewOf = Eigen::Ref<const VectorOf<S>>;

using Vector = VectorOf<double>;
using Matrix = MatrixOf<double>;
using View = ViewOf<double>;
using ConstView = ConstViewOf<double>;
using ComplexVector = VectorOf<Complex>;
using ComplexMatrix = MatrixOf<Complex>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kAbsent = std::numeric_limits<double>::quiet_NaN();

/// The part of a joint vector that one player owns.
struct Slice {
  Index begin = 0;
  Index size = 0;

  Index end() const { return begin + size; }
  auto of(auto&& joint) const { return joint.segment(begin, size); }
};

struct Interval {
  double low = 0;
  double high = 0;

  double width() const { return high - low; }
  double middle() const { return (low + high) / 2; }
};

}  // namespace saddle
