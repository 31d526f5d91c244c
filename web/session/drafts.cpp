#include "web/session/drafts.h"

#include <boost/algorithm/string.hpp>

#include "engine/scenario/places.h"

namespace saddle {
namespace {

std::vector<std::string> dotted_words(std::string_view name) {
  std::vector<std::string> words;
  return boost::split(words, name, boost::is_any_of("."));
}

/// None if the name is of the thing that was removed.
std::optional<std::string> renumbered(const std::string& name, std::string_view pattern,
                                      Index removed) {
  const std::vector<std::string> wanted = dotted_words(pattern);
  std::vector<std::string> words = dotted_words(name);
  const auto fits = [](const std::string& word, const std::string& with) {
    return with == "#" ? std::ranges::all_of(word, boost::is_digit()) : with == "*" || with == word;
  };
  if (!std::ranges::starts_with(words, wanted, fits)) return name;
  std::string& number = words[std::ranges::find(wanted, "#") - wanted.begin()];
  const Index index = std::stoi(number);
  if (index == removed) return std::nullopt;
  if (index > removed) number = std::to_string(index - 1);
  return boost::join(words, ".");
}

}  // namespace

void Drafts::begin_frame() {
  for (const auto& [pattern, removed] : std::exchange(removals_, {})) {
    if (in_step()) break;
    for (auto& [name, draft] : std::exchange(drafts_, {})) {
      if (const auto next = renumbered(name, pattern, removed)) drafts_[*next] = std::move(draft);
    }
  }
  shown_.clear();
  shown_on_ = document_.current();
}

const Drafts::Draft* Drafts::show(const std::string& name, const std::string& value,
                                  const Setter& set, bool formula) {
  const auto found = drafts_.find(name);
  if (found == drafts_.end()) return nullptr;
  Draft& draft = found->second;
  const bool settled = shown_on_.lock() == document_.committed();
  const bool changed_by_keys = draft.tried_on.lock() == shown_on_.lock();
  if (value != draft.over && (!changed_by_keys || (settled && !formula))) {
    // A preview only hides it, since the gesture may come back to where it began.
    if (settled) drafts_.erase(found);
    return nullptr;
  }
  if (settled) draft.over = value;
  if (!std::ranges::contains(shown_, name, &Field::name)) shown_.push_back({name, set});
  return &draft;
}

void Drafts::type(const std::string& name, const std::string& value, const Setter& set,
                  std::string text) {
  const auto [entry, fresh] = drafts_.try_emplace(name, Draft{.plays = true, .over = value});
  entry->second.text = std::move(text);
  if (fresh) shown_.push_back({name, set});
  std::erase(since_step_, name);
  since_step_.push_back(name);
  typed_ = true;
}

bool Drafts::outdated() const {
  return std::ranges::any_of(shown_, [&](const Field& field) {
    return drafts_.contains(field.name) &&
           drafts_.at(field.name).tried_on.lock() != document_.current();
  });
}

// Text that is back to what it was changes nothing, even where it shows a rounded value.
Change Drafts::change_of(const Fields& fields) const {
  return [this, fields](Edit& edit) {
    for (const Field* field : fields) {
      const Draft& draft = drafts_.at(field->name);
      if (draft.text != draft.over) field->set(edit, draft.text);
    }
  };
}

std::optional<Refusal> Drafts::apply(Revision& revision, const Fields& fields) {
  try {
    revision = revised(revision, change_of(fields), gallery_);
  } catch (const Refusal& refusal) {
    return refusal;
  }
  for (const Field* field : fields) drafts_.at(field->name).plays = true;
  return std::nullopt;
}

// Each is tried alone, since one that is wrong must not hold up the rest. Then those that are left
// are tried together, and any success gives the others another turn.
Revision Drafts::resolve(const Document::Shared& base) {
  typed_ = false;
  Revision revision{base};
  Fields left;
  for (const Field& field : shown_) {
    if (!drafts_.contains(field.name)) continue;
    drafts_.at(field.name).plays = false;
    left.push_back(&field);
  }
  for (bool progress = true; progress;) {
    std::map<const Field*, std::string> refusals;
    for (const Field* field : left) {
      if (const auto refusal = apply(revision, {field})) {
        Draft& draft = drafts_.at(field->name);
        draft.fault = explained(*refusal, revision, change_of({field}), draft.text);
        refusals[field] = refusal->what();
      }
    }
    progress = refusals.size() < left.size() || apply_together(revision, left, refusals);
    std::erase_if(left, [&](const Field* field) { return drafts_.at(field->name).plays; });
  }
  return revision;
}

// A draft that meets the same refusal in company is wrong by itself, and is left out. If none does,
// they have got further together, and the new refusal is the one to mend.
bool Drafts::apply_together(Revision& revision, Fields fields,
                            std::map<const Field*, std::string> own_refusals) {
  while (fields.size() > 1) {
    const auto refusal = apply(revision, fields);
    if (!refusal) return true;
    const auto wrong = std::ranges::find_if(
        fields, [&](const Field* field) { return own_refusals[field] == refusal->what(); });
    if (wrong != fields.end()) {
      fields.erase(wrong);
      continue;
    }
    const Fault fault = explained(*refusal, revision, change_of(fields), "");
    for (const Field* field : fields) {
      Draft& draft = drafts_.at(field->name);
      draft.fault = draft.text == fault.formula
                        ? fault
                        : Fault{refusal_in_words(*revision.scenario, *refusal), false};
    }
    break;
  }
  return false;
}

void Drafts::mark_tried() {
  for (const Field& field : shown_) {
    if (drafts_.contains(field.name)) drafts_.at(field.name).tried_on = document_.current();
  }
}

void Drafts::commit(bool stepped) {
  std::erase_if(drafts_, [](const auto& entry) { return entry.second.plays; });
  if (stepped) since_step_.clear();
}

void Drafts::cancel(const std::string& name) {
  drafts_.erase(name);
  for (auto& [other, draft] : drafts_) draft.plays = false;
}

bool Drafts::can_take_back() const {
  return std::ranges::any_of(since_step_,
                             [&](const std::string& name) { return drafts_.contains(name); });
}

bool Drafts::take_back() {
  for (; !since_step_.empty(); since_step_.pop_back()) {
    if (drafts_.erase(since_step_.back()) > 0) return true;
  }
  return false;
}

void Drafts::clear() { drafts_.clear(); }

void Drafts::drop(std::string_view prefix) {
  std::erase_if(drafts_, [&](const auto& entry) { return entry.first.starts_with(prefix); });
}

// The rest of this frame still shows the fields under their old names.
void Drafts::renumber(std::string pattern, Index removed) {
  removals_.emplace_back(std::move(pattern), removed);
}

}  // namespace saddle
