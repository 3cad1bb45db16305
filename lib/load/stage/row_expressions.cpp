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

/// Far more than any field takes, and still exact for whole numbers.
constexpr double kGreatestVariable = 1e15;

struct KnownName {
  std::string_view name;
  Slot slot;
  Timing timing = Timing::shot;
};

constexpr std::array<KnownName, 19> kGunNames{
    {{"t", Slot::t},
     {"burst", Slot::burst},
     {"shot", Slot::shot},
     {"bearing", Slot::bearing},
     {"facing", Slot::facing},
     {"x", Slot::x},
     {"y", Slot::y},
     {"vx", Slot::vx},
     {"vy", Slot::vy},
     {"playerX", Slot::player_x},
     {"playerY", Slot::player_y},
     {"distance", Slot::distance},
     {"lane", Slot::lane, Timing::bullet},
     {"index", Slot::index, Timing::bullet},
     {"layer", Slot::layer, Timing::bullet},
     {"age", Slot::age, Timing::flight},
     {"bulletX", Slot::bullet_x, Timing::flight},
     {"bulletY", Slot::bullet_y, Timing::flight},
     {"bulletDistance", Slot::bullet_distance, Timing::flight}}};

/// A spawn can use only the first two.
constexpr std::array<KnownName, 7> kEventNames{{{"playerX", Slot::player_x},
                                                {"playerY", Slot::player_y},
                                                {"enemyX", Slot::x},
                                                {"enemyY", Slot::y},
                                                {"vx", Slot::vx},
                                                {"vy", Slot::vy},
                                                {"age", Slot::age, Timing::flight}}};

std::span<const KnownName> names_known_in(const ExpressionScope& scope) {
  if (scope.is_gun) return kGunNames;
  return std::span(kEventNames).first(scope.has_enemy ? kEventNames.size() : 2);
}

const char* when_worked_out(Timing timing, const ExpressionScope& scope) {
  constexpr std::array kWhen{"at load", "once a shot", "once a bullet", "in every step"};
  return timing == Timing::shot && !scope.is_gun ? "as its event runs"
                                                 : kWhen[static_cast<std::size_t>(timing)];
}

void require_short(const Node& cell) {
  if (trimmed(cell.text()).size() <= kMaxExpressionBytes) return;
  fail(code::kLimit, cell.span(),
       fmt::format("an expression is past the limit of {} bytes", kMaxExpressionBytes));
}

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

Span place_in_cell(const Node& cell, std::string_view part) {
  const Span span = cell.span();
  const std::string_view text = trimmed(cell.text());
  const std::size_t start = span.text().find(text);
  if (start == std::string_view::npos) return span;
  const std::size_t begin = span.begin + start + (part.data() - text.data());
  return span.source->span(begin, begin + part.size());
}

bool is_reserved_name(std::string_view name) {
  return name == "difficulty" || name == "n" || is_function_name(name) ||
         std::ranges::count(kGunNames, name, &KnownName::name) > 0 ||
         std::ranges::count(kEventNames, name, &KnownName::name) > 0 ||
         is_nameable(gun_schema()["properties"][name]);
}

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
    if (member.key() == "velocity") formulas.all.back().scale = 1 / loading_.units.ticks;
    return file_with_model(value);
  }
  if (!may_hold_expressions(value)) return value;
  std::vector<Node> parts;
  for (const Node& part : value.children()) {
    const bool is_y = value.is_list() ? !parts.empty() : part.key() == "y";
    parts.push_back(worked_out(part, member, is_y ? 1 : 0));
  }
  return value.with_children(loading_.origin.files, parts);
}

