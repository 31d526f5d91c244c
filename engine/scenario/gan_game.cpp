#include <format>
#include <numbers>

#include "engine/scenario/game_spec.h"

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

Mixture read_data(const Node& node, Json& filled) {
  node.expect_object();
  const std::string shape = data_shape_setting().read(node);
  const bool listed = shape == "mixture" || shape == "points";
  const std::string_view key = shape == "points" ? "points" : "centres";
  filled = read_settings(node, data_settings(shape), listed ? Words{key} : Words{});
  Mixture mixture{.spread = filled["spread"], .counts_modes = shape != "points"};
  if (!listed) {
    mixture.centres =
        shape == "grid" ? grid_centres(node, filled["modes"]) : ring_centres(filled["modes"]);
    return mixture;
  }
  const Index count = node[key].expect_list(1, mixture.counts_modes ? 100 : kMaxPoints, "points");
  mixture.centres = node[key].constant_rows(count, 2, {}).transpose();
  filled[key] = node[key].json();
  standardise(mixture);
  return mixture;
}

NetworkShape network_shape(const Json& network, Index inputs, Index outputs) {
  return {inputs, network["layers"], network["width"], outputs, network["activation"] == "tanh"};
}

}  // namespace

const Settings& gan_settings() {
  static const Settings settings{
      choice("loss", "Loss",
             "Non-saturating: the generator minimises −log D(G(z)). Minimax: it maximises the "
             "discriminator's loss. Least squares: both fit scores to 0 and 1.",
             {{"non-saturating", "Non-saturating"},
              {"minimax", "Minimax"},
              {"least-squares", "Least squares"}}),
      rarely(whole("latent", "Latent size",
                   "The dimension of the generator's standard normal input z.", 16, {1, 512},
                   {1, 64})),
      rarely(whole("batch", "Batch size", "The real and the generated samples in each step.", 128,
                   {1, 1024}, {16, 512}))};
  return settings;
}

const Settings& network_settings() {
  static const Settings settings{
      whole("layers", "Hidden layers", "How deep the network is. Its output layer is linear.", 4,
            {1, 8}, {1, 8}),
      whole("width", "Width", "The units in each hidden layer.", 32, {4, 512}, {4, 128}),
      choice("activation", "Activation", "ReLU is max(x, 0).",
             {{"relu", "ReLU"}, {"tanh", "tanh"}})};
  return settings;
}

const Setting& data_shape_setting() {
  static const Setting setting =
      choice("shape", "Data", "The real distribution: equal Gaussians around a set of centres.",
             {{"grid", "Grid"},
              {"ring", "Ring"},
              {"mixture", "Placed centres"},
              {"points", "Drawn points"}});
  return setting;
}

Settings data_settings(std::string_view shape) {
  Settings settings{data_shape_setting()};
  if (shape == "grid" || shape == "ring") {
    settings.push_back(whole("modes", "Modes",
                             "How many Gaussians there are. A grid takes a square number.",
                             shape == "grid" ? 16 : 8, {1, 100}, {1, 36}));
  }
  settings.push_back(
      real("spread", "Spread",
           "The standard deviation of each Gaussian, where the data is about 3 across.", 0.02,
           {0, 10}, {0, 0.2}));
  return settings;
}

GameSpec read_gan_game(const Node& node, std::uint64_t seed) {
  const Json settings =
      read_settings(node, gan_settings(), {"kind", "data", "generator", "discriminator"});
  Json json{{"kind", "gan"}};
  Mixture data = read_data(node.object_at("data"), json["data"]);
  for (const char* key : {"generator", "discriminator"})
    json[key] = read_settings(node.object_at(key), network_settings());
  json.update(settings);

  const GanLoss loss = json["loss"] == "minimax"         ? GanLoss::minimax
                       : json["loss"] == "least-squares" ? GanLoss::least_squares
                                                         : GanLoss::non_saturating;
  GanSpec spec{std::move(data),
               network_shape(json["generator"], json["latent"], 2),
               network_shape(json["discriminator"], 2, 1),
               json["batch"],
               loss,
               seed};
  return {Kind::gan,
          json,
          {"Discriminator", "Generator"},
          slices_of({spec.discriminator.size(), spec.generator.size()}),
          std::move(spec)};
}

}  // namespace saddle
