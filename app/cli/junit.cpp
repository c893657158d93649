#include "app/cli/junit.h"

#include <algorithm>
#include <sstream>
#include <string_view>

#include <pugixml.hpp>

#include "core/io/text/encoding.h"

namespace navscope {
namespace {

/// pugixml escapes markup, but lets through the characters that XML 1.0 forbids even when escaped.
std::string allowed_in_xml(std::string_view text) {
    std::string allowed;
    for (const char byte : name_in_utf8(text)) {
        allowed += byte;
        if (allowed.ends_with("\uFFFE") || allowed.ends_with("\uFFFF"))
            allowed.replace(allowed.size() - 3, 3, "\uFFFD");
        if (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' && byte != '\r')
            allowed.replace(allowed.size() - 1, 1, "\uFFFD");
    }
    return allowed;
}

void append_test_case(const TestSuite& suite, const TestCase& test, pugi::xml_node parent) {
    pugi::xml_node element = parent.append_child("testcase");
    element.append_attribute("classname") = allowed_in_xml(suite.name).c_str();
    element.append_attribute("name") = allowed_in_xml(test.name).c_str();
    if (test.outcome == TestCase::Outcome::passed) {
        if (!test.details.empty()) element.append_child("system-out").text() = allowed_in_xml(test.details).c_str();
        return;
    }
    const bool failed = test.outcome == TestCase::Outcome::failed;
    pugi::xml_node outcome = element.append_child(failed ? "failure" : "skipped");
    outcome.append_attribute("message") = allowed_in_xml(test.message).c_str();
    if (failed) outcome.text() = allowed_in_xml(test.details).c_str();
}

}  // namespace

std::string junit_xml(std::span<const TestSuite> suites) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node root = document.append_child("testsuites");
    std::size_t tests = 0;
    std::size_t failures = 0;
    for (const TestSuite& suite : suites) {
        const auto count = [&](TestCase::Outcome outcome) {
            return std::ranges::count(suite.cases, outcome, &TestCase::outcome);
        };
        tests += suite.cases.size();
        failures += count(TestCase::Outcome::failed);
        pugi::xml_node element = root.append_child("testsuite");
        element.append_attribute("name") = allowed_in_xml(suite.name).c_str();
        element.append_attribute("tests") = suite.cases.size();
        element.append_attribute("failures") = count(TestCase::Outcome::failed);
        element.append_attribute("errors") = 0;
        element.append_attribute("skipped") = count(TestCase::Outcome::skipped);
        for (const TestCase& test : suite.cases) append_test_case(suite, test, element);
    }
    root.append_attribute("name") = "navscope";
    root.append_attribute("tests") = tests;
    root.append_attribute("failures") = failures;
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace navscope
