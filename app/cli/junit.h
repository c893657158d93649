#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace navscope {

struct TestCase {
    enum class Outcome : std::uint8_t { passed, failed, skipped };

    std::string name;
    Outcome outcome = Outcome::passed;
    /// Of a failure or a skip, in one line.
    std::string message;
    std::string details;
};

struct TestSuite {
    std::string name;
    std::vector<TestCase> cases;
};

/// Always well-formed: a character that XML does not allow becomes U+FFFD.
[[nodiscard]] std::string junit_xml(std::span<const TestSuite> suites);

}  // namespace navscope
