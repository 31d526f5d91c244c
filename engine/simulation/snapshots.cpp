#include "engine/simulation/snapshots.h"

namespace saddle {

Frame Snapshots::at(Step step, const SampledRows& series) const {
  Frame frame = frames_.values()[frames_.before(step)];
  const std::size_t row = series.count_before(frame.steps + 1) - 1;
  frame.series = series.table_ending_in(series.row(row));
  frame.seconds = row_seconds_[row];
  complete(frame);
  return frame;
}

void Snapshots::complete(Frame& frame) const {
  frame.row_seconds = row_seconds_;
  frame.row_seconds.resize(frame.series.rows(), static_cast<float>(frame.seconds));
  const Index last = std::ssize(frames_.values()) - 1;
  const Index stills = std::min(kStills, last);
  for (Index k = 1; k <= stills; ++k) {
    const Frame& shot = frames_.values()[k * last / stills];
    const Eigen::Matrix2Xf& samples = shot.portrayal.networks.samples;
    frame.film.push_back({shot.steps, samples.leftCols(samples.cols() / 5)});
  }
}

}  // namespace saddle
