#pragma once

#include <cstring>
#include <optional>
#include <variant>
#include <vector>

#include "engine/base/fields.h"

// Any plain struct as bytes, to cross between the page and its workers. Both ends are the same
// program, so the bytes have no version and are not checked. They are never stored.
namespace saddle {

using Bytes = std::vector<std::uint8_t>;

namespace wire {

/// Passes a value through a stream, which either writes it or fills it in. `stream.size(n)` is n
/// when writing, and what was written in its place when reading.
template <class Stream, class T>
void pass(Stream& stream, T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Complex>) {
    stream.bytes(&value, sizeof value);
  } else if constexpr (std::is_same_v<T, Json>) {
    std::string text = Stream::kReads ? "" : to_text(value);
    pass(stream, text);
    if (Stream::kReads) value = Json::parse(text);
  } else if constexpr (std::is_base_of_v<Eigen::PlainObjectBase<T>, T>) {
    if constexpr (T::SizeAtCompileTime == Eigen::Dynamic) {
      const Index rows = stream.size(value.rows());
      const Index columns = stream.size(value.cols());
      if (Stream::kReads) value.resize(rows, columns);
    }
    stream.bytes(value.data(), value.size() * sizeof(typename T::Scalar));
  } else if constexpr (kIs<T, std::vector> || kIs<T, std::basic_string>) {
    const std::size_t size = stream.size(value.size());
    if (Stream::kReads) value.resize(size);
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      stream.bytes(value.data(), size * sizeof(typename T::value_type));
    } else {
      for (auto& entry : value) pass(stream, entry);
    }
  } else if constexpr (kIs<T, std::optional>) {
    const bool present = stream.size(value.has_value()) != 0;
    if (Stream::kReads && present != value.has_value()) value = present ? T(std::in_place) : T();
    if (present) pass(stream, *value);
  } else if constexpr (kIs<T, std::variant>) {
    const std::size_t index = stream.size(value.index());
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((Stream::kReads && index == I ? void(value.template emplace<I>()) : void()), ...);
    }(std::make_index_sequence<std::variant_size_v<T>>());
    std::visit([&](auto& alternative) { pass(stream, alternative); }, value);
  } else {
    auto& [... fields] = value;
    (pass(stream, fields), ...);
  }
}

/// The sizes go after all the data, last first. So a list that grows moves nothing before its end,
/// and one report begins as the last did.
class Writer {
 public:
  static constexpr bool kReads = false;

  void bytes(const void* from, std::size_t count) {
    const auto* first = static_cast<const std::uint8_t*>(from);
    bytes_.insert(bytes_.end(), first, first + count);
  }
  std::uint32_t size(std::size_t size) { return sizes_.emplace_back(size); }
  Bytes finish() && {
    std::ranges::reverse(sizes_);
    bytes(sizes_.data(), sizes_.size() * sizeof(std::uint32_t));
    return std::move(bytes_);
  }

 private:
  Bytes bytes_;
  std::vector<std::uint32_t> sizes_;
};

class Reader {
 public:
  static constexpr bool kReads = true;

  explicit Reader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  void bytes(void* to, std::size_t count) {
    std::copy_n(rest_.data(), count, static_cast<std::uint8_t*>(to));
    rest_ = rest_.subspan(count);
  }
  std::uint32_t size(std::size_t /*present*/) {
    std::uint32_t size = 0;
    std::memcpy(&size, rest_.last(sizeof size).data(), sizeof size);
    rest_ = rest_.first(rest_.size() - sizeof size);
    return size;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

}  // namespace wire

template <class T>
Bytes encode(const T& value) {
  wire::Writer writer;
  wire::pass(writer, const_cast<T&>(value));
  return std::move(writer).finish();
}

/// Overwrites a value, and so reuses its memory.
template <class T>
void decode(std::span<const std::uint8_t> bytes, T& value) {
  wire::Reader reader(bytes);
  wire::pass(reader, value);
}

template <class T>
T decode(std::span<const std::uint8_t> bytes) {
  T value{};
  decode(bytes, value);
  return value;
}

}  // namespace saddle
