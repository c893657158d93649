#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/json_fields.h"
#include "core/io/text/json_text.h"
#include "core/io/text/typed_json.h"

namespace navscope {

/// Reads a JSON file that a person may have typed. `read` is given its fields and its folder, and whatever it refuses
/// is told with the file, the line and the key.
template <class Value>
[[nodiscard]] Result<Value> read_typed_file(const std::filesystem::path& file,
                                            Value (*read)(JsonFields&, const std::filesystem::path&)) {
    const Result<std::string> text = read_text(file);
    if (!text) return tl::unexpected(text.error());
    const std::string mended = mend_typed_json(name_in_utf8(*text));
    const Result<nlohmann::json> document = parse_json_object(mended);
    if (!document) return fail_in(file, document.error());

    std::optional<Error> error;
    JsonFields fields(*document, "", error);
    Value value = read(fields, file.parent_path());
    if (error) return fail_at_key(file, mended, *error);
    return value;
}

}  // namespace navscope
