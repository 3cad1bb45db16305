#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "load/bulletml/pattern.hpp"
#include "load/bulletml/tree.hpp"
#include "runtime/bulletml/program.hpp"

namespace sortie::bulletml {
namespace {

using Op = Instruction::Op;

/// Turns a sound, linked tree into code: a routine for each `top` action, for each element that
/// is referred to, and for the actions of each bullet.
class Compiler {
 public:
  explicit Compiler(const Tree& tree) : tree_(tree) {}

  Program compile() {
    program_.terms = tree_.terms;
    program_.horizontal = tree_.horizontal;
    for (const Element* top : tree_.tops) program_.tops.push_back(routine_of(*top, false));
    if (tree_.tops.empty()) program_.tops.push_back(routine_of(tree_.root, false));
    for (; current_ < wanted_.size(); ++current_) {
      program_.routines[current_].entry = here();
      const Wanted wanted = wanted_[current_];
      if (wanted.as_script) {
        script(*wanted.element);
      } else {
        definition(*wanted.element);
      }
    }
    spread_draws();
    return std::move(program_);
  }

 private:
  struct Wanted {
    const Element* element;
    bool as_script;  ///< A bullet's actions, and not the firing of it.
  };

  [[nodiscard]] std::uint32_t here() const {
    return static_cast<std::uint32_t>(program_.code.size());
  }

  std::uint32_t routine_of(const Element& element, bool as_script) {
    const auto [found, is_new] =
        (as_script ? scripts_ : definitions_)
            .try_emplace(&element, static_cast<std::uint32_t>(wanted_.size()));
    if (is_new) {
      wanted_.push_back({&element, as_script});
      program_.routines.push_back({.arity = element.arity});
      users_.emplace_back();
    }
    return found->second;
  }

  std::uint32_t use(const Element& element, bool as_script) {
    const std::uint32_t routine = routine_of(element, as_script);
    users_[routine].push_back(current_);
    return routine;
  }

  void emit(const Element& blame, Instruction instruction) {
    if (instruction.value.draws) program_.routines[current_].may_draw = true;
    program_.code.push_back(instruction);
    program_.places.push_back(place_of(blame.span));
  }

  void emit_value(Op op, const Element* element, bool is_command = false) {
    if (element == nullptr) return;
    emit(*element,
         {.op = op, .mode = element->mode, .is_command = is_command, .value = element->value});
  }

  void definition(const Element& element) {
    if (element.tag == Tag::bulletml) return emit(element, {.op = Op::end});
    command(element);
    emit(element, {.op = Op::leave, .count = element.arity});
  }

  void script(const Element& bullet) {
    for (const Tag tag : {Tag::action, Tag::action_ref}) {
      for (const Element& child : bullet.children) {
        if (child.tag != tag) continue;
        command(child);
        emit(child, {.op = Op::next_action});
      }
    }
    program_.code.back().op = Op::end;
  }

  void command(const Element& element) {
    switch (element.tag) {
      case Tag::action:
        return action(element);
      case Tag::fire:
      case Tag::bullet:
        return shot(element);
      case Tag::repeat:
        return repeat(element);
      case Tag::wait:
        return emit_value(Op::wait, &element, true);
      case Tag::vanish:
        return emit(element, {.op = Op::vanish, .is_command = true});
      case Tag::change_direction:
      case Tag::change_speed:
      case Tag::accel:
        return change(element);
      default:
        return reference(element);
    }
  }

  void action(const Element& element) {
    if (element.children.empty()) emit(element, {.op = Op::pass, .is_command = true});
    for (const Element& child : element.children) command(child);
    // libbulletml cuts a top action loose from its parent, so the thread that runs it ends here.
    if (element.is_top()) emit(element, {.op = Op::end});
  }

