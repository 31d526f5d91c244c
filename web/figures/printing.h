#pragma once

#include "web/figures/catalogue.h"
#include "web/plot/paper.h"

namespace saddle {

enum class FileFormat : std::uint8_t { svg, pdf, csv };
BOOST_DESCRIBE_ENUM(FileFormat, svg, pdf, csv)

/// What is printed, and how.
struct PrintOptions {
  std::string figure;  ///< An id. Empty for the main figure, and `all` for those on show.
  FileFormat format = FileFormat::svg;
  PaperSize size{{800, 560}, "px"};
  bool dark = false;
  bool title = true;
  bool clock = true;
  bool particles = true;
  bool thumbnail = false;  ///< Without words.
  /// For a frame of a video: the moment at which that ends, and how far the camera has turned.
  std::optional<double> film_end;
  double turn = 0;
};

/// From JSON with the same keys, each of which may be missing.
PrintOptions read_print_options(const Json& json);

/// Refuses a figure that the scenario cannot show, before any work is done for it.
void check_figure(const Scenario& scenario, const PrintOptions& options);

/// A file, as far as the jobs behind it have got.
struct Printout {
  std::string text;  ///< For a PDF, its page as `pdf_page_of` gives it.
  bool finished = true;
  double progress = 1;
  bool turns = false;  ///< Whether turning the camera changes it.
};
BOOST_DESCRIBE_STRUCT(Printout, (), (text, finished, progress, turns))

/// Prints at the scene's moment, with no more timeline than it has used. Only a `draft` has text
/// before it is finished. Throws a Refusal if there is no such figure, or it has no numbers.
Printout print(const Scene& scene, const PrintOptions& options, bool draft = false);

}  // namespace saddle
