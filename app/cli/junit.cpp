#include "app/cli/junit.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include <fmt/core.h>

namespace navscope {
namespace {

/// The bytes of the character that `text` begins with, if that is UTF-8 and XML allows it; otherwise 0.
std::size_t allowed_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return lead >= 0x20 ? 1 : 0;
    const std::size_t length = std::countl_one(lead);
    if (length < 2 || length > 4 || length > text.size()) return 0;
    std::uint32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80U) return 0;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
    const bool is_barred = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code < least[length - 2] || is_barred ? 0 : length;
}

/// For an attribute or for an element's text.
std::string as_xml_text(std::string_view text) {
    constexpr std::string_view special = "&<>\"\t\n\r";
    constexpr std::array references{"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;", "&#13;"};
    std::string escaped;
    while (!text.empty()) {
        const std::size_t length = allowed_length(text);
        if (const std::size_t place = special.find(text.front()); place != std::string_view::npos) {
            escaped += references[place];
        } else {
            escaped += length > 0 ? text.substr(0, length) : "\uFFFD";
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return escaped;
}

std::string case_xml(const TestSuite& suite, const TestCase& test) {
    const std::string start =
        fmt::format(R"(    <testcase classname="{}" name="{}")", as_xml_text(suite.name), as_xml_text(test.name));
    const std::string message = as_xml_text(test.message);
    const std::string details = as_xml_text(test.details);
    std::string inner;
    if (test.outcome == TestCase::Outcome::failed) {
        inner = fmt::format(R"(<failure message="{}">{}</failure>)", message, details);
    } else if (test.outcome == TestCase::Outcome::skipped) {
        inner = fmt::format(R"(<skipped message="{}"/>)", message);
    } else if (!details.empty()) {
        inner = fmt::format("<system-out>{}</system-out>", details);
    }
    return inner.empty() ? start + "/>\n" : fmt::format("{}>\n      {}\n    </testcase>\n", start, inner);
}

}  // namespace

std::string junit_xml(std::span<const TestSuite> suites) {
    std::string body;
    std::size_t tests = 0;
    std::size_t failures = 0;
    for (const TestSuite& suite : suites) {
        const auto count = [&](TestCase::Outcome outcome) {
            return std::ranges::count(suite.cases, outcome, &TestCase::outcome);
        };
        tests += suite.cases.size();
        failures += count(TestCase::Outcome::failed);
        body += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
                            as_xml_text(suite.name), suite.cases.size(), count(TestCase::Outcome::failed),
                            count(TestCase::Outcome::skipped));
        for (const TestCase& test : suite.cases) body += case_xml(suite, test);
        body += "  </testsuite>\n";
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"navscope\" tests=\"{}\" "
        "failures=\"{}\">\n{}</testsuites>\n",
        tests, failures, body);
}

}  // namespace navscope
