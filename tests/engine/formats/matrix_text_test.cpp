#include "engine/formats/matrix_text.h"

#include "tests/support.h"

namespace saddle {
namespace {

TEST(MatrixText, ReadsWhatNumPyPrintsAndPeopleType) {
  const ComplexMatrix expected{{0.5, Complex(0, -1)}, {Complex(0.25, 1), -2}};
  for (const char* text :
       {"[[ 0.5 +0.j -0.  -1.j]\n [ 0.25+1.j -2.  +0.j]]",
        "array([[ 0.5 +0.j, -0.  -1.j],\r\n       [ 0.25+1.j,\n -2.  +0.j]], dtype=complex64)",
        "[[5.0e-01+0.e+00j 0.0e+00-1.e+00j]\n [2.5e-01+1.e+00j -2.0e+00+0.e+00j]]",
        "[[(0.5+0j), -1j], [(0.25+1j), (-2+0j)]]", "1/2 -i\n1/4+i −2", "[0.5, -1i; 0.25 + 1i, -2]",
        "0.5\t-j\n0.25+j\t-2\n"}) {
    EXPECT_EQ(read_matrix_text(text), expected) << text;
  }
  EXPECT_EQ(read_matrix_text(matrix_text(expected / 3)), expected / 3);
}

TEST(MatrixText, SaysWhatIsWrong) {
  for (const auto& [text, message] :
       std::vector<std::pair<std::string, std::string>>{{"[[1 ... 2]\n [3 ... 4]]", "threshold"},
                                                        {"1 2\n3", "row 2 has 1"},
                                                        {"1 2\n3 x", "\"x\" is not defined"},
                                                        {"", "1 to 1024 rows"}}) {
    EXPECT_TRUE(mentions(refusal_of([&] { return read_matrix_text(text); }), message));
  }
}

}  // namespace
}  // namespace saddle
