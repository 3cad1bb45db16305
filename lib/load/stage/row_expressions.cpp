#include "load/stage/row_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/schema/schema.hpp"
#include "formats/schema/wording.hpp"
#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/expression.hpp"
#include "load/failures.hpp"

namespace sortie::stage {
namespace {

constexpr std::size_t kMaxExpressionBytes = 4096;

/// In the order of `Slot`.
constexpr std::array<std::pair<std::string_view, Timing>, 11> kGunNames{{{"t", Timing::shot},
                                                                         {"burst", Timing::shot},
                                                                         {"shot", Timing::shot},
                                                                         {"bearing", Timing::shot},
                                                                         {"facing", Timing::shot},
                                                                         {"x", Timing::shot},
                                                                         {"y", Timing::shot},
                                                                         {"lane", Timing::bullet},
                                                                         {"index", Timing::bullet},
                                                                         {"layer", Timing::bullet},
                                                                         {"age", Timing::flight}}};

/// The expression names a cell whose mistake has been reported already.
struct NamesAWrongCell {};

bool is_point_of_expressions(const Node& numbers) {
  return numbers["$ref"].text().ends_with("/pointOfExpressions");
}

/// The schema of a field's numbers, if they may be expressions.
const Node* number_schema_of(const Node& field) {
  static const Node& common = built_in_schema_document("common.schema.json")["definitions"];
  static const Node& tick = built_in_schema_document("stage.schema.json")["definitions"]["tick"];
  const Node& points = field["items"] ? field["items"] : field;
  if (is_point_of_expressions(points)) return &common["coordinateExpression"];
  if (field["$ref"].text() == "#/definitions/tick") return &tick;
  return field["type"].at(1).text() == "string" && field["maximum"] ? &field : nullptr;
}

bool is_nameable(const Node& field) {
  return number_schema_of(field) != nullptr && !is_point_of_expressions(field) && !field["items"];
}

bool takes_whole_numbers(const Node& numbers) { return numbers["type"].at(0).text() == "integer"; }

Span place_in_cell(const Node& cell, std::string_view text, std::size_t begin, std::size_t end) {
  const Span span = cell.span();
  const std::size_t start = span.text().find(text);
  if (start == std::string_view::npos) return span;
  return span.source->span(span.begin + start + begin, span.begin + start + end);
}

double difficulty_number(const Loading& loading) {
  const std::vector<std::string>& names = loading.model.difficulties;
  const auto chosen = std::ranges::find_if(names, [&](const std::string& name) {
    return lower_case(name) == lower_case(loading.origin.overrides.difficulty);
  });
  return chosen == names.end() ? 0 : static_cast<double>(chosen - names.begin());
}

Term reading(Slot slot) {
  return {.op = Term::Op::parameter, .parameter = static_cast<std::uint8_t>(slot)};
}

/// Throws if a formula, whatever its names stand for, has no good value. Returns it if it is known.
std::optional<double> value_at_load(const Formula& formula, const Files& files) {
  const auto divides_by_zero = [](const Term& term) {
    return divides(term.op) && term.immediate && term.number == 0;
  };
  if (formula.timing != Timing::load) {
    if (std::ranges::count(formula.terms, Term::Op::choose, &Term::op) == 0 &&
        std::ranges::any_of(formula.terms, divides_by_zero))
      throw Error(diagnose({.status = Status::division_by_zero, .place = formula.where}, files));
    return {};
  }
  const Numbers value = Evaluator().evaluate(formula.terms, nullptr, 1, nullptr);
  if (!are_within(value, 1, formula.min, formula.max))
    throw Error(diagnose(formula.failure_of(value.all), files));
  return value.all;
}

}  // namespace

bool may_hold_expressions(const Node& row) {
  return std::ranges::any_of(row.children(), [](const Node& member) {
    if (!member.is_string()) return may_hold_expressions(member);
    const std::string_view key = member.key();
    return key != "type" && !key.ends_with("Id") && key != "name" && key != "comment";
  });
}

Node RowExpressions::worked_out(const Node& member) {
  const Node& field = scope_.fields[member.key()];
  const bool holds_points = is_point_of_expressions(field) || field["items"];
  // A point that is text reads "(1, 2)".
  if (number_schema_of(field) == nullptr || member.is_string() == holds_points) return member;
  return worked_out(member, member, 0);
}

Node RowExpressions::worked_out(const Node& value, const Node& member, int axis) {
  if (value.is_string()) {
    if (value.as_point() && &value != &member) return value;
    const std::optional<Term>& term = cell_of(value, member, axis).term;
    if (!term) return value;
    if (term->op == Term::Op::number)
      return Node::make_number(term->number, value.span()).with_key(value.key(), value.key_span());
    if (scope_.is_gun) return value;
    // The copy gives each event of a wave text of its own, to find its formula by.
    const std::string_view text = keep_text(loading_.origin.files, value.text());
    loading_.drawn[text.data()] = static_cast<std::uint32_t>(loading_.model.drawn.size());
    Formula& drawn = loading_.model.drawn.emplace_back(std::move(formulas.all.back()));
    if (member.key() == "velocity") drawn.scale = 1 / loading_.units.ticks;
    formulas = {};
    return Node::make_string(text, value.span()).with_key(value.key(), value.key_span());
  }
  if (!may_hold_expressions(value)) return value;
  std::vector<Node> parts;
  for (const Node& part : value.children()) {
    const bool is_y = value.is_list() ? !parts.empty() : part.key() == "y";
    parts.push_back(worked_out(part, member, is_y ? 1 : 0));
  }
  return value.with_children(loading_.origin.files, parts);
}

Node RowExpressions::worked_out_row() {
  std::vector<Node> members;
  for (const Node& member : row_.children()) members.push_back(worked_out(member));
  return row_.with_children(loading_.origin.files, members);
}

const RowExpressions::Cell& RowExpressions::cell_of(const Node& value, const Node& member,
                                                    int axis) {
  const auto [found, is_new] = cells_.try_emplace(&value);
  Cell& cell = found->second;
  if (!is_new) return cell;
  try {
    if (!loading_.is_wrong(value)) cell.term = compile(value, member, axis);
  } catch (const Error& error) {
    loading_.diagnostics.add(error.diagnostic());
    loading_.diagnostics.taint(row_.span());
  } catch (const NamesAWrongCell&) {
    loading_.diagnostics.taint(value.span());
  }
  cell.is_open = false;
  return cell;
}

Term RowExpressions::compile(const Node& value, const Node& member, int axis) {
  const std::string_view text = trimmed(value.text());
  if (text.size() > kMaxExpressionBytes) {
    fail(code::kLimit, value.span(),
         fmt::format("an expression is past the limit of {} bytes", kMaxExpressionBytes));
  }
  const Node& numbers = *number_schema_of(scope_.fields[member.key()]);
  require_expression(value, numbers);
  const auto late = std::ranges::find(scope_.late, member.key(), &LateField::key);
  const Timing latest = late == scope_.late.end() ? Timing::load : late->latest;
  Formula formula{.field = std::string(member.key_as_written()),
                  .text = std::string(text),
                  .where = place_of(value.span()),
                  .min = numbers["minimum"].number(),
                  .max = numbers["maximum"].number(),
                  .draws_for_each_bullet = member.key().starts_with("bullet")};
  const auto variable = [&](std::string_view name, Span where) {
    Timing timing = formula.draws_for_each_bullet ? Timing::bullet : Timing::shot;
    const Term term = name == "rand" ? Term{.op = Term::Op::random} : term_of(name, where, timing);
    constexpr std::array kWhen{"at load", "once a shot", "once a bullet"};
    if (timing > latest) {
      fail(code::kBadExpression, where,
           fmt::format("{} is worked out {}, so it cannot use {}", in_quotes(formula.field),
                       kWhen[static_cast<std::size_t>(latest)], in_quotes(name)));
    }
    formula.timing = std::max(formula.timing, timing);
    return term;
  };
  const auto place = [&](std::size_t begin, std::size_t end) {
    return place_in_cell(value, text, begin, end);
  };
  compile_expression({text, false, place, variable}, formula.terms, loading_.diagnostics);
  if (takes_whole_numbers(numbers))
    formula.terms.insert(formula.terms.end(), {{Term::Op::add, true, 0, 0.5}, {Term::Op::floor}});
  if (const std::optional<double> known = value_at_load(formula, loading_.origin.files))
    return {.number = *known};

  if (!formulas.all.empty())
    formula.first_draw = formulas.all.back().first_draw + formulas.all.back().draws;
  for (Term& term : formula.terms) {
    if (term.op != Term::Op::random) continue;
    if (formula.first_draw + formula.draws == kSlots) {
      fail(code::kLimit, value.span(),
           fmt::format("this row is past the limit of {} calls of rand", kMaxDraws));
    }
    term = reading(static_cast<Slot>(formula.first_draw + formula.draws++));
  }
  formula.slot = static_cast<Slot>(static_cast<int>(late->slot) + axis);
  formulas.all.push_back(std::move(formula));
  const Slot slot = formulas.all.back().slot;
  formulas.number_of[static_cast<std::size_t>(slot)] =
      static_cast<std::uint8_t>(formulas.all.size());
  return reading(slot);
}

Term RowExpressions::term_of(std::string_view name, Span where, Timing& timing) {
  timing = Timing::load;
  if (name == "difficulty") return {.number = difficulty_number(loading_)};
  if (name == "n" && scope_.repeat) return {.number = static_cast<double>(*scope_.repeat)};
  const auto* known =
      std::ranges::find(kGunNames, name, &std::pair<std::string_view, Timing>::first);
  if (!scope_.is_gun || known == kGunNames.end()) return term_of_field(name, where, timing);
  timing = known->second;
  formulas.names_bearing |= name == "bearing";
  return reading(static_cast<Slot>(known - kGunNames.begin()));
}

Term RowExpressions::term_of_field(std::string_view name, Span where, Timing& timing) {
  if (name.starts_with("bulletAcce") && scope_.fields[name] && !row_[name])
    name = name == "bulletAcceleration" ? "bulletAcceralation" : "bulletAcceleration";
  const Node& field = scope_.fields[name];
  const Node& member = row_[name];
  if (!is_nameable(field)) {
    fail(code::kBadExpression, where, "there is no number called " + in_quotes(name),
         suggestion(name, names(), "names"));
  }
  if (member.is_number()) return {.number = member.number()};
  if (!member) {
    if (!field["default"])
      fail(code::kBadExpression, where, fmt::format("this row has no {}", in_quotes(name)));
    const Dimension dimension(field);
    double usual = loading_.units.convert({}, field["default"].number(), dimension);
    for (int power = 0; power < dimension.per_tick; ++power) usual *= loading_.units.ticks;
    return {.number = usual};
  }
  const Cell& cell = cell_of(member, member, 0);
  if (cell.is_open) {
    fail(code::kBadExpression, where, fmt::format("{} depends on itself", in_quotes(name)),
         "fields cannot name each other in a circle");
  }
  if (!cell.term) throw NamesAWrongCell();
  if (cell.term->op == Term::Op::number) return *cell.term;
  if (!scope_.is_gun) {
    fail(code::kBadExpression, where,
         fmt::format("{} is drawn as the event runs, so no other field can name it",
                     in_quotes(name)));
  }
  timing = formulas.of(static_cast<Slot>(cell.term->parameter))->timing;
  return *cell.term;
}

std::vector<std::string> RowExpressions::names() const {
  std::vector<std::string> names{"difficulty"};
  if (scope_.repeat) names.emplace_back("n");
  for (const auto& known : std::span(kGunNames).first(scope_.is_gun ? kGunNames.size() : 0))
    names.emplace_back(known.first);
  for (const Node& field : scope_.fields.children()) {
    if (is_nameable(field)) names.emplace_back(field.key());
  }
  return names;
}

void RowExpressions::require_expression(const Node& value, const Node& numbers) const {
  const std::string_view text = trimmed(value.text());
  if (!parse_number(text) && (text.find_first_of("+-*/%()<>=!?:,") != std::string_view::npos ||
                              std::ranges::count(names(), text) > 0))
    return;
  const auto mistake = schema::wrong_type(
      value, takes_whole_numbers(numbers) ? schema::kInteger : schema::kNumber, {});
  fail(*mistake.code, value.span(), mistake.message,
       mistake.hint.empty() && nearest_word(text, names()) ? suggestion(text, names(), "names")
                                                           : mistake.hint);
}

}  // namespace sortie::stage
