#include "trace/events.hpp"

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "trace/decimals.hpp"

namespace sortie {
namespace {

void append_number(double number, int decimals, std::string& out) {
  if (!std::isfinite(number)) {
    out += std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
    return;
  }
  std::array<char, Decimals::kMaxBytes> digits;
  const char* end = Decimals(decimals).write(number, digits.data());
  while (decimals > 0 && end[-1] == '0') --end;
  out.append(digits.data(),
             static_cast<std::size_t>(end - digits.data()) - (end[-1] == '.' ? 1 : 0));
}

}  // namespace

void append_value(const Value& value, int decimals, std::string& out) {
  if (value.numbers.empty()) {
    out += value.text;
    return;
  }
  if (value.numbers.size() == 1) return append_number(value.numbers.front(), decimals, out);
  for (const double& number : value.numbers) {
    out += &number == value.numbers.data() ? "(" : ", ";
    append_number(number, decimals, out);
  }
  out += ')';
}

std::vector<double> numbers_in(std::string_view value) {
  const bool is_vector = value.starts_with('(') && value.ends_with(')');
  std::vector<double> numbers;
  for (const std::string_view part :
       is_vector ? split(value.substr(1, value.size() - 2), ',') : std::vector{value}) {
    const std::optional<double> number = parse_number(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::string_view without_formula_guard(std::string_view cell) {
  const bool is_guarded = cell.size() > 1 && cell[0] == '\'' && cell.find_first_of("=+-@") == 1;
  return is_guarded ? cell.substr(1) : cell;
}

bool ValueFilter::matches(std::string_view glob, std::string_view id, std::string_view name) {
  const std::size_t colon = glob.rfind(':');
  return matches_glob(glob, name) ||
         (colon != std::string_view::npos && matches_glob(glob.substr(0, colon), id) &&
          matches_glob(glob.substr(colon + 1), name));
}

bool ValueFilter::keeps(std::string_view id, std::string_view name) const {
  const auto is_named = [&](const std::string& glob) { return matches(glob, id, name); };
  return (kept.empty() || std::ranges::any_of(kept, is_named)) &&
         std::ranges::none_of(ignored, is_named);
}

}  // namespace sortie
