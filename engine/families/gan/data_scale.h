#pragma once

#include "engine/base/node.h"
#include "engine/families/gan/gan_model.h"

namespace saddle {

inline constexpr std::string_view kScaleKey = "scale";

/// Points that already lie like the grid stay as they are. Others are brought to its size.
DataScale scale_to_fit(const Eigen::Matrix2Xd& points);
DataScale read_scale(const Node& node);

}  // namespace saddle
