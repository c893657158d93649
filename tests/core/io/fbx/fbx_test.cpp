#include "core/io/fbx/fbx.h"

#include <string>

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/io/scene_file.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/unity_scene_text.h"

namespace navscope {
namespace {

using testing::HasSubstr;

TEST(Fbx, IsReadInMetresWithYUpByItsOwnUnitsAndAxes) {
    ScratchFolder folder;
    for (const bool is_z_up : {false, true}) {
        const Scene scene = value_of(read_scene_file(folder.write(u8"Deck é.FBX", fbx_deck_text(is_z_up))));
        ASSERT_EQ(scene.triangles.size(), 2U);
        EXPECT_EQ(scene.parts[0].object, "Deck");
        EXPECT_LT(glm::distance(scene.bounds().min, Vec3{3, 0, 0}), 1e-9);
        EXPECT_LT(glm::distance(scene.bounds().max, Vec3{5, 0, 1}), 1e-9);
        const auto [a, b, c] = scene.corners(scene.triangles[0]);
        EXPECT_GT(glm::cross(b - a, c - a).y, 0);
    }
}

TEST(Fbx, BrokenFilesAreRefused) {
    const std::string whole = fbx_deck_text();
    const auto with = [&](std::string_view old, std::string_view now) {
        return error_of(decode_fbx(std::string(whole).replace(whole.find(old), old.size(), now)));
    };
    EXPECT_THAT(error_of(decode_fbx("v 0 0 0\n")), HasSubstr("not an FBX file"));
    EXPECT_THAT(error_of(decode_fbx(whole.substr(0, whole.size() / 2))), HasSubstr("truncated"));
    EXPECT_THAT(with("\"OO\",2,0", "\"OO\",2,2"), HasSubstr("cycle"));
    EXPECT_THAT(with("*12", "*2000000000"), HasSubstr("damaged"));
    EXPECT_THAT(with("0,1,2,-4", "0,1,9,-4"), HasSubstr("a mesh in it is damaged"));
}

TEST(Fbx, ARealBinaryFileOpensAndNoPartOfItDoes) {
    const Result<std::string> bytes =
        read_bytes(real_unity_folder() / "projects/fbx_models/Assets/Resources/3DGraphics/Wall.fbx");
    if (!bytes) GTEST_SKIP() << "The real projects are not in " << real_unity_folder();
    EXPECT_FALSE(value_of(decode_fbx(*bytes)).meshes.empty());
    for (std::size_t size = 20; size + 200 < bytes->size(); size += 37)
        EXPECT_THAT(error_of(decode_fbx(bytes->substr(0, size))), HasSubstr("truncated")) << size;
}

}  // namespace
}  // namespace navscope
