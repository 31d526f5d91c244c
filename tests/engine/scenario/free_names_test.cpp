#include "engine/scenario/free_names.h"

#include "tests/support.h"

namespace saddle {
namespace {

TEST(FreeNames, EachNewNameBecomesAParameterOnce) {
  Json scenario{{"parameters", {{"a", "1/2"}}}};
  const Json cells = parse_json(R"j([[1, "a + cost"], {"re": ["sin(pi*b) + cost", "(("]}])j");
  EXPECT_EQ(define_free_names(scenario, cells), (std::vector<std::string>{"cost", "b"}));
  EXPECT_EQ(scenario.dump(), R"({"parameters":{"a":"1/2","cost":1,"b":1}})");
  EXPECT_TRUE(define_free_names(scenario, cells).empty());
}

TEST(FreeNames, StartClearOfAPole) {
  Json scenario = Json::object();
  define_free_names(scenario, Json::array({"1/(1 - d)", "1/(d - q)"}));
  EXPECT_EQ(scenario.dump(), R"({"parameters":{"d":0.5,"q":0.49}})");
}

TEST(FreeNames, TooManyAreRefused) {
  Json scenario = Json::object();
  Json cells = Json::array();
  for (int k = 0; k < 33; ++k) cells.push_back("p" + std::to_string(k));
  EXPECT_TRUE(
      mentions(refusal_of([&] { define_free_names(scenario, cells); }), "at most 32 sliders"));
}

}  // namespace
}  // namespace saddle
