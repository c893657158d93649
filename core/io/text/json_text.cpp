#include "core/io/text/json_text.h"

#include <array>
#include <istream>
#include <streambuf>
#include <string>

#include <nlohmann/json.hpp>

#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// Hands out a text in pieces, and ends early when it is cancelled. The JSON parser has no other way to be stopped.
class CancellableText final : public std::streambuf {
public:
    CancellableText(std::string_view text, const Progress* progress) : rest_(text), progress_(progress) {}

private:
    int_type underflow() override {
        if (rest_.empty() || is_cancelled(progress_)) return traits_type::eof();
        const std::size_t size = rest_.copy(piece_.data(), piece_.size());
        rest_.remove_prefix(size);
        setg(piece_.data(), piece_.data(), piece_.data() + size);
        return traits_type::to_int_type(piece_.front());
    }

    std::string_view rest_;
    const Progress* progress_;
    std::array<char, 4096> piece_{};
};

}  // namespace

Result<nlohmann::json> parse_json_object(std::string_view text, const Progress* progress) {
    if (text.empty()) return fail("the file is empty");
    CancellableText pieces(text, progress);
    std::istream stream(&pieces);
    try {
        constexpr bool allow_exceptions = true;
        constexpr bool ignore_comments = true;
        nlohmann::json document = nlohmann::json::parse(stream, nullptr, allow_exceptions, ignore_comments);
        if (!document.is_object()) return fail("the JSON must be one object, between { and }");
        return document;
    } catch (const nlohmann::json::exception& error) {
        if (is_cancelled(progress)) return fail("cancelled");
        constexpr std::size_t longest_message = 300;
        std::string_view message = error.what();
        take_word(message);  // The library's own number for the error.
        return fail("this is not valid JSON: " + name_in_utf8(trimmed(message).substr(0, longest_message)));
    }
}

bool has_json_comments(std::string_view text) {
    constexpr bool ignore_comments = true;
    return !nlohmann::json::accept(text) && nlohmann::json::accept(text, ignore_comments);
}

}  // namespace navscope
