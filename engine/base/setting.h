#pragma once

#include "engine/base/node.h"

namespace saddle {

/// Describes a setting once. Its control, its validation and its line in docs/settings.md all come
/// from this.
struct Setting {
  enum class Type : std::uint8_t {
    real,
    ratio,  ///< Real, on a logarithmic slider.
    whole,  ///< On a logarithmic slider if that spans over three decades.
    flag,
    choice,
  };
  struct Option {
    std::string_view id;
    std::string_view label;
  };

  std::string_view id;
  std::string_view label;
  std::string_view help;
  Type type;
  Json fallback;
  Interval allowed;
  Interval slider;
  std::vector<Option> options;
  bool rare = false;   ///< Folded away on the page.
  bool quiet = false;  ///< A saved scenario leaves it out while it has its default.
  /// What stands for it in a run's name: "η =" before a number, or the whole word for a flag.
  std::string_view mention;

  /// The setting's value in an object, checked, or its default.
  Json read(const Node& object) const;
};

using Settings = std::vector<Setting>;

Setting real(std::string_view id, std::string_view label, std::string_view help, double fallback,
             Interval allowed, Interval slider);
Setting ratio(std::string_view id, std::string_view label, std::string_view help, double fallback,
              Interval allowed, Interval slider);
Setting whole(std::string_view id, std::string_view label, std::string_view help, Step fallback,
              Interval allowed, Interval slider);
Setting flag(std::string_view id, std::string_view label, std::string_view help);
/// The first option is the default.
Setting choice(std::string_view id, std::string_view label, std::string_view help,
               std::vector<Setting::Option> options);
Setting rarely(Setting setting);
/// Rare, and quiet.
Setting quietly(Setting setting);
Setting mentioned(std::string_view mention, Setting setting);

/// The settings of an object, each checked, or given its default unless it is quiet. The object may
/// also have the `other` keys, which the caller reads.
Json read_settings(const Node& object, const Settings& settings, Words other = {});

}  // namespace saddle
