#pragma once

#include "engine/base/fields.h"
#include "engine/base/setting.h"

namespace saddle {

/// The values of `data.shape`.
enum class DataShape : std::uint8_t { grid, ring, mixture, points };
BOOST_DESCRIBE_ENUM(DataShape, grid, ring, mixture, points)

const Settings& gan_settings();
const Settings& network_settings();
const Setting& data_shape_setting();
Settings data_settings(DataShape shape);

}  // namespace saddle
