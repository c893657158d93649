#include "core/io/gltf/gltf.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/file.h"
#include "tests/support/results.h"
#include "tests/support/scene_measures.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Number>
std::string packed(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// At first a square from the origin to x = z = 2 that faces up: its positions are accessor 0 and its indexes 1.
class GltfFile {
public:
    GltfFile() {
        add_accessor<float>({0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0}, R"("componentType":5126,"type":"VEC3","count":4)");
        add_accessor<std::uint16_t>({0, 1, 2, 0, 2, 3}, R"("componentType":5123,"type":"SCALAR","count":6)");
        set_primitive(R"("attributes":{"POSITION":0},"indices":1)");
    }

    GltfFile& set(const std::string& key, const std::string& json) {
        keys_[key] = json;
        return *this;
    }
    GltfFile& set_primitive(const std::string& keys) {
        return set("meshes", R"([{"name":"Slab","primitives":[{)" + keys + "}]}]");
    }

    template <class Number>
    int add_view(const std::vector<Number>& numbers, const std::string& keys = "") {
        const std::string bytes = packed(numbers);
        views_ += fmt::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", view_count_ > 0 ? "," : "",
                              buffer_.size(), bytes.size(), keys);
        buffer_ += bytes + std::string(-bytes.size() % 4, '\0');
        return view_count_++;
    }
    GltfFile& add_accessor(const std::string& keys) {
        accessors_ += (accessors_.empty() ? "{" : ",{") + keys + "}";
        return *this;
    }
    template <class Number>
    GltfFile& add_accessor(const std::vector<Number>& numbers, const std::string& keys) {
        return add_accessor(fmt::format(R"("bufferView":{},{})", add_view(numbers), keys));
    }

    [[nodiscard]] const std::string& buffer() const { return buffer_; }
    [[nodiscard]] std::string json(const std::string& uri) const {
        std::string text =
            fmt::format(R"({{"buffers":[{{"byteLength":{}{}}}],"bufferViews":[{}],"accessors":[{}])", buffer_.size(),
                        uri.empty() ? "" : R"(,"uri":")" + uri + '"', views_, accessors_);
        for (const auto& [key, value] : keys_) text += fmt::format(R"(,"{}":{})", key, value);
        return text + "}";
    }
    [[nodiscard]] std::string glb() const {
        std::string text = json("");
        text.append(-text.size() % 4, ' ');
        const auto word = [](std::size_t number) {
            return packed<std::uint32_t>({static_cast<std::uint32_t>(number)});
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" + text +
               word(buffer_.size()) + "BIN" + '\0' + buffer_;
    }
    [[nodiscard]] Result<Scene> read() const { return read_gltf(ScratchFolder().write("level.glb", glb())); }

private:
    std::map<std::string, std::string> keys_{
        {"asset", R"({"version":"2.0"})"}, {"scenes", R"([{"nodes":[0]}])"}, {"nodes", R"([{"mesh":0}])"}};
    std::string buffer_;
    std::string views_;
    std::string accessors_;
    int view_count_ = 0;
};

void expect_floor(const Result<Scene>& read, const Box& bounds, double upward_area) {
    const Scene scene = value_of(read);
    EXPECT_LT(glm::distance(scene.bounds().min, bounds.min) + glm::distance(scene.bounds().max, bounds.max), 1e-6);
    EXPECT_NEAR(facing_of(scene).y, upward_area, 1e-6);
    EXPECT_NEAR(surface_area_of(scene), upward_area, 1e-6);
}

constexpr Box gltf_square{{0, 0, 0}, {2, 0, 2}};

TEST(Gltf, MeshoptAndDracoAreUnpacked) {
    for (const std::string name : {"good_meshopt.glb", "good_draco.glb"}) {
        const std::string bytes = value_of(read_bytes(NAVSCOPE_SOURCE_DIR "/tests/fuzz/inputs/gltf/" + name));
        ScratchFolder folder;
        expect_floor(read_gltf(folder.write(name, bytes)), gltf_square, 4);
        const std::string damaged = std::string(bytes).replace(bytes.find("BIN") + 4, 1, "?");
        EXPECT_THAT(error_of(read_gltf(folder.write(name, damaged))), HasSubstr("without compression"));
    }
}

TEST(Gltf, TheBufferMayBeInTheFileOrBesideIt) {
    const GltfFile file;
    expect_floor(file.read(), gltf_square, 4);

    ScratchFolder folder;
    const auto gltf = folder.write("a/level.gltf", "\xef\xbb\xbf" + file.json("my%20data.bin"));
    EXPECT_THAT(error_of(read_gltf(gltf)), AllOf(HasSubstr("my data.bin"), HasSubstr("no such file")));
    folder.write("a/my data.bin", file.buffer());
    expect_floor(read_gltf(gltf), gltf_square, 4);

    const std::string base64 = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAAAQAAAAAAAAAAAAAABAAIAAAACAAMA";
    expect_floor(read_gltf(folder.write("b.gltf", file.json("data:application/octet-stream;base64," + base64))),
                 gltf_square, 4);
}

TEST(Gltf, ANodeIsScaledThenTurnedThenMovedInsideItsParent) {
    // A quarter turn about +Y takes +X to -Z, and +Z to +X.
    expect_floor(GltfFile()
                     .set("nodes", R"([{"children":[1],"matrix":[1,0,0,0, 0,1,0,0, 0,0,2,0, 5000,0,0,1]},
                         {"mesh":0,"scale":[3,1,1],"rotation":[0,0.7071068,0,0.7071068],"translation":[0,7,1]}])")
                     .read(),
                 {{5000, 7, -10}, {5002, 7, 2}}, 24);
}