Node RowExpressions::file_with_model(const Node& cell) {
  // The copy gives each event of a wave text of its own, to find its formulas by.
  const std::string_view text = keep_text(loading_.origin.files, cell.text());
  std::vector<Formula>& all = loading_.model.event_formulas;
  if (!formulas.all.empty()) {
    loading_.waiting_cells[text.data()] = {static_cast<std::uint32_t>(all.size()),
                                           static_cast<std::uint32_t>(formulas.all.size())};
  }
  std::ranges::move(formulas.all, std::back_inserter(all));
  formulas = {};
  return Node::make_string(text, cell.span()).with_key(cell.key(), cell.key_span());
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

void RowExpressions::assign(const Node& cell, Timing timing) {
  if (!cell.is_string() || loading_.is_wrong(cell)) return;
  try {
    require_short(cell);
    for (const Assignment& assignment : assignments_in(cell.text()))
      compile_assignment(cell, assignment, timing);
  } catch (const Error& error) {
    loading_.diagnostics.add(error.diagnostic());
    loading_.diagnostics.taint(row_.span());
  } catch (const NamesAWrongCell&) {
    loading_.diagnostics.taint(cell.span());
  }
}

void RowExpressions::compile_assignment(const Node& cell, const Assignment& assignment,
                                        Timing timing) {
  const Span where = place_in_cell(cell, assignment.whole);
  if (!is_name(assignment.name) || assignment.expression.empty()) {
    fail(code::kBadExpression, where, "expected a name, = and an expression",
         "as in: spin = rand(0, 360); count = count + 1");
  }
  if (is_reserved_name(assignment.name)) {
    fail(code::kBadExpression, place_in_cell(cell, assignment.name),
         fmt::format("{} has a meaning already, so a variable cannot have that name",
                     in_quotes(assignment.name)));
  }
  const std::vector<std::string>& names = loading_.model.variables;
  const std::size_t variable = std::ranges::find(names, assignment.name) - names.begin();
  if (variable == names.size()) {
    fail(code::kLimit, where,
         fmt::format("this file is past the limit of {} names of variables", kMaxVariables),
         "each enemy has its own variables, so two guns can use the same name");
  }
  Formula formula{.field = std::string(assignment.name),
                  .text = std::string(assignment.expression),
                  .where = place_of(where),
                  .min = -kGreatestVariable,
                  .max = kGreatestVariable,
                  .slot = slot_of_variable(variable),
                  .draws_for_each_bullet = timing > Timing::shot};
  compile_terms(formula, cell, assignment.expression, timing);
  value_at_load(formula, loading_.origin.files);
  formula.timing = timing;
  add_formula(std::move(formula), where);
  (timing == Timing::shot     ? formulas.set_by_shot
   : timing == Timing::bullet ? formulas.set_by_bullet
                              : formulas.set_by_flight) |= VariableSet{1} << variable;
}

Term RowExpressions::compile(const Node& value, const Node& member, int axis) {
  require_short(value);
  const std::string_view text = trimmed(value.text());
  const Node& numbers = *number_schema_of(scope_.fields[member.key()]);
  require_expression(value, numbers);
  const auto late = std::ranges::find(scope_.late, member.key(), &LateField::key);
  Formula formula{.field = std::string(member.key_as_written()),
                  .text = std::string(text),
                  .where = place_of(value.span()),
                  .min = numbers["minimum"].number(),
                  .max = numbers["maximum"].number(),
                  .draws_for_each_bullet = member.key().starts_with("bullet")};
  compile_terms(formula, value, text, late == scope_.late.end() ? Timing::load : late->latest);
  if (takes_whole_numbers(numbers))
    formula.terms.insert(formula.terms.end(), {{Term::Op::add, true, 0, 0.5}, {Term::Op::floor}});
  if (member.key() == "bulletUntil")
    formula.terms.insert(formula.terms.end(), {{Term::Op::number}, {Term::Op::unequal}});
  if (const std::optional<double> known = value_at_load(formula, loading_.origin.files))
    return {.number = *known};

  const Slot slot = formula.slot = static_cast<Slot>(static_cast<int>(late->slot) + axis);
  add_formula(std::move(formula), value.span());
  formulas.number_of[static_cast<std::size_t>(slot)] =
      static_cast<std::uint16_t>(formulas.all.size());
  return reading(slot);
}

void RowExpressions::compile_terms(Formula& formula, const Node& cell, std::string_view text,
                                   Timing latest) {
  const auto term_named = [&](std::string_view name, Span where) {
    Timing timing = formula.draws_for_each_bullet ? Timing::bullet : Timing::shot;
    const Term term =
        name == "rand" ? Term{.op = Term::Op::random} : term_of(name, where, formula, timing);
    const bool is_parameter = term.op == Term::Op::parameter;
    // A field reads a variable as it stands when the field is worked out.
    if (is_parameter && term.parameter >= kFirstVariable)
      timing = std::max(Timing::shot, std::min(timing, latest));
    const bool is_field = is_parameter && scope_.is_gun && scope_.fields[name];
    if (timing > latest || (formula.assigns() && is_field && timing == latest)) {
      fail(code::kBadExpression, where,
           fmt::format("{} is worked out {}{}, so it cannot use {}", in_quotes(formula.field),
                       when_worked_out(latest, scope_),
                       timing > latest ? "" : ", before the fields", in_quotes(name)));
    }
    formula.timing = std::max(formula.timing, timing);
    return term;
  };
  const auto place = [&](std::size_t begin, std::size_t end) {
    return place_in_cell(cell, text.substr(begin, end - begin));
  };
  compile_expression({text, false, place, term_named}, formula.terms, loading_.diagnostics);
}

void RowExpressions::add_formula(Formula formula, Span where) {
  if (!formulas.all.empty())
    formula.first_draw = formulas.all.back().first_draw + formulas.all.back().draws;
  for (Term& term : formula.terms) {
    if (term.op != Term::Op::random) continue;
    if (formula.first_draw + formula.draws == kFirstVariable) {
      fail(code::kLimit, where,
           fmt::format("this row is past the limit of {} calls of rand", kMaxDraws));
    }
    term = reading(static_cast<Slot>(formula.first_draw + formula.draws++));
  }
  formulas.names_player |= formula.names_player;
  formulas.reads |= formula.reads;
  formulas.all.push_back(std::move(formula));
}

Term RowExpressions::term_of(std::string_view name, Span where, Formula& formula, Timing& timing) {
  timing = Timing::load;
  if (name == "difficulty") return {.number = difficulty_number(loading_)};
  if (name == "n" && scope_.repeat) return {.number = static_cast<double>(*scope_.repeat)};
  const std::span<const KnownName> all_known = names_known_in(scope_);
  if (const auto known = std::ranges::find(all_known, name, &KnownName::name);
      known != all_known.end()) {
    const Slot slot = known->slot;
    timing = known->timing;
    formulas.names_bearing |= slot == Slot::bearing;
    formulas.names_bullet_place |= slot > Slot::age;
    formula.names_player |= slot == Slot::bearing || slot == Slot::bullet_distance ||
                            (slot >= Slot::player_x && slot <= Slot::distance);
    return reading(slot);
  }
  const std::vector<std::string>& variables = loading_.model.variables;
  const std::size_t variable = std::ranges::find(variables, name) - variables.begin();
  if (variable == variables.size()) return term_of_field(name, where, timing);
  const VariableSet one = VariableSet{1} << variable;
  formula.reads |= one;
  loading_.variables_read |= one;
  timing = (formulas.set_by_flight & one) != 0   ? Timing::flight
           : (formulas.set_by_bullet & one) != 0 ? Timing::bullet
                                                 : Timing::shot;
  return reading(slot_of_variable(variable));
}

Term RowExpressions::term_of_field(std::string_view name, Span where, Timing& timing) {
  if (name.starts_with("bulletAcce") && scope_.fields[name] && !row_[name])
    name = name == "bulletAcceleration" ? "bulletAcceralation" : "bulletAcceleration";
  const Node& field = scope_.fields[name];
  const Node& member = row_[name];
  if (!is_nameable(field)) {
    if (!loading_.knows_variables) throw NamesAWrongCell();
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
         fmt::format("{} is worked out as the event runs, so no other field can name it",
                     in_quotes(name)));
  }
  timing = formulas.of(static_cast<Slot>(cell.term->parameter))->timing;
  return *cell.term;
}

std::vector<std::string> RowExpressions::names() const {
  std::vector<std::string> names{"difficulty"};
  if (scope_.repeat) names.emplace_back("n");
  for (const KnownName& known : names_known_in(scope_)) names.emplace_back(known.name);
  names.insert(names.end(), loading_.model.variables.begin(), loading_.model.variables.end());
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
  if (!loading_.knows_variables && is_name(text)) throw NamesAWrongCell();
  const auto mistake = schema::wrong_type(
      value, takes_whole_numbers(numbers) ? schema::kInteger : schema::kNumber, {});
  fail(*mistake.code, value.span(), mistake.message,
       mistake.hint.empty() && nearest_word(text, names()) ? suggestion(text, names(), "names")
                                                           : mistake.hint);
}

}  // namespace sortie::stage
