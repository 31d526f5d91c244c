#include "engine/families/gan/gan_settings.h"

#include "engine/rules/objective.h"

namespace saddle {

const Settings& gan_settings() {
  static const Settings settings{
      loss_setting(),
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

Settings data_settings(DataShape shape) {
  Settings settings{data_shape_setting()};
  if (shape == DataShape::grid || shape == DataShape::ring) {
    settings.push_back(whole("modes", "Modes",
                             "How many Gaussians there are. A grid takes a square number.",
                             shape == DataShape::grid ? 16 : 8, {1, 100}, {1, 36}));
  }
  settings.push_back(
      real("spread", "Spread",
           "The standard deviation of each Gaussian, where the data is about 3 across.", 0.02,
           {0, 10}, {0, 0.2}));
  return settings;
}

}  // namespace saddle