TEST(Gltf, AMirroredNodeKeepsItsFacesOutward) {
    expect_floor(GltfFile().set("nodes", R"([{"mesh":0,"scale":[-1,1,1]}])").read(), {{-2, 0, 0}, {0, 0, 2}}, 4);
    expect_floor(GltfFile().set("nodes", R"([{"children":[1],"scale":[1,1,-1]},{"mesh":0,"scale":[-1,1,1]}])").read(),
                 {{-2, 0, -2}, {0, 0, 0}}, 4);
}

TEST(Gltf, NodesThatShareAMeshKeepTheirOwnNames) {
    const Result<Scene> scene =
        GltfFile()
            .set("nodes",
                 R"([{"name":"Yard","children":[1,2]},{"name":"West","mesh":0},{"mesh":0,"translation":[4,0,0]}])")
            .set("materials", R"([{"name":"mud"}])")
            .set_primitive(R"("attributes":{"POSITION":0},"indices":1,"material":0)")
            .read();
    expect_floor(scene, {{0, 0, 0}, {6, 0, 2}}, 8);
    EXPECT_THAT(scene->parts, ElementsAre(ScenePart{"West", "Yard", "mud"}, ScenePart{"Slab", "Yard", "mud"}));
    EXPECT_EQ(scene->triangles.back().part, 1U);
}

TEST(Gltf, InstancesAreAllPlaced) {
    expect_floor(
        GltfFile()
            .add_accessor<float>({0, 0, 0, 10, 0, 0, 0, 0, 20}, R"("componentType":5126,"type":"VEC3","count":3)")
            .set("extensionsRequired", R"(["EXT_mesh_gpu_instancing"])")
            .set("nodes", R"([{"mesh":0,"scale":[2,1,1],
                         "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}])")
            .read(),
        {{0, 0, 0}, {24, 0, 22}}, 24);
}

TEST(Gltf, ASmallFileCannotClaimInstancesWithoutEnd) {
    GltfFile file;
    file.add_accessor(R"("componentType":5126,"type":"VEC3","count":5000001,"sparse":{"count":1,
                         "indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}})")
        .set("nodes", R"([{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}])");
    EXPECT_THAT(error_of(file.read()), HasSubstr("limit of 5000000 instances"));
}

