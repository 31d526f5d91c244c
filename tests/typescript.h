#pragma once

#include <fmt/format.h>

#include <boost/core/demangle.hpp>
#include <map>

#include "engine/base/fields.h"

namespace saddle {

/// Spells C++ types in TypeScript, and declares each struct that it meets.
struct TypeScript {
  std::string declarations;

  template <class T>
  std::string of() {
    if constexpr (std::is_same_v<T, bool>) return "boolean";
    else if constexpr (std::is_arithmetic_v<T>) return "number";
    else if constexpr (std::is_same_v<T, std::string>) return "string";
    else if constexpr (std::is_same_v<T, Json>) return "unknown";
    else if constexpr (kIs<T, std::optional>) return of<typename T::value_type>();
    else if constexpr (kIs<T, std::vector>) return of<typename T::value_type>() + "[]";
    else if constexpr (kIs<T, std::map>)
      return fmt::format("Record<string, {}>", of<typename T::mapped_type>());
    else if constexpr (DescribedEnum<T>) return union_of(names_of<T>());
    else if constexpr (DescribedStruct<T>) return declare<T>();
    else return tuple_of(of<typename T::value_type>(), std::tuple_size_v<T>);
  }

  static std::string union_of(const std::vector<std::string_view>& names) {
    std::string text;
    for (const auto name : names) text += fmt::format("{}\"{}\"", text.empty() ? "" : " | ", name);
    return text;
  }

  static std::string tuple_of(const std::string& entry, std::size_t count) {
    std::string text = "[" + entry;
    for (std::size_t k = 1; k < count; ++k) text += ", " + entry;
    return text + "]";
  }

  template <class T>
  std::string declare() {
    std::string fields;
    for_each_field<T>([&]<class Field>(const std::string& key, Field T::* /*member*/) {
      fields +=
          fmt::format("  {}{}: {};\n", key, kIs<Field, std::optional> ? "?" : "", of<Field>());
    });
    if (fields.empty()) return "object";
    std::string name = boost::core::demangle(typeid(T).name());
    name.erase(0, name.rfind(':') + 1);
    if (declarations.contains("interface " + name + " ")) return name;
    declarations += fmt::format("export interface {} {{\n{}}}\n\n", name, fields);
    return name;
  }
};

}  // namespace saddle
