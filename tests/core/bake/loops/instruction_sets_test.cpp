#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "core/bake/bake_cells.h"
#include "core/bake/simd/targets.h"
#include "core/base/hash.h"
#include "tests/support/level_builder.h"
#include "tests/support/property_rounds.h"
#include "tests/support/real_levels.h"
#include "tests/support/results.h"

// It reads the list of targets above.
#include <hwy/targets.h>

#include "tests/support/plain_bake.h"

namespace navscope {
namespace {

/// Of the mesh, and of the cells, which show differences that are too small to move a polygon.
std::uint64_t hash_of_mesh_and_cells(const Scene& scene, const AgentType& agent, const BakeSettings& settings) {
    SerialExecutor executor;
    Hasher hasher;
    hasher.add(value_of(bake(scene, agent, settings, executor)).mesh->hash());
    const CellGrid grid = value_of(bake_cells(scene, agent, settings, executor));
    for (const CellGrid::Cell& cell : grid.cells) {
        hasher.add(cell.centre.x, cell.centre.y, cell.centre.z);
        for (const std::uint32_t neighbour : cell.neighbours) hasher.add(neighbour);
    }
    return hasher.value();
}

class InstructionSets : public testing::Test {
protected:
    void SetUp() override {
        if (targets_.size() < 2) GTEST_SKIP() << "this processor runs only one of the instruction sets";
    }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    void expect_same_bits(const Scene& scene, const AgentType& agent, const BakeSettings& settings) const {
        std::vector<std::uint64_t> hashes;
        for (const std::int64_t target : targets_) {
            hwy::SetSupportedTargetsForTest(target);
            hashes.push_back(hash_of_mesh_and_cells(scene, agent, settings));
            EXPECT_EQ(hashes.back(), hashes.front())
                << hwy::TargetName(target) << " differs from " << hwy::TargetName(targets_.front());
        }
    }

private:
    std::vector<std::int64_t> targets_ = hwy::SupportedAndGeneratedTargets();
};

TEST_F(InstructionSets, GiveTheSameBitsForAnyClutterAndSettings) {
    for (int seed = 0; seed < property_rounds(20); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const LevelBuilder level = cluttered_level(random);
        const AgentType agent{random.between(0.05, 0.8), random.between(0.6, 2.2), random.between(20, 70),
                              random.between(0, 0.9)};
        expect_same_bits(level.scene, agent,
                         {.cell_size = random.between(0.1, 0.5), .tile_size = 8 + random.below(70)});
    }
}

TEST_F(InstructionSets, GiveTheSameBitsOnRealLevels) {
    if (!have_real_levels()) GTEST_SKIP() << "the real levels are absent";
    for (const RealLevel& level : real_levels) {
        SCOPED_TRACE(level.name);
        expect_same_bits(value_of(load_real_level(level)), {}, {});
    }
}

}  // namespace
}  // namespace navscope
