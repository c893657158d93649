#include "core/io/text/queries_file.h"

#include <gmock/gmock.h>

#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::HasSubstr;

Result<std::vector<QueryEnds>> queries_from(std::string_view text) {
    return read_queries_file(ScratchFolder().write("queries.txt", text));
}

TEST(QueriesFile, AnySeparatorGivesTheSameQuery) {
    const std::vector<QueryEnds> queries =
        value_of(queries_from("\xef\xbb\xbf# start, goal\r\n1 2 3 -4 5.5 6\r\n\r\n1,2,3,-4,5.5,6  # again\n;;;;;\n(1, "
                              "2, 3)\t(-4, 5.5, 6)\n1;2;3;-4;5.5;6"));
    EXPECT_EQ(queries, std::vector(4, QueryEnds{{1, 2, 3}, {-4, 5.5, 6}}));
}

TEST(QueriesFile, ABadLineIsNamed) {
    EXPECT_THAT(error_of(queries_from("1 2 3 4 5 6\n1 2 3 4 5\n")),
                HasSubstr("queries.txt, line 2: a query is 6 numbers"));
    EXPECT_THAT(error_of(queries_from("1 2 3 4 5,5 6\n")), HasSubstr("write decimals with a point"));
    EXPECT_THAT(error_of(queries_from("1 2 3 4 nan 6\n")), HasSubstr(R"("nan" is not a number)"));
    EXPECT_THAT(error_of(queries_from("1 2 3 4 1e300 6\n")), HasSubstr("limit"));
    EXPECT_THAT(error_of(queries_from("#DIV/0!,2,3,4,5,6\n1,2,3,4,5,6\n")), HasSubstr(R"(line 1: "#DIV/0!" is not)"));
    EXPECT_THAT(error_of(queries_from("# nothing\n")), HasSubstr("no query"));
}

}  // namespace
}  // namespace navscope
