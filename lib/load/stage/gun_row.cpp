#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "formats/files/paths.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/bulletml/pattern.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/row_expressions.hpp"

namespace sortie::stage {
namespace {

/// What the schema says of one of `Gun::each_field`.
struct GunField {
  std::string_view other_spelling;  ///< The article's own, which games have copied.
  const Node& usual;
  Dimension dimension;
};

/// In the order that they are visited. Looking them up for each row would double its cost.
const std::vector<GunField>& gun_fields() {
  static const std::vector<GunField> fields = [] {
    std::vector<GunField> all;
    Gun().each_field([&](std::string_view name, auto&&...) {
      const Node& schema = gun_schema()["properties"][name];
      all.push_back({name == "bulletAcceleration"   ? "bulletAcceralation"
                     : name == "shotAngularReverse" ? "shotAngluarReverse"
                                                    : "",
                     schema["default"], Dimension(schema)});
    });
    return all;
  }();
  return fields;
}

const Node& either_spelling(const Node& row, std::string_view ours, std::string_view theirs,
                            Diagnostics& diagnostics) {
  const Node& one = row[ours];
  if (theirs.empty()) return one;
  const Node& other = row[theirs];
  if (one && other) {
    const Node& later = *std::max(&one, &other);
    const bool is_in_header = later.key_span().begin < row.span().begin;
    diagnostics.report(
        code::kBothSpellings, is_in_header ? later.span() : later.key_span(),
        fmt::format("{} and {} are the same field", one.key_as_written(), other.key_as_written()),
        "delete one of them");
  }
  return one ? one : other;
}

std::array<bool, 4> read_bounce_edges(const Node& edges, const Field& field) {
  constexpr std::array<std::string_view, 4> kEdges{"left", "right", "top", "bottom"};
  if (edges.children().empty()) return {true, true, true, true};
  std::array<bool, 4> bounces{};
  for (const Node& edge : edges.children()) bounces[edge.index_among(kEdges).value_or(0)] = true;
  if (field.y_up) std::swap(bounces[2], bounces[3]);
  return bounces;
}

void read_shot_fields(const Node& row, Gun& gun, Loading& loading) {
  const GunField* field = gun_fields().data();
  gun.each_field([&]<class T>(std::string_view name, T& member, Handed = Handed::no) {
    const Node& value = either_spelling(row, name, field->other_spelling, loading.diagnostics);
    if constexpr (std::is_same_v<T, double>) {
      member = loading.units.convert(value, field->usual.number(), field->dimension);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
      if (value.is_number()) member = loading.units.convert(value, 0, field->dimension);
    } else if constexpr (std::is_same_v<T, Vec2d>) {
      member = plain_parts_of(value);
      for (int i = 0; i < field->dimension.per_tick; ++i) member = member / loading.units.ticks;
    } else if constexpr (std::is_same_v<T, bool>) {
      member = value.boolean(field->usual.boolean());
    } else if constexpr (std::is_enum_v<T>) {
      const std::size_t choice = value ? ObjectFields(row, gun_schema()).choice(name) : 0;
      member = std::is_same_v<T, Ease> ? static_cast<T>(ease_of(choice)) : static_cast<T>(choice);
    } else {
      member = value.integer(field->usual.integer());
    }
    ++field;
  });
  gun.bounces_at = read_bounce_edges(row["bulletBounceEdges"], loading.model.field);
  if (row["bulletUntil"].number() != 0) gun.lifetime = 1;
  gun.shot_interval = std::max<std::int64_t>(gun.shot_interval, 1);
  gun.burst_interval = std::max<std::int64_t>(gun.burst_interval, 1);
}

void read_pattern(const Node& row, Gun& gun, Loading& loading) {
  const Node& path = row["bulletml"];
  const Source* holder = path.span().source;
  if (holder->name() == "--set") holder = &loading.origin.source;
  try {
    const Source& source =
        loading.origin.files.read_bytes(path_beside(holder->name(), path.text()), path.span());
    gun.pattern = pattern_gun(source, row, loading).pattern;
  } catch (const Error& error) {
    loading.diagnostics.add(error.diagnostic());
  }
  const ObjectFields fields(row, gun_schema());
  Gun().each_field([&](std::string_view name, auto&&...) {
    if (!fields.is_set(name)) return;
    loading.diagnostics.report(code::kNoEffect, row[name].span(),
                               fmt::format("{} has no effect here", row[name].key_as_written()),
                               "the BulletML pattern does this gun's firing");
  });
}

}  // namespace

Ease ease_of(std::size_t choice) {
  return static_cast<Ease>(choice <= 3 ? choice : std::min<std::size_t>(choice - 3, 3));
}

const Node& gun_schema() {
  static const Node& schema = built_in_schema_document("gun.schema.json");
  return schema;
}

bool has_gun_field(const Node& root) {
  const Node& fields = gun_schema()["properties"];
  const auto members = root.is_object() ? root.children() : std::span<const Node>();
  // Words such as "name", "owner" and "damage" are in too many other files to tell.
  return std::any_of(members.begin(), members.end(), [&](const Node& member) {
    const std::string_view key = member.key();
    return fields[key] && (key.starts_with("shot") || key.starts_with("bullet") || key == "gunId" ||
                           key == "sweepTicks" || key == "aim");
  });
}

Gun pattern_gun(const Source& source, const Node& row, Loading& loading) {
  const ObjectFields fields(row, gun_schema());
  const double rank =
      loading.origin.overrides.rank.value_or(std::clamp(fields["rank"].number(), 0.0, 1.0));
  const bulletml::Pattern& pattern = bulletml::compile(source, rank, loading.origin.files);
  if (loading.patterns_reported.insert(&source).second) {
    for (Diagnostic& diagnostic : pattern.diagnostics.sorted())
      loading.diagnostics.add(std::move(diagnostic));
  }
  return {.damage = fields["damage"].number(),
          .pattern = pattern.program,
          .where = place_of(source.span(0, 0))};
}

Gun in_screen_space(Gun gun, const Field& field) {
  const GunField* known = gun_fields().data();
  std::shared_ptr<Formulas> formulas;
  if (gun.formulas) {
    gun.formulas = formulas = std::make_shared<Formulas>(*gun.formulas);
    formulas->place_scale = Vec2d{1, field.y_up ? -1.0 : 1.0} / field.pixels_per_unit;
    formulas->place_origin = {field.min.x, field.y_up ? field.max().y : field.min.y};
  }
  if (field.y_up) std::swap(gun.bounces_at[2], gun.bounces_at[3]);
  gun.each_field([&]<class T>(std::string_view name, T& member, Handed handed = Handed::no) {
    const double size = known->dimension.is_length ? field.pixels_per_unit : 1;
    const double factor = handed == Handed::yes && field.y_up ? -size : size;
    if (formulas)
      scale_formula(*formulas, name, {std::is_same_v<T, Vec2d> ? size : factor, factor});
    if constexpr (std::is_same_v<T, double>) {
      member *= factor;
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
      if (member) *member *= field.pixels_per_unit;
    } else if constexpr (std::is_same_v<T, Vec2d>) {
      member = Vec2d{member.x, field.y_up ? -member.y : member.y} * field.pixels_per_unit;
    }
    ++known;
  });
  return gun;
}

std::uint32_t bullet_of_gun(const Node& row, Loading& loading) {
  const Node& id = row["bulletId"];
  return loading.bullets.use(id ? id : Node::make_number(0, {}), loading.diagnostics);
}

Gun read_gun(const Node& written, Loading& loading) {
  Diagnostics& diagnostics = loading.diagnostics;
  Gun gun{.id = written["gunId"].integer(),
          .name = std::string(written["name"].text()),
          .where = place_of(written.span())};
  const Node row = work_out_gun(written, gun, loading);
  gun.damage = ObjectFields(row, gun_schema())["damage"].number();
  if (row["ticks"]) gun.ticks = row["ticks"].integer();
  if (row["seed"]) gun.seed = row["seed"].integer();
  if (!row["bulletml"].text().empty()) {
    read_pattern(row, gun, loading);
    return gun;
  }
  read_shot_fields(row, gun, loading);

  if (loading.is_wrong(row)) return gun;
  if (gun.bullets_a_shot() > limits::kLiveThings) {
    diagnostics.report(
        code::kLimit, row["shotWays"].span(),
        fmt::format("one shot is {} bullets, past the limit of {} live bullets",
                    with_commas(gun.bullets_a_shot()), with_commas(limits::kLiveThings)),
        fmt::format("{} lanes of {}", with_commas(gun.lanes), with_commas(gun.lane_bullets)));
  } else if (gun.varies_its_timing() && gun.sweep_ticks == 0 && gun.sweep_speed != 0 &&
             (gun.sweep_reverses || gun.ease != Ease::linear)) {
    diagnostics.report(code::kConflictingFields, row["shotAngularSpeed"].span(),
                       "a sweep cannot last one cycle, as this gun's cycles vary",
                       "set sweepTicks");
  } else {
    warn_of_gun(row, gun, loading);
  }
  return gun;
}

}  // namespace sortie::stage
