
#include <fmt/core.h>

#include <chrono>
#include <string>

#include "formats/schema/lookup/uri.hpp"
#include "formats/schema/strings/pattern.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie::schema {
namespace {

// The grammars of RFC 3986.
constexpr std::string_view kIpv4Grammar =
    R"((?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))";

std::string ipv6_grammar() {
  const std::string group = "[0-9A-Fa-f]{1,4}";
  const std::string last_two = fmt::format("(?:{0}:{0}|{1})", group, kIpv4Grammar);
  std::string forms = fmt::format("(?:{}:){{6}}{}", group, last_two);
  for (int before = 0; before <= 7; ++before) {
    forms += before == 0 ? "|::" : fmt::format("|(?:(?:{0}:){{0,{1}}}{0})?::", group, before - 1);
    if (before <= 5) forms += fmt::format("(?:{}:){{{}}}{}", group, 5 - before, last_two);
    if (before == 6) forms += group;
  }
  return forms;
}

std::string uri_reference_grammar() {
  const auto run_of = [](std::string_view more) {
    return fmt::format(R"((?:[\w.~!$&'()*+,;={}\-]++|%[0-9A-Fa-f]{{2}})*+)", more);
  };
  const std::string host = fmt::format(
      R"((?:\[(?:{}|[Vv][0-9A-Fa-f]+\.[\w.~!$&'()*+,;=:\-]+)\]|{}))", ipv6_grammar(), run_of(""));
  const std::string path = run_of(":@/");
  return fmt::format(
      R"(^(?:[A-Za-z][A-Za-z0-9+.\-]*+:|(?![^/?#:]*+:))(?://(?:{0}@)?{1}(?::\d*+)?(?:/{2})?|(?!//){2}))"
      R"((?:\?{3})?(?:#{3})?$)",
      run_of(":"), host, path, run_of(":@/?"));
}

/// The number that two digits spell.
int two_digits(std::string_view text, std::size_t at) {
  return (text[at] - '0') * 10 + (text[at + 1] - '0');
}

bool is_date(std::string_view text, Span where) {
  static const Pattern form(R"(^\d{4}-\d\d-\d\d$)", {});
  return form.is_found_in(text, where) &&
         (std::chrono::year(two_digits(text, 0) * 100 + two_digits(text, 2)) / two_digits(text, 5) /
          two_digits(text, 8))
             .ok();
}

bool is_time(std::string_view text, Span where) {
  static const Pattern form(
      R"(^(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$)",
      {});
  if (!form.is_found_in(text, where)) return false;
  if (two_digits(text, 6) < 60) return true;
  // A leap second ends the last minute of the day in UTC.
  constexpr int kMinutesADay = 24 * 60;
  const auto minutes_at = [&](std::size_t at) {
    return two_digits(text, at) * 60 + two_digits(text, at + 3);
  };
  const std::size_t sign = text.find_first_of("+-");
  const int ahead =
      sign == std::string_view::npos ? 0 : minutes_at(sign + 1) * (text[sign] == '+' ? 1 : -1);
  return (minutes_at(0) - ahead + 1 + kMinutesADay) % kMinutesADay == 0;
}

bool is_date_time(std::string_view text, Span where) {
  return text.find_first_of("Tt") == 10 && is_date(text.substr(0, 10), where) &&
         is_time(text.substr(11), where);
}

// RFC 5321's Mailbox.
bool is_email(std::string_view text, Span where) {
  static const std::string grammar = fmt::format(
      R"(^(?:{0}(?:\.{0})*+|"(?:[ !#-\[\]-~]|\\[ -~])*+")@(?:{1}(?:\.{1})*+|\[(?:{2}|IPv6:(?:{3}))\])$)",
      R"([\w!#$%&'*+/=?^`{|}~\-]++)", "[A-Za-z0-9]++(?:-++[A-Za-z0-9]++)*+", kIpv4Grammar,
      ipv6_grammar());
  static const Pattern form(grammar, {});
  return form.is_found_in(text, where);
}

bool is_ipv4(std::string_view text, Span where) {
  static const std::string grammar = fmt::format("^{}$", kIpv4Grammar);
  static const Pattern form(grammar, {});
  return form.is_found_in(text, where);
}

bool is_regex(std::string_view text, Span /*where*/) {
  try {
    return Pattern(text, {}).text() == text;
  } catch (const Error&) {
    return false;
  }
}

bool is_uri_reference(std::string_view text, Span where) {
  static const std::string grammar = uri_reference_grammar();
  static const Pattern form(grammar, {});
  return form.is_found_in(text, where);
}

bool is_uri(std::string_view text, Span where) {
  return has_scheme(text) && is_uri_reference(text, where);
}

constexpr StringFormat kStringFormats[] = {
    {"date", "a date such as 2024-01-31", is_date},
    {"date-time", "a date and time such as 2024-01-31T09:30:00Z", is_date_time},
    {"email", "an email address", is_email},
    {"ipv4", "an IPv4 address such as 192.0.2.1", is_ipv4},
    {"regex", "a regular expression", is_regex},
    {"time", "a time with its zone, such as 09:30:00Z", is_time},
    {"uri", "a URI with its scheme", is_uri},
    {"uri-reference", "a URI or a relative one", is_uri_reference},
};

}  // namespace

const StringFormat* string_format_named(std::string_view name) {
  for (const StringFormat& format : kStringFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

}  // namespace sortie::schema
