#pragma once

#include <functional>
#include <map>

#include "engine/base/fields.h"
#include "engine/families/game_spec.h"

// A scenario's `view`: what the page shows. None of it changes a result.
namespace saddle {

inline constexpr Index kMaxOrbits = 24;

/// A part of the page that a teacher can lock or hide.
enum class Part : std::uint8_t { game, parameters, start, runs, figures, analysis };
BOOST_DESCRIBE_ENUM(Part, game, parameters, start, runs, figures, analysis)
enum class Shading : std::uint8_t { none, speed, basins };
BOOST_DESCRIBE_ENUM(Shading, none, speed, basins)
enum class Banded : std::uint8_t { residual, coordinate };
BOOST_DESCRIBE_ENUM(Banded, residual, coordinate)
enum class Contours : std::uint8_t { none, conserved, losses };
BOOST_DESCRIBE_ENUM(Contours, none, conserved, losses)

/// One setting that a sweep varies: a key of the runs or of their noise, `players.I.KEY`,
/// `penalty.weight`, a GAN's `game.KEY` or `game.PART.KEY`, `parameters.NAME`, or `start.I.K`,
/// where I counts players and K their entries, from 0.
struct SweepAxis {
  std::string setting;
  Interval range;
  bool log = false;
  // The rest is not saved.
  std::string label;
  bool spare = false;  ///< The scenario makes nothing of it, so it is chosen last.
  bool share = false;  ///< Of the start. The player's last share makes up the sum.
  bool whole = false;

  /// The value at one of so many evenly spread points, or between them.
  double at(double index, Index points) const {
    const double share = index / static_cast<double>(points - 1);
    return log ? range.low * std::pow(range.high / range.low, share)
               : range.low + share * range.width();
  }
  /// The value that is run at one of those points, and that a click there opens. It has six digits,
  /// which keeps links short.
  double cell(Index index, Index points) const {
    const double exact = at(static_cast<double>(index), points);
    if (whole) return std::round(exact);
    return rounded_beside(exact, log ? std::min(exact, range.width()) : range.width(), 6);
  }
};
BOOST_DESCRIBE_STRUCT(SweepAxis, (), (setting, range, log))

struct SweepSpec {
  Index points;
  Step cutoff;
  Index trainings;
  std::optional<SweepAxis> x;
  std::optional<SweepAxis> y;
};
BOOST_DESCRIBE_STRUCT(SweepSpec, (), (points, cutoff, trainings, x, y))

/// A Poincaré section. What is empty is chosen to suit.
struct SectionSpec {
  std::string plane;  ///< An equation in the coordinates' symbols.
  std::vector<std::string> axes;
};
BOOST_DESCRIBE_STRUCT(SectionSpec, (), (plane, axes))

/// `view_settings` describes the plain values, and has their defaults.
struct ViewSpec {
  std::optional<double> at;
  double speed;
  double turn;
  double tilt;
  std::optional<double> zoom;  ///< Without it, a portrait fits itself to the start.
  std::optional<Eigen::Vector2d> centre;
  Index focus;
  Index step;
  Index particles;
  bool streamlines;
  Shading shading;
  Contours contours;
  double within;
  Index paths;
  Index seeds;
  Index trials;
  Index crossings;
  Banded banded;
  bool seconds;
  std::vector<std::string> figures;
  std::vector<std::string> axes;
  std::vector<Part> hidden;
  std::vector<Part> locked;
  std::map<std::string, Interval> sliders;
  std::vector<Json> orbits;  ///< Further starts, as they are written.
  SweepSpec sweep;
  SectionSpec section;
};
BOOST_DESCRIBE_STRUCT(ViewSpec, (),
                      (at, speed, turn, tilt, zoom, centre, focus, step, particles, streamlines,
                       shading, contours, within, paths, seeds, trials, crossings, banded, seconds,
                       figures, axes, hidden, locked, sliders, orbits, sweep, section))

const Settings& view_settings();
const Setting& view_setting(std::string_view id);
/// Those of a sampled game, or of any other.
const Settings& sweep_settings(bool sampled);
const Setting& sweep_log_setting();

/// Checks a view. A scenario leaves its defaults unwritten, since they affect no number.
ViewSpec read_view(const Node& view, const std::function<void(const Node&)>& check_start);
const ViewSpec& default_view();
/// Removes what a link may hold but the reader's own device decides.
void drop_device_settings(Json& view);

}  // namespace saddle
