#pragma once

#include "engine/families/gan/gan_spec.h"

namespace saddle {

/// A group of a GAN's settings: its own, or those of its data or of a network.
enum class GanPart : std::uint8_t { game, data, generator, discriminator };
BOOST_DESCRIBE_ENUM(GanPart, game, data, generator, discriminator)

Json gan_value(const GanSpec& game, GanPart part, const Setting& setting);
/// A change of the data's shape keeps what it can, and a grid's modes are rounded to a square.
void set_gan_setting(Json& scenario, const GanSpec& game, GanPart part, const Setting& setting,
                     const Json& value);

// For data that is a list of centres or points, which are in the data's own units.
/// Adds a point, unless it is the same as the last.
void add_data_point(Json& scenario, const GanSpec& game, const Eigen::Vector2d& point);
void move_data_point(Json& scenario, const GanSpec& game, Index index,
                     const Eigen::Vector2d& point);
/// Removes those from `first` up to but not including `end`.
void remove_data_points(Json& scenario, const GanSpec& game, Index first, Index end);

}  // namespace saddle
