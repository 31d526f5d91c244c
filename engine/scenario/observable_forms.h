#pragma once

#include "engine/scenario/edits.h"

namespace saddle {

using Dimensions = std::vector<Index>;

/// How an observable is written. Each but the first is named by the key that marks it.
enum class ObservableForm : std::uint8_t { pauli, re, measurement, random, classical };
BOOST_DESCRIBE_ENUM(ObservableForm, pauli, re, measurement, random, classical)

ObservableForm form_of(const Json& observable);
Index joint_size(const Dimensions& dimensions);
/// The names of the bases that a player of this dimension can have, apart from a random one.
std::vector<std::string> basis_names(Index dimension);
Json random_observable(bool planted);
/// A matrix to 12 digits, without `im` if it is real.
Json rounded_matrix_json(const ComplexMatrix& matrix);

/// Rewrites one player's observables in other forms, and remarks on whatever that changes.
class ObservableWriter {
 public:
  ObservableWriter(Edit& edit, Dimensions dimensions, int player)
      : edit_(edit), dimensions_(std::move(dimensions)), player_(player) {}

  /// The same R in another form, or as much of it as that form can hold.
  Json written_as(ObservableForm form, const Json& observable);
  /// A Pauli sum where it can be a short one, and otherwise a matrix.
  Json as_operator(const Json& observable);
  Json opposite(const Json& observable);

 private:
  ComplexMatrix matrix(const Json& observable, const Parameters& parameters) const;
  /// The matrix at the parameters' present values.
  ComplexMatrix evaluated(const Json& observable);
  Json measurement(const Json& observable);
  Json classical(const Json& observable);

  Edit& edit_;
  Dimensions dimensions_;
  int player_;
};

}  // namespace saddle
