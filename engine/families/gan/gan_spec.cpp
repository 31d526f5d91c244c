#include "engine/families/gan/gan_spec.h"

#include <numbers>

#include "engine/families/gan/data_scale.h"
#include "engine/families/gan/gan_dynamics.h"
#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

/// A square of modes within ±1.5.
Eigen::Matrix2Xd grid_centres(const Node& data, Index modes) {
  const auto side = static_cast<Index>(std::lround(std::sqrt(modes)));
  if (side * side != modes)
    data["modes"].refuse("a grid needs a square number of modes, such as 9, 16 or 25");
  const Vector ticks =
      side > 1 ? Vector(Vector::LinSpaced(side, -1.5, 1.5)) : Vector(Vector::Zero(1));
  Eigen::Matrix2Xd centres(2, modes);
  for (Index i = 0; i < modes; ++i) centres.col(i) << ticks[i % side], ticks[i / side];
  return centres;
}

Eigen::Matrix2Xd ring_centres(Index modes) {
  Eigen::Matrix2Xd centres(2, modes);
  for (Index i = 0; i < modes; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(modes);
    centres.col(i) << 1.5 * std::cos(angle), 1.5 * std::sin(angle);
  }
  return centres;
}

bool discs_are_apart(const Mixture& mixture) {
  for (Index i = 0; i < mixture.centres.cols(); ++i) {
    for (Index j = 0; j < i; ++j) {
      if ((mixture.centres.col(i) - mixture.centres.col(j)).norm() < 2 * mixture.good_radius())
        return false;
    }
  }
  return true;
}

NetworkShape network_shape(const Json& network, Index inputs, Index outputs) {
  return {inputs, network["layers"], network["width"], outputs, network["activation"] == "tanh"};
}

}  // namespace

GanSpec::GanSpec(const Node& node, std::uint64_t random_seed) {
  const Json settings =
      read_settings(node, gan_settings(), {"kind", "data", "generator", "discriminator"});
  json = {{"kind", "gan"}, {"data", read_data(node.object_at("data"))}};
  blank = data.centres.cols() == 0;
  data.has_modes = !blank && shape != DataShape::points && discs_are_apart(data);
  for (const char* key : {"generator", "discriminator"})
    json[key] = read_settings(node.object_at(key), network_settings());
  json.update(settings);

  generator = network_shape(json["generator"], json["latent"], 2);
  discriminator = network_shape(json["discriminator"], 2, 1);
  batch = json["batch"];
  loss = *loss_in(json);
  seed = random_seed;
  can = {.sampled = true, .piecewise_linear = !discriminator.tanh};
  players = {"Discriminator", "Generator"};
  slices = slices_of({discriminator.size(), generator.size()});
}

// Returns the data as it is saved, with its defaults filled in.
Json GanSpec::read_data(const Node& node) {
  node.expect_object();
  shape = data_shape_setting().read(node);
  const std::string_view key = list_key();
  Json filled = read_settings(node, data_settings(shape),
                              key.empty() ? Words{} : Words{key, kScaleKey, kAxesKey});
  data = {.spread = filled["spread"]};
  if (key.empty()) {
    const Index modes = filled["modes"];
    data.centres = shape == DataShape::grid ? grid_centres(node, modes) : ring_centres(modes);
    return filled;
  }
  if (node.has(kAxesKey)) {
    node[kAxesKey].expect_list(2, 2, "names");
    for (const int i : {0, 1}) axes[i] = node[kAxesKey].at(i).text(kMaxLabel);
    filled[kAxesKey] = axes;
  }
  // With no points to fit it to, the scale must be given.
  const bool scaled = node.has(kScaleKey);
  const Index listed = node[key].expect_list(scaled ? 0 : 1, most_listed(shape), "points");
  Eigen::Matrix2Xd points(2, listed);
  if (listed > 0) points = read_constant_rows(node[key], listed, 2).transpose();
  filled[key] = node[key].json();
  data.scale = scaled ? read_scale(node[kScaleKey]) : scale_to_fit(points);
  if (scaled) filled[kScaleKey] = node[kScaleKey].json();
  data.centres = (points.colwise() - data.scale.origin).array().colwise() / data.scale.unit.array();
  if ((data.centres.array().abs() > 100).any())
    node[kScaleKey].refuse("some points lie over 100 units from its origin");
  return filled;
}

Start GanSpec::read_start(const Node& node, const Parameters& /*parameters*/,
                          std::uint64_t /*seed*/) const {
  node.refuse("a GAN starts from weights drawn from the seed");
}

Json GanSpec::default_run() const { return run_json(simultaneous_rule(), Descent::rmsprop); }

std::unique_ptr<Dynamics> GanSpec::dynamics(const RunSpec& run,
                                            const Conditions& conditions) const {
  return std::make_unique<GanDynamics>(*this, run, conditions);
}

}  // namespace saddle
