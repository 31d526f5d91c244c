#include "engine/base/json_text.h"

#include <fmt/format.h>

#include "engine/base/fields.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace saddle {
namespace {

constexpr std::size_t kMaxJsonBytes = 64 << 20;
constexpr int kMaxJsonDepth = 32;
constexpr std::size_t kMaxJsonKeys = 100;
constexpr std::size_t kMaxJsonValues = 4'000'000;

/// A first pass that builds nothing, so that text past a limit is refused before it takes memory.
class Inspector final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    auto& keys = open_.back();
    if (std::ranges::contains(keys, name))
      refuse(fmt::format("the key {} is given twice", in_quotes(name)));
    if (keys.size() == kMaxJsonKeys)
      refuse(fmt::format("an object has at most {} keys", kMaxJsonKeys));
    keys.push_back(name);
    return true;
  }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    // The line and column say where, so the library's code and its quotation of the text go.
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    refuse(shortened(message.substr(0, message.find("; last read")), 200));
  }

 private:
  [[noreturn]] static void refuse(const std::string& cause) { throw Refusal("JSON", cause); }

  bool count() {
    if (++values_ > kMaxJsonValues)
      refuse(fmt::format("it holds more than {} values", kMaxJsonValues));
    return true;
  }
  bool open() {
    if (open_.size() == kMaxJsonDepth)
      refuse(fmt::format("it is nested over {} deep", kMaxJsonDepth));
    open_.emplace_back();
    return count();
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<std::vector<std::string>> open_;  // the keys so far of each open object or list
  std::size_t values_ = 0;
};

}  // namespace

Json parse_json(std::string_view text) {
  if (text.size() > kMaxJsonBytes) throw Refusal("JSON", "it is larger than 64 MiB");
  Inspector inspector;
  Json::sax_parse(text, &inspector);
  return Json::parse(text);
}

}  // namespace saddle
