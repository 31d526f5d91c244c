#include "engine/simulation/snapshots.h"

namespace saddle {

void Snapshots::copy(const Snapshots& other, Step until, const SampledRows& series) {
  frames_.copy(other.frames_, until, std::identity());
  row_seconds_ = other.row_seconds_;
  row_seconds_.resize(series.count_before(until + 1));
}

Frame Snapshots::at(Step step, const SampledRows& series) const {
  Frame frame = frames_.values()[frames_.before(step)];
  const std::size_t row = series.count_before(frame.steps + 1) - 1;
  frame.series = series.table_ending_in(series.row(row));
  frame.seconds = row_seconds_[row];
  complete(frame, series);
  return frame;
}

void Snapshots::complete(Frame& frame, const SampledRows& series) const {
  for (Index row = 0; row < frame.series.rows(); ++row) {
    const std::size_t sample = series.count_before(static_cast<Step>(frame.series(row, 0)));
    frame.row_seconds.push_back(sample < row_seconds_.size() ? row_seconds_[sample]
                                                             : static_cast<float>(frame.seconds));
  }
  const Index last = std::ssize(frames_.values()) - 1;
  const Index stills = std::min(kStills, last);
  for (Index k = 1; k <= stills; ++k) {
    const Frame& shot = frames_.values()[k * last / stills];
    const Eigen::Matrix2Xf& samples = shot.portrayal.networks.samples;
    frame.film.push_back({shot.steps, samples.leftCols(samples.cols() / 5)});
  }
}

}  // namespace saddle
