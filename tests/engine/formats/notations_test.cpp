#include <fmt/format.h>

#include "engine/formula/cells.h"
#include "tests/engine/formats/support.h"

namespace saddle {
namespace {

/// What a notation puts round a matrix, between its rows and between its cells.
struct Notation {
  const char* before;
  const char* between_rows;
  const char* between_cells;
  const char* after;
};

constexpr auto kNotations = std::to_array<Notation>({
    {"", "\n", ",", "\n"},
    {"\ufeff", "\r\n", ";", "\r\n"},
    {"", "\r", "\t", ""},
    {"", "\n", " ", ""},
    {"\"", "\"\n\"", "\",\"", "\""},
    {"[[", "]\n [", " ", "]]"},
    {"array([[", "],\n       [", ", ", "]], dtype=float32)"},
    {"import torch\nA = torch.tensor([\n  [", "],  # a row\n  [", ", ", "],\n])\nprint(A)"},
    {"((", "), (", ", ", "))"},
    {"A = [", "; ", ", ", "];"},
    {"A = [", " % a row\n     ", " ", "]"},
    {"", "; ", " ", ""},
    {"A =\n\n    ", "\n    ", "    ", "\n"},
    {"3×3 Matrix{Float64}:\n ", "\n ", "  ", ""},
    {"[", "]\n[", " ", "]"},
    {"Out[7]= {{", "}, {", ", ", "}}"},
    {"MatrixForm[{{", "}, {", ", ", "}}]"},
    {"A <- rbind(c(", "), c(", ", ", "))"},
    {"\\[ A = \\begin{bmatrix} ", " \\\\[2pt] ", " & ", " \\end{bmatrix}. \\]"},
    {"\\begin{tabular}{|c|c|}\\hline % payoffs\n$", "$ \\\\ \\hline\n$", "$ & $",
     "$\\\\\\hline\\end{tabular}"},
    {"", " \\\\\n", " & ", ""},
    {"```\n| | |\n|--:|--:|\n| ", " |\n| ", " | ", " |\n```"},
});

TEST(Notations, EachGivesTheMatrixThatWasWritten) {
  Random random(1, Purpose::search);
  for (int round = 0; round < 30 * std::ssize(kNotations); ++round) {
    const Notation& notation = kNotations[round % kNotations.size()];
    Json matrix = Json::array();
    std::vector<std::string> rows;
    const Index width = 2 + random.below(5);
    for (Index i = 2 + random.below(5); i > 0; --i) {
      std::vector<std::string> cells;
      Json& row = matrix.emplace_back();
      for (Index j = 0; j < width; ++j) {
        const Index whole = random.below(41) - 20;
        const std::array forms{fmt::format("{}", whole), fmt::format("{}.25", whole),
                               fmt::format("{}/7", whole), fmt::format("{}e-3", whole)};
        row.push_back(cell_value(cells.emplace_back(any_of_these(forms, random))));
      }
      rows.push_back(joined_by(cells, notation.between_cells));
    }
    const std::string text =
        notation.before + joined_by(rows, notation.between_rows) + notation.after;
    ASSERT_TRUE(mentions(payoffs_of(text), "[" + matrix.dump() + ",")) << text;
  }
}

TEST(Notations, RsPrintedMatrixOfAnySize) {
  for (Index width = 2; width < 8; ++width) {
    std::string text = "    ";
    Json matrix = Json::array();
    for (Index j = 0; j < width; ++j) text += fmt::format(" [,{}]", j + 1);
    for (Index i = 0; i < 3; ++i) {
      text += fmt::format("\n[{},]", i + 1);
      for (Index j = 0; j < width; ++j) {
        matrix[i][j] = 3 * i - j * j;
        text += fmt::format("{:5}", 3 * i - j * j);
      }
    }
    EXPECT_TRUE(mentions(payoffs_of(text), "[" + matrix.dump() + ",")) << text;
  }
}

TEST(Notations, RsDimnamesNameTheStrategies) {
  const Json game = table_of(
      R"(matrix(c(1, 2, 3, 4), 2, byrow = T, dimnames = list(c("U", "D"), c("1", "2"))))")["game"];
  EXPECT_EQ(game["payoffs"][0].dump(), "[[1,2],[3,4]]");
  EXPECT_EQ(game["strategies"].dump(), R"([["U","D"],["1","2"]])");
}

TEST(Notations, MarksOfBooksAndAccounts) {
  EXPECT_EQ(payoffs_of("(3*, 2*)\t(0, 1)\n(1, 0)\t(2*, 3*)"), "[[[3,0],[1,2]],[[2,1],[0,3]]]");
  EXPECT_EQ(payoffs_of("$ 5.00\t$ -\n$ (3.00)\t$ 1.00"), "[[[5,0],[-3,1]],[[-5,0],[3,-1]]]");
}

TEST(Notations, WhatProgramsPrintAndPeopleWrite) {
  for (const char* text :
       {"     [,1] [,2]\n[1,]    3    1\n[2,]    2    4",
        "  V1 V2\n1  3  1\n2  2  4",
        "   0  1\n0  3  1\n1  2  4",
        "\"\",\"V1\",\"V2\"\n\"1\",3,1\n\"2\",2,4",
        "matrix(c(3, 2, 1, 4), nrow = 2)",
        "matrix(c(3, 1, 2, 4), 2, 2, byrow = TRUE)",
        "cbind(L = c(3, 2), R = c(1, 4))",
        "[3 ...\n 1; 2 4]",
        "[3 ... first row\n 1; 2 4]",
        "3*,1\n2,4*",
        "3 1;\n2 4;",
        "[[np.float64(3.0), np.int64(1)], [2, 4]]",
        "[array([3, 1]), array([2, 4])]",
        "+---+---+\n| 3 | 1 |\n+---+---+\n| 2 | 4 |\n+---+---+",
        "[(3, 1), (2, 4)]",
        "\\left(\\begin{array}{rr} \\phantom{-}3 & \\mathbf{1} \\\\ 2 & 4 \\end{array}\\right)",
        "Week 3\n3 1\n2 4",
        "10 20\nLow 3 1\nHigh 2 4",
        "3&1\n2&4",
        "\\bordermatrix{& L & R \\cr U & 3 & 1 \\cr D & 2 & 4}",
        "# my game\n3 1\n2 4\nSource: my notes"}) {
    EXPECT_EQ(payoffs_of(text), "[[[3,1],[2,4]],[[-3,-1],[-2,-4]]]") << text;
  }
}

TEST(Notations, PairsAndTwoNamedMatrices) {
  for (const char* text :
       {"[[(3, 1), (0, 2)], [(1, 4), (2, 0)]]", "A = [3 0; 1 2]; B = [1 2; 4 0];",
        "A = np.array([[3, 0], [1, 2]])\nB = np.array([[1, 2], [4, 0]])\nnash.Game(A, B)",
        "$A = \\begin{pmatrix}3&0\\\\1&2\\end{pmatrix}, B = "
        "\\begin{pmatrix}1&2\\\\4&0\\end{pmatrix}$",
        "U & 3,1 & 0,2 \\\\\nD & 1,4 & 2,0", "   L     R\nU  3, 1  0, 2\nD  1, 4  2, 0",
        "[3,1] [0,2]\n[1,4] [2,0]", "2 2\n\n3 0\n1 2\n\n1 2\n4 0",
        "| | L | R |\n|-|-|-|\n| **U** | **3**, 1 | 0, _2_ |\n| D | $1, 4$ | `2, 0` |",
        "\\begin{game}{2}{2}[Ann][Bo]\n & $L$ & $R$\\\\\n$U$ & $3,1$ & $0,2$\\\\\n$D$ & $1,4$ & "
        "$2,0$\n\\end{game}",
        "\\begin{tabular}{cc|c|c|} & \\multicolumn{1}{c}{} & \\multicolumn{2}{c}{Player 2}\\\\ & & "
        "$L$ & $R$ "
        "\\\\\\cline{3-4}\\multirow{2}*{Player 1} & $U$ & $(3,1)$ & $(0,\\underline{2})$ \\\\ & "
        "$D$ & "
        "$(1,4^*)$ & $(2,0)$ \\\\\\end{tabular}"}) {
    EXPECT_EQ(payoffs_of(text), "[[[3,0],[1,2]],[[1,2],[4,0]]]") << text;
  }
}

TEST(Notations, FractionsRootsAndFactorsKeepTheirValues) {
  const Matrix expected{{0.5, -1.0 / 3}, {std::sqrt(2), 0}};
  for (const char* text :
       {"\\begin{pmatrix} \\frac12 & -\\tfrac{1}{3} \\\\ \\sqrt{2} & 0 \\end{pmatrix}",
        "\\frac{1}{6}\\begin{pmatrix} 3 & -2 \\\\ 6\\sqrt{2} & 0 \\end{pmatrix}",
        "0{,}5 & -1/3 \\\\ \\sqrt2 & 0", "{{5.*^-1, -(1/3)}, {Sqrt[2], 0}}",
        "[1//2 -1//3; sqrt(2) 0]", "[[Fraction(1, 2), Fraction(-1, 3)], [np.sqrt(2), 0]]",
        "np.array([[3, -2], [6*2**0.5, 0]]) / 6", "A = -0.5 * [-1 2/3; -sqrt(8) 0]"}) {
    const Json rows = table_of(text)["game"]["payoffs"][0];
    EXPECT_LT((read_constant_rows(Node(rows, ""), 2, 2) - expected).norm(), 1e-15) << text;
  }
}

TEST(Notations, WhatCannotBeReadHasItsPlaceAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"[[1 2 ... 3]\n ...\n [1 2 ... 4]]", "row 1, column 3: the dots stand for entries"},
           {"\\begin{pmatrix} 1 & 2 \\\\ \\vdots & 3 \\end{pmatrix}", "row 2, column 1: the dots"},
           {"[[1, 2], [3]]", "row 2, column 2: the cell is empty: row 2 has 1 cell"},
           {"[[1, 2], [3, 4]", "a bracket is never closed"},
           {"\\begin{pmatrix} 1 & 2", "\\end{pmatrix}\" is missing"},
           {"[1 2; 3 4]'", "\"'\" beside the matrix"},
           {"np.array([[1, 2], [3, 4]]).T", "\".T\" beside the matrix"},
           {"A = [1 2; 3 4]; B = A';", "\"B = A'\" is not worked out"},
           {"1 2 3\n4 5 6\noops 7", "row 3, column 1"},
           {"1 - 2\n3 - 4", "\"1 - 2\" is not a number"},
           {",L,M,R\nU,1,,2\nD,3,,4", "row 2, column 3: the cell is empty"},
           {",L,M,R\nU,NA,1,2\nD,NA,3,4", "column 2: these may be notes"},
           {"1 + [1 2; 3 4]", "\"1 +\" beside the matrix"},
           {"[1 2; 3 4] * [5 6; 7 8]", "beside the matrix"},
           {"t(matrix(c(1, 2, 3, 4), 2))", "beside the matrix"},
           {"\\begin{pmatrix} 1 & 2 \\\\ 3 & 4 \\end{pmatrix}^T", "\"^T\" beside the matrix"},
           {"matrix(c(1, 2, 3), nrow = 2)", "3 entries do not fill"},
           {"A =\n   1.0e+03 *\n   1.0 2.0\n   3.0 4.0", "row 2: MATLAB has scaled"},
           {"  [,1]\n[1,] 1\n  [,2]\n[1,] 2", "row 3: R has wrapped"},
           {"[[1, nan], [2, 3]]", "row 1, column 2: \"nan\" is not a number"},
           {"1\t2\n3\t2-Jan", "row 2, column 2"},
           {"1\t2\n3\t1 1/2", "row 2, column 2: \"1 1/2\" is not a number"},
           {"1\t2\n3\t(4*", "row 2, column 2"},
           {std::string(2000, ',') + "1", "at most 20000 rows, 1100 columns"},
           {std::string(5 << 20, '1'), "larger than 4 MiB"}}) {
    EXPECT_TRUE(mentions(payoffs_of(text), message)) << text.substr(0, 80);
  }
}

}  // namespace
}  // namespace saddle
