#pragma once

#include "engine/families/gan/gan_spec.h"
#include "engine/scenario/edits.h"

namespace saddle {

/// A group of a GAN's settings: its own, or those of its data or of a network.
enum class GanPart : std::uint8_t { game, data, generator, discriminator };
BOOST_DESCRIBE_ENUM(GanPart, game, data, generator, discriminator)

Json gan_value(const GanSpec& game, GanPart part, const Setting& setting);
/// A change of the data's shape keeps the centres or points, where the new shape has a list of
/// them.
void set_gan_setting(Edit& edit, GanPart part, const Setting& setting, const Json& value);
/// The value nearest to this that a setting can take: a grid's modes are a square.
double nearest_gan_value(const GanSpec& game, const Setting& setting, double value);

// For data that is a list of centres or points, which are in the data's own units.
/// Adds a point, unless it is the same as the last.
void add_data_point(Json& scenario, const GanSpec& game, const Eigen::Vector2d& point);
void move_data_point(Json& scenario, const GanSpec& game, Index index,
                     const Eigen::Vector2d& point);
/// Removes those from `first` up to but not including `end`.
void remove_data_points(Json& scenario, const GanSpec& game, Index first, Index end);

}  // namespace saddle
