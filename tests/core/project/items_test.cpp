#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/project/edits.h"

namespace navscope {
namespace {

TEST(ItemKinds, EachHasItsOwnKeyAndIsLabelledByItsNoun) {
    Project project;
    std::set<std::string> keys;
    for_each_item_list(project, [&]<class Item>(std::vector<Item>& items) {
        EXPECT_TRUE(keys.insert(Item::list.key).second) << Item::list.key;
        put_item(project, Item{.id = next_item_id(project), .name = "First"});
        put_item(project, Item{.id = next_item_id(project)});
        EXPECT_EQ(item_label(project, items.at(0).id), "First");
        // An agent has the number that a run knows it by.
        const ItemId number = std::is_same_v<Item, NamedAgent> ? items.at(1).id : 2;
        EXPECT_EQ(item_label(project, items.at(1).id), std::string(Item::list.noun) + " " + std::to_string(number));
    });
    EXPECT_THAT(keys, testing::IsSupersetOf({"blocks", "volumes", "links", "routes", "probes", "obstacles", "agents"}));
}

}  // namespace
}  // namespace navscope
