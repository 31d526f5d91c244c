#pragma once

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>

#include "engine/base/json.h"

// JSON for any struct or enum that Boost.Describe describes, by the names of its members. A field
// `local_nash` has the key `localNash`, and an empty optional has no key.
namespace saddle {

template <class T>
concept DescribedStruct = boost::describe::has_describe_members<T>::value;
template <class T>
concept DescribedEnum = boost::describe::has_describe_enumerators<T>::value;

/// Whether T is an instance of the template, as in `kIs<T, std::optional>`.
template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool kIs<Template<Parts...>, Template> = true;

inline std::string camel_case(std::string_view name) {
  std::string key;
  for (std::size_t i = 0; i < name.size(); ++i)
    key += name[i] == '_' ? static_cast<char>(std::toupper(name[++i])) : name[i];
  return key;
}

/// Calls `visit(key, pointer_to_member)` for each field.
template <DescribedStruct T>
void for_each_field(const auto& visit) {
  boost::mp11::mp_for_each<boost::describe::describe_members<T, boost::describe::mod_public>>(
      [&](auto field) { visit(camel_case(field.name), field.pointer); });
}

template <DescribedStruct T, class Field>
std::string key_of(Field T::* member) {
  std::string found;
  for_each_field<T>([&](const std::string& key, auto pointer) {
    if constexpr (std::is_same_v<decltype(pointer), Field T::*>) {
      if (pointer == member) found = key;
    }
  });
  return found;
}

template <DescribedStruct T>
void to_json(Json& json, const T& value) {
  json = Json::object();
  for_each_field<T>([&]<class Field>(const std::string& key, Field T::* member) {
    if constexpr (!kIs<Field, std::optional>) json[key] = value.*member;
    else if (value.*member) json[key] = *(value.*member);
  });
}

/// Reads JSON that has been checked, and has its defaults filled in.
template <DescribedStruct T>
void from_json(const Json& json, T& value) {
  for_each_field<T>([&]<class Field>(const std::string& key, Field T::* member) {
    if constexpr (!kIs<Field, std::optional>) json.at(key).get_to(value.*member);
    else if (json.contains(key)) json[key].get_to((value.*member).emplace());
  });
}

template <DescribedEnum T>
const char* name_of(T value) {
  return boost::describe::enum_to_string(value, "");
}

template <DescribedEnum T>
std::vector<std::string_view> names_of() {
  std::vector<std::string_view> names;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
      [&](auto entry) { names.emplace_back(entry.name); });
  return names;
}

template <DescribedEnum T>
void to_json(Json& json, T value) {
  json = name_of(value);
}

template <DescribedEnum T>
void from_json(const Json& json, T& value) {
  if (!boost::describe::enum_from_string(json.get_ref<const std::string&>().c_str(), value))
    throw std::logic_error("no enumerator is called " + json.dump());
}

inline void to_json(Json& json, Interval interval) {
  json = Json::array({interval.low, interval.high});
}
inline void from_json(const Json& json, Interval& interval) { interval = {json[0], json[1]}; }

}  // namespace saddle

/// A vector is a list of numbers.
template <class S, int Size>
struct nlohmann::adl_serializer<Eigen::Matrix<S, Size, 1>> {
  static void to_json(saddle::Json& json, const Eigen::Matrix<S, Size, 1>& vector) {
    json = saddle::to_list(vector.template cast<double>());
  }
  static void from_json(const saddle::Json& json, Eigen::Matrix<S, Size, 1>& vector) {
    vector = saddle::vector_from(json).cast<S>();
  }
};