  void shot(const Element& element) {
    emit_value(Op::shot_speed, element.find(Tag::speed));
    emit_value(Op::shot_direction, element.find(Tag::direction));
    if (element.tag == Tag::fire) return command(either(element, Tag::bullet, Tag::bullet_ref));
    const bool scripted = element.find(Tag::action) || element.find(Tag::action_ref);
    emit(element, {.op = Op::fire,
                   .count = element.arity,
                   .is_command = true,
                   .target = scripted ? use(element, true) : kNoRoutine});
  }

  void repeat(const Element& element) {
    emit_value(Op::repeat, element.find(Tag::times), true);
    const std::uint32_t body = here();
    for (const Element& child : element.children) {
      if (child.tag != Tag::times) command(child);
    }
    emit(element, {.op = Op::loop, .target = body});
  }

  void change(const Element& element) {
    emit_value(Op::term, element.find(Tag::term), true);
    emit_value(Op::change_direction, element.find(Tag::direction));
    emit_value(Op::change_speed, element.find(Tag::speed));
    emit_value(Op::accel_x, element.find(tree_.horizontal ? Tag::vertical : Tag::horizontal));
    emit_value(Op::accel_y, element.find(tree_.horizontal ? Tag::horizontal : Tag::vertical));
  }

  /// Pushes exactly as many parameters as the target reads. A missing one is 1.
  void reference(const Element& element) {
    const std::uint8_t arity = element.target->arity;
    for (std::size_t i = 0; i < element.children.size(); ++i) {
      emit_value(i < arity ? Op::push : Op::discard, &element.children[i]);
    }
    for (std::size_t i = element.children.size(); i < arity; ++i) {
      emit(element, {.op = Op::push, .value = {.constant = 1}});
    }
    emit(element, {.op = element.recurs || element.target->is_top() ? Op::jump : Op::call,
                   .count = arity,
                   .is_command = element.tag == Tag::action_ref,
                   .target = use(*element.target, false)});
  }

  static const Element& either(const Element& parent, Tag first, Tag second) {
    const Element* child = parent.find(first);
    return child != nullptr ? *child : *parent.find(second);
  }

  void spread_draws() {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t routine = 0; routine < program_.routines.size(); ++routine) {
      if (program_.routines[routine].may_draw) pending.push_back(routine);
    }
    while (!pending.empty()) {
      const std::uint32_t routine = pending.back();
      pending.pop_back();
      for (const std::uint32_t user : users_[routine]) {
        if (!std::exchange(program_.routines[user].may_draw, true)) pending.push_back(user);
      }
    }
  }

  const Tree& tree_;
  Program program_;
  std::vector<Wanted> wanted_;                     ///< By routine.
  std::vector<std::vector<std::uint32_t>> users_;  ///< By routine: those that call or fire it.
  std::unordered_map<const Element*, std::uint32_t> definitions_, scripts_;
  std::uint32_t current_ = 0;
};

}  // namespace

bool is_bulletml(const Source& source) {
  const std::string start = ascii_start(source);
  return std::ranges::any_of(std::array{"<bulletml", "</bulletml", ":bulletml"},
                             [&](const char* tag) {
                               return source.bytes().find(tag) != std::string_view::npos ||
                                      start.find(tag) != std::string::npos;
                             });
}

const Pattern& compile(const Source& source, double rank, Files& files) {
  const auto parse = [&](Files& lasting) { return &parse_xml(source, lasting.memory()); };
  const auto build = [&](Files& lasting) {
    Pattern pattern;
    try {
      Tree tree =
          read_tree(*lasting.parsed<const XmlElement*>(source, parse), rank, pattern.diagnostics);
      link(tree, pattern.diagnostics);
      if (!pattern.diagnostics.has_errors())
        pattern.program = std::make_shared<const Program>(Compiler(tree).compile());
    } catch (const Error& error) {
      pattern.diagnostics.add(error.diagnostic());
    }
    return pattern;
  };
  return files.parsed<Pattern>(source, build, fmt::to_string(rank));
}

}  // namespace sortie::bulletml
