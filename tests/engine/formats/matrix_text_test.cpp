#include "engine/formats/matrix_text.h"

#include "tests/engine/formats/support.h"

namespace saddle {
namespace {

TEST(MatrixText, ReadsWhatNumPyPrintsAndPeopleType) {
  const ComplexMatrix expected{{0.5, Complex(0, -1)}, {Complex(0.25, 1), -2}};
  for (const char* text :
       {"[[ 0.5 +0.j -0.  -1.j]\n [ 0.25+1.j -2.  +0.j]]",
        "array([[ 0.5 +0.j, -0.  -1.j],\r\n       [ 0.25+1.j,\n -2.  +0.j]], dtype=complex64)",
        "[[5.0e-01+0.e+00j 0.0e+00-1.e+00j]\n [2.5e-01+1.e+00j -2.0e+00+0.e+00j]]",
        "[[(0.5+0j), -1j], [(0.25+1j), (-2+0j)]]", "1/2 -i\n1/4+i −2", "[0.5, -1i; 0.25 + 1i, -2]",
        "0.5\t-j\n0.25+j\t-2\n", "0,5\t-j\n0.25+j\t-2", "{{1/2, -I}, {1/4 + I, -2}}",
        "0.5, -i; 0.25 + i, -2",
        "2×2 Matrix{ComplexF64}:\n  0.5+0.0im   0.0-1.0im\n 0.25+1.0im  -2.0+0.0im",
        "   0.5000 + 0.0000i   0.0000 - 1.0000i\n   0.2500 + 1.0000i  -2.0000 + 0.0000i",
        "        [,1]  [,2]\n[1,] 0.50+0i  0-1i\n[2,] 0.25+1i -2+0i",
        "\\rho = \\frac{1}{4}\\begin{pmatrix} 2 & -4i \\\\ 1+4i & -8 \\end{pmatrix}"}) {
    EXPECT_EQ(read_matrix_text(text), expected) << text;
  }
  EXPECT_EQ(read_matrix_text(matrix_text(expected / 3)), expected / 3);
}

TEST(MatrixText, ACellsFormulaIsSplitIntoItsParts) {
  for (const auto& [text, re, im] : std::vector<std::tuple<const char*, Json, Json>>{
           {"-1/3", "-1/3", 0},
           {"2i", 0, 2},
           {"1e-3-2e+2j", 0.001, -200},
           {"-i/2", 0, "-1/2"},
           {"a + b*i", "a", "b"},
           {"i*sin(t) + cos(t)", "cos(t)", "sin(t)"},
           {"(1 + i)/sqrt(2)", "1/sqrt(2)", "1/sqrt(2)"},
           {"pi - 2 I", "pi", -2}}) {
    EXPECT_EQ(read_complex_cell(text), (ComplexCell{re, im})) << text;
  }
  for (const char* text : {"", "i*i", "1/i", "i^2", "2^i", "nan", "1 +", "2,5"})
    EXPECT_NE(refusal_of([&] { read_complex_cell(text); }), "") << text;
}

TEST(MatrixText, RandomCellsReadBackExactly) {
  const std::vector<Json> parts{
      0,   0,      1,    -2,      1.0 / 3, -1e-20, 1e14,          "1/3",       "-1/3",
      "a", "gain", "-b", "a + b", "a -b",  "(a)",  "(a+1)*(b-1)", "sqrt(2)/2", "2^-a"};
  Random random(5, Purpose::search);
  for (int round = 0; round < 1000; ++round) {
    Json matrix{{"re", Json::array()}, {"im", Json::array()}};
    const Index width = 1 + random.below(3);
    const bool real = random.below(2) == 0;
    for (Index i = 0, height = 1 + random.below(3); i < height; ++i) {
      for (Index j = 0; j < width; ++j) {
        const ComplexCell cell{any_of_these(parts, random), real ? Json(0)
                                                            : i + j == 0
                                                                ? Json(-1)
                                                                : any_of_these(parts, random)};
        ASSERT_EQ(read_complex_cell(complex_cell_text(cell)), cell) << complex_cell_text(cell);
        matrix["re"][i][j] = cell.re;
        matrix["im"][i][j] = cell.im;
      }
    }
    if (real) matrix.erase("im");
    const std::string text = matrix_cells_text(matrix);
    Json read;
    ASSERT_EQ(refusal_of([&] { read = read_matrix_cells(text); }), "") << text;
    ASSERT_EQ(read, matrix) << text;
  }
}

TEST(MatrixText, SaysWhatIsWrong) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"[[1 ... 2]\n [3 ... 4]]", "threshold"},
           {"1 2\n3", "row 2 has 1"},
           {"1 2\n3 x", "\"x\" is not defined"},
           {"1 2\n3 4*", "row 2, column 2: \"4*\" is not a number"},
           {"1 2\n3 exp(i)",
            "row 2, column 2: \"exp(i)\" is not a number: write the real and imaginary parts "
            "apart"},
           {"1 2 3\n4 5 6", "this is 2 × 3"},
           {"", "1 to 1024 rows"}}) {
    EXPECT_TRUE(mentions(refusal_of([&] { return read_matrix_text(text); }), message));
  }
}

}  // namespace
}  // namespace saddle