TEST(Gltf, OnlyTheDefaultSceneIsRead) {
    GltfFile file;
    file.set("nodes", R"([{"mesh":0,"translation":[0,9,0]},{"mesh":0}])");
    expect_floor(file.set("scenes", R"([{"nodes":[0]},{"nodes":[1]}])").set("scene", "1").read(), gltf_square, 4);
    expect_floor(file.set("scenes", "[]").read(), {{0, 0, 0}, {2, 9, 2}}, 8);
}

TEST(Gltf, StripsAndFansFaceOneWayAndLinesAreLeftOut) {
    GltfFile file;
    file.add_accessor<std::uint8_t>({0, 1, 3, 2, 2}, R"("componentType":5121,"type":"SCALAR","count":5)");
    expect_floor(file.set_primitive(R"("attributes":{"POSITION":0},"indices":2,"mode":5)").read(), gltf_square, 4);
    expect_floor(file.set_primitive(R"("attributes":{"POSITION":0},"mode":6)").read(), gltf_square, 4);
    EXPECT_EQ(value_of(file.set_primitive(R"("attributes":{"POSITION":0},"mode":1)").read()).triangles.size(), 0U);
}

TEST(Gltf, QuantisedPositionsWithAStride) {
    GltfFile file;
    file.add_view<std::int16_t>({-32768, 0, 0, 9, -32767, 0, 32767, 9, 0, 0, 32767, 9, 0, 0, 0, 9},
                                R"(,"byteStride":8)");
    file.add_accessor(R"("bufferView":2,"componentType":5122,"normalized":true,"type":"VEC3","count":4)")
        .set("extensionsRequired", R"(["KHR_mesh_quantization"])")
        .set_primitive(R"("attributes":{"POSITION":2},"indices":1)");
    expect_floor(file.read(), {{-1, 0, 0}, {0, 0, 1}}, 1);
}

TEST(Gltf, SparseValuesReplaceTheirElements) {
    GltfFile file;
    file.add_view<std::uint8_t>({2, 3});
    file.add_view<float>({5, 0, 2, 5, 0, 0});
    const std::string sparse = R"("componentType":5126,"type":"VEC3","count":4,
        "sparse":{"count":2,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}})";
    file.add_accessor(R"("bufferView":0,)" + sparse).add_accessor(sparse);
    expect_floor(file.set_primitive(R"("attributes":{"POSITION":2},"indices":1)").read(), {{0, 0, 0}, {5, 0, 2}}, 10);
    expect_floor(file.set_primitive(R"("attributes":{"POSITION":3},"indices":1)").read(), {{0, 0, 0}, {5, 0, 2}}, 5);
}

