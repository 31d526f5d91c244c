#include "web/session/batch.h"

#include "engine/base/json_text.h"
#include "engine/simulation/result.h"
#include "web/figures/headless.h"

namespace saddle {

Step read_every(const Json& options) {
  const Node node(options, "");
  return node.has("every") ? whole("every", "", "", 1, {1, 1e15}, {}).read(node).get<Step>() : 0;
}

Mailbox& Batch::fetch(Errand errand) {
  if (errand.wanted.wait) return unstarted_;
  for (auto& [order, mailbox] : entries_) {
    if (order.study == errand.study && order.request == errand.request &&
        order.goal == errand.wanted.goal)
      return mailbox;
  }
  const StartJob order{static_cast<int>(entries_.size()), std::string(errand.study),
                       std::move(errand.request), errand.wanted.goal, Question::none};
  return entries_.emplace_back(order).mailbox;
}

std::optional<Order> Batch::next_order() {
  if (given_ == entries_.size()) return std::nullopt;
  return entries_[given_++].order;
}

bool Batch::receive(const Reply& reply) {
  if (!reply.standing.error.empty()) throw Refusal("", reply.standing.error);
  entries_[reply.id].mailbox.deliver(reply);
  return reply.standing.done;
}

double Batch::progress() const {
  double sum = 0;
  for (std::size_t i = first_; i < entries_.size(); ++i) {
    const Status& status = entries_[i].mailbox.status();
    sum += status.done ? 1 : status.progress.value_or(0);
  }
  return sum / static_cast<double>(std::max(entries_.size() - first_, 1UZ));
}

std::optional<std::vector<Answer>> Batch::answers(const Vector& reference, Question question) {
  std::vector<Answer> all;
  for (Index run = 0; run < std::ssize(scenario_.runs()); ++run) {
    const auto& answer =
        request<WholeRun>({run, reference, question, read_every(options_)}, Needs::numbers);
    if (answer.done) all.push_back(answer);
  }
  return all.size() == scenario_.runs().size() ? std::optional(std::move(all)) : std::nullopt;
}

// A run of strategies measures from an equilibrium, and so waits for the analysis.
std::optional<std::string> Batch::result() {
  const auto& analysis = request<Analysis>({}, Needs::numbers);
  if (!analysis.done && scenario_.game().can.scores) return std::nullopt;
  const auto runs =
      answers(analysis.findings.reference(),
              options_.value("weights", false) ? Question::weights : Question::result);
  if (!runs || !analysis.done) return std::nullopt;
  return to_text(assemble_result(scenario_, analysis.findings, json_of(*runs)));
}

// What a figure asks for may depend on the analysis.
std::optional<std::string> Batch::figure() {
  const PrintOptions options = read_print_options(options_);
  check_figure(scenario_, options);
  const Scene scene = final_scene(scenario_, *this);
  if (!scene.analysis.done && scenario_.game().can.scores) return std::nullopt;
  Printout printout = print(scene, options);
  return printout.finished ? std::optional(std::move(printout.text)) : std::nullopt;
}

std::optional<std::string> Batch::text() {
  first_ = entries_.size();
  if (task_ == "run") return result();
  if (task_ == "figure") return figure();
  if (!reference_) reference_ = prepare_series(scenario_, read_every(options_));
  return answers(*reference_, Question::series).transform(csv_of);
}

}  // namespace saddle
