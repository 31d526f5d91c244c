#include "engine/families/gan/gan_spec.h"

#include <numbers>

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

/// Points that already lie like the grid stay as they are. Others are brought to its size.
void standardise(Mixture& mixture) {
  const Eigen::Vector2d low = mixture.centres.rowwise().minCoeff();
  const Eigen::Vector2d high = mixture.centres.rowwise().maxCoeff();
  const double extent = (high - low).maxCoeff();
  if (mixture.centres.cwiseAbs().maxCoeff() <= 2.5 && (extent >= 0.1 || extent == 0)) return;
  mixture.origin = (low + high) / 2;
  mixture.unit = extent > 1e-100 ? extent / 3 : 1;
  mixture.centres = (mixture.centres.colwise() - mixture.origin) / mixture.unit;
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
  data.has_modes = shape != DataShape::points && discs_are_apart(data);
  for (const char* key : {"generator", "discriminator"})
    json[key] = read_settings(node.object_at(key), network_settings());
  json.update(settings);

  generator = network_shape(json["generator"], json["latent"], 2);
  discriminator = network_shape(json["discriminator"], 2, 1);
  batch = json["batch"];
  const std::string& loss_id = json["loss"];
  loss = loss_id == "minimax"         ? GanLoss::minimax
         : loss_id == "least-squares" ? GanLoss::least_squares
                                      : GanLoss::non_saturating;
  seed = random_seed;
  can = {.sampled = true};
  players = {"Discriminator", "Generator"};
  slices = slices_of({discriminator.size(), generator.size()});
}

std::string_view GanSpec::list_key() const {
  return shape == DataShape::points ? "points" : shape == DataShape::mixture ? "centres" : "";
}

// Returns the data as it is saved, with its defaults filled in.
Json GanSpec::read_data(const Node& node) {
  node.expect_object();
  shape = data_shape_setting().read(node);
  const std::string_view key = list_key();
  Json filled = read_settings(node, data_settings(shape), key.empty() ? Words{} : Words{key});
  data = {.spread = filled["spread"]};
  if (key.empty()) {
    const Index modes = filled["modes"];
    data.centres = shape == DataShape::grid ? grid_centres(node, modes) : ring_centres(modes);
    return filled;
  }
  const Index listed =
      node[key].expect_list(1, shape != DataShape::points ? kMaxCentres : kMaxPoints, "points");
  data.centres = read_constant_rows(node[key], listed, 2).transpose();
  filled[key] = node[key].json();
  standardise(data);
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
