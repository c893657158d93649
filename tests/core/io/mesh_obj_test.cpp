#include "core/io/mesh_obj.h"

#include <gmock/gmock.h>

#include "core/bake/bake.h"
#include "core/io/obj.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"
#include "tests/support/scene_measures.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

TEST(MeshObj, ReadBackItHasTheSamePolygonsFacingUp) {
    SerialExecutor executor;
    const Baked baked = value_of(bake(value_of(load_sample_level()), {}, {}, executor));
    const ScratchFolder folder;
    ASSERT_TRUE(write_mesh_obj(*baked.mesh, folder.path() / "mesh.obj"));

    const Scene scene = value_of(read_obj(folder.path() / "mesh.obj"));
    EXPECT_EQ(scene.triangles.back().face + 1, baked.mesh->polygon_count());
    EXPECT_EQ(scene.parts.size(), baked.mesh->island_count());
    EXPECT_NEAR(facing_of(scene).y, baked.mesh->area(), 0.01);
}

}  // namespace
}  // namespace navscope
