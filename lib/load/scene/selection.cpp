// The `agent` or `group` of an event or an expectation.
#include <array>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/scene_parts.hpp"

namespace sortie::scene {
namespace {

constexpr std::array<std::string_view, 2> kSelectors{"agent", "group"};

}  // namespace

std::optional<Selection> read_selection(Loader& loader, const Node& object, std::string_view what,
                                        const DiagnosticCode& nobody) {
  const std::optional<std::size_t> selector = loader.one_of(object, kSelectors, what);
  if (!selector) return {};
  Selection selection{.node = object[kSelectors[*selector]]};
  const std::string_view name = selection.node.text();
  if (object["agent"]) selection.agents = loader.roster.select(name);
  if (!selection.agents.empty()) return selection;
  if (object["agent"] && loader.group_named(name) == kNone) {
    if (!loader.may_lack_ids) {
      loader.report(nobody, selection.node.span(), "no agent matches " + in_quotes(name),
                    loader.roster.hint_for(name));
    }
    return {};
  }
  const std::optional<std::uint32_t> group = loader.read_group(selection.node);
  if (!group) return {};
  selection.group = *group;
  selection.agents = loader.ever_in(*group);
  return selection;
}

}  // namespace sortie::scene
