// A scene's `recording`, whose ids become agents.
#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"
#include "load/scene/scene_parts.hpp"
#include "project/paths.hpp"
#include "trace/spool.hpp"

namespace sortie::scene {

namespace {

/// "bullet#12" as "bullet#" and 12.
struct NumberedId {
  std::string_view stem;
  std::optional<std::uint32_t> number;

  explicit NumberedId(std::string_view id) : stem(id) {
    const std::size_t start = id.find_last_not_of("0123456789") + 1;
    const std::string_view digits = id.substr(start);
    if (digits.empty() || digits.size() > Roster::kMaxDigits) return;
    if (digits.size() > 1 && digits[0] == '0') return;
    stem = id.substr(0, start);
    number = static_cast<std::uint32_t>(parse_integer(digits).value_or(0));
  }
};

/// Ids that differ only in their number. Spawned things, and any large family, share a block.
struct Family {
  std::vector<std::uint32_t> numbers;
  std::uint32_t block = kNone;

  [[nodiscard]] bool shares_a_block(std::string_view stem) const {
    constexpr std::size_t kMostToldApart = 32;
    return stem.ends_with('#') || numbers.size() > kMostToldApart;
  }
};

/// The `radius` of a recording: one number, or one for each id or glob, of which the first counts.
void give_radii(Loader& loader, const Node& radius, std::uint32_t first_block) {
  Model& model = *loader.model;
  const auto give = [&](const Block& block, const Node& value) {
    model.defs[block.def].traits.radius = static_cast<float>(value.number());
  };
  for (const Block& block : std::span(model.blocks).subspan(first_block)) give(block, radius);
  for (std::size_t i = radius.children().size(); i-- > 0;) {
    const Node& entry = radius.at(i);
    bool is_used = loader.may_lack_ids;
    for (const AgentRange agents : loader.roster.select(entry.key())) {
      const Block& block = model.block_of(agents.first);
      if (!model.defs[block.def].is_recorded) continue;
      give(block, entry);
      is_used = true;
    }
    if (is_used) continue;
    loader.report(code::kUnknownSubject, entry.key_span(),
                  "no id of the recording matches " + in_quotes(entry.key()),
                  loader.roster.hint_for(entry.key()));
  }
}

}  // namespace

std::shared_ptr<const Spool> read_recording(Loader& loader, const Node& given) {
  const Node& file = given.is_object() ? given["file"] : given;
  std::shared_ptr<const Spool> recording;
  if (file.is_string() && loader.is_sound(file)) {
    loader.attempt([&] {
      const std::string path = path_in_project(loader.files, std::string(loader.home_of(file)),
                                               file.text(), file.span());
      recording = loader.files.streamed<std::shared_ptr<const Spool>>(
          path, file.span(), [&](std::unique_ptr<Reader> input) {
            return spool_trace(std::move(input), path, stem_of(path));
          });
    });
  }
  return recording;
}

void declare_recorded(Loader& loader, const std::shared_ptr<const Spool>& recording, Span where) {
  Model& model = *loader.model;
  model.recording = recording;
  std::map<std::string_view, Family> families;
  for (const std::string& id : recording->ids()) {
    if (const NumberedId parts(id); parts.number)
      families[parts.stem].numbers.push_back(*parts.number);
  }
  for (const std::string& id : recording->ids()) {
    const NumberedId parts(id);
    Family* const family = parts.number ? &families[parts.stem] : nullptr;
    if (family == nullptr || !family->shares_a_block(parts.stem)) {
      model.recorded_agents.push_back(loader.declare(id, where, {}).agents.first);
      continue;
    }
    if (family->block == kNone) {
      family->block = static_cast<std::uint32_t>(model.blocks.size());
      Block& block =
          loader.declare(parts.stem, where, {}, static_cast<std::uint32_t>(family->numbers.size()));
      block.is_counted = true;
      block.numbers = family->numbers;
      std::sort(block.numbers.begin(), block.numbers.end());
    }
    const Block& block = model.blocks[family->block];
    model.recorded_agents.push_back(block.agents.first +
                                    block.member_numbered(parts.number.value_or(0)));
  }
}

void equip_recorded(Loader& loader, const Node& given, std::uint32_t first_block) {
  Model& model = *loader.model;
  for (const Block& block : std::span(model.blocks).subspan(first_block)) {
    model.defs[block.def].is_hosted = false;
    model.defs[block.def].is_recorded = true;
  }
  if (given["radius"] && loader.is_sound(given)) give_radii(loader, given["radius"], first_block);
}

}  // namespace sortie::scene
