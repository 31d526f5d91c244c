#include "engine/simulation/outline.h"

#include <algorithm>

namespace saddle {
namespace {

/// How far the line may stray from the path, as a share of the path's reach.
constexpr double kStraying = 5e-4;

}  // namespace

void Outline::keep_last() {
  kept_ = last_;
  line_.append_range(last_);
}

void Outline::visit(std::span<const double> row, bool sampled) {
  if (ended_at_ < kInfinity) return sampled ? samples_.append_range(row) : void();
  const auto now = Vector::Map(row.data(), std::ssize(row));
  if (line_.empty()) {
    first_ = last_ = now;
    return keep_last();
  }
  const Index n = now.size() - 2;
  reach_ = std::max(reach_, (now - first_).tail(n).norm());
  const auto chord = (last_ - kept_).tail(n);
  const auto move = (now - last_).tail(n);
  const double turn = (chord / chord.norm() - move / move.norm()).norm();
  // An arc strays from its chord by a quarter of the chord times the angle at its end.
  const bool bends = chord.norm() * turn / 4 > kStraying * reach_;
  // Where steps are skipped, one sharp turn after another means that loops are being missed.
  blind_turns_ = bends && turn > 1 && now[0] > last_[0] + 1 ? blind_turns_ + 1 : 0;
  if (bends) keep_last();
  if (blind_turns_ == 2 || std::ssize(line_) >= capacity_ * now.size()) ended_at_ = last_[0];
  last_ = now;
}

std::vector<float> Outline::before(const std::vector<float>& rows, float step) const {
  auto end = rows.begin();
  while (end != rows.end() && *end < step) end += last_.size();
  return {rows.begin(), end};
}

Trail Outline::ending_in(const Table& latest) const {
  const float step = latest.rows() > 0 ? latest(0, 0) : static_cast<float>(kInfinity);
  Trail trail{{latest.columns, before(line_, step)}, {latest.columns, before(samples_, step)}};
  if (ended_at_ < step) trail.line.values.insert(trail.line.values.end(), latest.width(), kAbsent);
  trail.line.values.append_range(latest.values);
  return trail;
}

}  // namespace saddle