TEST(Gltf, TexturesAndExtensionsForLooksAreIgnored) {
    expect_floor(GltfFile()
                     .set("images", R"([{"uri":"gone.png"},{"bufferView":99},{"uri":"data:image/png;base64,!"}])")
                     .set("extensionsRequired", R"(["KHR_texture_transform","KHR_materials_unlit","EXT_texture_webp"])")
                     .set("extras", std::string(100'000, '[') + std::string(100'000, ']'))
                     .read(),
                 gltf_square, 4);
}

TEST(Gltf, CompressionAndUnknownExtensionsAreRefusedByName) {
    const auto requiring = [](const std::string& name) {
        return error_of(GltfFile().set("extensionsRequired", "[\"" + name + "\"]").read());
    };
    EXPECT_THAT(requiring("ACME_curved_space"), HasSubstr("ACME_curved_space"));
}

TEST(Gltf, ABrokenHierarchyIsRefused) {
    const auto with_nodes = [](const char* nodes) { return error_of(GltfFile().set("nodes", nodes).read()); };
    EXPECT_THAT(with_nodes(R"([{"children":[1]},{"children":[0]}])"), HasSubstr("its own ancestor"));
    EXPECT_THAT(with_nodes(R"([{"children":[7]}])"), HasSubstr("node 7: there is no such node"));
    EXPECT_THAT(with_nodes(R"([{"mesh":3}])"), HasSubstr("mesh 3 does not exist"));
    EXPECT_THAT(with_nodes(R"([{"mesh":"0"}])"), HasSubstr(R"("mesh" in nodes)"));
    EXPECT_THAT(with_nodes(R"([{"mesh":0,"scale":[2,2]}])"), HasSubstr("transform"));
    EXPECT_THAT(with_nodes(R"([{"mesh":0,"scale":[1e308,1,1]}])"), HasSubstr("not a finite number"));
}

TEST(Gltf, APlusInAUriIsAPlusAndABufferMayBeLongerThanStated) {
    const GltfFile file;
    ScratchFolder folder;
    const auto read = [&](const std::string& uri) { return read_gltf(folder.write("level.gltf", file.json(uri))); };
    folder.write("a+b.bin", file.buffer() + "padding");
    folder.write("a b.bin", file.buffer().substr(4));
    expect_floor(read("a+b.bin"), {{0, 0, 0}, {2, 0, 2}}, 4);
    expect_floor(read("a%2Bb.bin"), {{0, 0, 0}, {2, 0, 2}}, 4);
    expect_floor(read("data:application/"
                      "octet-stream;base64,"
                      "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAAAQAAAAAAAAAAAAAABAAIAAAACAAMAAAAAAA=="),
                 {{0, 0, 0}, {2, 0, 2}}, 4);
    EXPECT_THAT(error_of(read("a%20b.bin")), HasSubstr("has 56 bytes, but should have 60"));
}

TEST(Gltf, AHiddenNodeIsStillSolid) {
    GltfFile file;
    file.set("extensionsRequired", R"(["KHR_node_visibility"])")
        .set("nodes", R"([{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}])");
    expect_floor(file.read(), {{0, 0, 0}, {2, 0, 2}}, 4);
}

TEST(Gltf, NoReadLeavesItsBuffer) {
    const auto with_positions = [](const std::string& keys) {
        return error_of(GltfFile()
                            .add_accessor(R"("componentType":5126,"type":"VEC3",)" + keys)
                            .set_primitive(R"("attributes":{"POSITION":2},"indices":1)")
                            .read());
    };
    EXPECT_THAT(with_positions(R"("bufferView":0,"count":5)"), HasSubstr("accessor 2 runs past the end"));
    EXPECT_THAT(with_positions(R"("bufferView":0,"count":4,"byteOffset":2147483647)"), HasSubstr("runs past the end"));
    EXPECT_THAT(with_positions(R"("bufferView":9,"count":4)"), HasSubstr("does not exist"));
    EXPECT_THAT(with_positions(R"("bufferView":0,"count":3)"), HasSubstr("uses vertex 3, but there are 3"));
    EXPECT_THAT(with_positions(R"("count":4)"), HasSubstr("has no data"));
}

TEST(Gltf, AFileCutShortIsRefusedAtEveryLength) {
    ScratchFolder folder;
    const std::string whole = GltfFile().glb();
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THAT(error_of(read_gltf(folder.write("level.glb", whole.substr(0, length)))), HasSubstr("level.glb: "));
    }
}

TEST(Gltf, AnyDamagedByteGivesAnErrorOrAWellFormedScene) {
    ScratchFolder folder;
    const std::string whole = GltfFile().glb();
    for (std::size_t place = 0; place < whole.size(); ++place) {
        for (const char damage : {'9', '\xff'}) {
            std::string bytes = whole;
            bytes[place] = damage;
            const Scene scene = read_gltf(folder.write("level.glb", bytes)).value_or(Scene{});
            for (const SceneTriangle& triangle : scene.triangles) {
                ASSERT_THAT(triangle.vertices, testing::Each(testing::Lt(scene.vertices.size()))) << place;
            }
            EXPECT_TRUE(std::isfinite(surface_area_of(scene))) << place;
        }
    }
}

}  // namespace
}  // namespace navscope
