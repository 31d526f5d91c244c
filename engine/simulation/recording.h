#pragma once

#include <bit>

#include "engine/base/table.h"
#include "engine/math/random.h"

namespace saddle {

/// The steps at which measures are sampled. Each doubling of the step's number is cut into equally
/// many stretches, which suits linear and logarithmic axes alike. The sample lies anywhere in its
/// stretch, since at a fixed stride a cycle would look flat, or show false beats.
struct Schedule {
  Step finest;
  Step per_doubling;

  static Schedule every(Step stride) { return {stride, Step{1} << 60}; }

  Step next_after(Step step) const {
    for (Step from = step / finest;;) {
      const auto length = static_cast<Step>(
          std::bit_floor(static_cast<std::uint64_t>(std::max<Step>(from / per_doubling, 1))));
      from -= from % length;
      const double place = length > 1 ? Random(0, Purpose::display, from).uniform() : 0;
      const Step sample = finest * (from + static_cast<Step>(place * static_cast<double>(length)));
      if (sample > step) return sample;
      from += length;
    }
  }
};

/// The latest rows of an endless table.
class LatestRows {
 public:
  LatestRows(Index capacity, Index width) : rows_(width, capacity) {}

  Index capacity() const { return rows_.cols(); }
  void clear() { count_ = 0; }
  void push(std::span<const double> row) {
    std::ranges::copy(row, rows_.col(count_++ % capacity()).data());
  }

  /// Oldest first.
  std::vector<float> rows() const {
    const auto kept = static_cast<Index>(std::min<Step>(count_, capacity()));
    const Index oldest = count_ > kept && kept > 0 ? static_cast<Index>(count_ % kept) : 0;
    const float* first = rows_.data();
    std::vector<float> values(first + oldest * rows_.rows(), first + kept * rows_.rows());
    values.insert(values.end(), first, first + oldest * rows_.rows());
    return values;
  }

 private:
  Eigen::MatrixXf rows_;
  Step count_ = 0;
};

/// Values kept at evenly spaced steps. When there are too many, every other one goes.
template <class Value>
class Archive {
 public:
  Archive(Step spacing, std::size_t most)
      : spacing_(spacing), most_(std::max<std::size_t>(most, 2)) {}

  /// The step at which the next value is due.
  Step due() const { return spacing_ * std::ssize(values_); }
  Step spacing() const { return spacing_; }
  const std::vector<Value>& values() const { return values_; }
  /// The index of the latest value at or before a step.
  Index before(Step step) const {
    return static_cast<Index>(std::clamp<Step>(step / spacing_, 0, std::ssize(values_) - 1));
  }

  /// Becomes a copy of another's values up to a step.
  void copy(const Archive& other, Step until, const auto& copy_of) {
    spacing_ = other.spacing_;
    values_.clear();
    for (const Value& value : std::span(other.values_).first(other.before(until) + 1))
      values_.push_back(copy_of(value));
  }

  void push(Value value) {
    values_.push_back(std::move(value));
    if (values_.size() <= most_) return;
    for (std::size_t i = 2; i < values_.size(); i += 2) values_[i / 2] = std::move(values_[i]);
    values_.resize((values_.size() + 1) / 2);
    spacing_ *= 2;
  }

 private:
  Step spacing_;
  std::size_t most_;
  std::vector<Value> values_;
};

}  // namespace saddle
