#include "core/io/obj/obj.h"

#include <string>

#include <gmock/gmock.h>

#include "tests/support/results.h"
#include "tests/support/scene_measures.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Scene> obj_from(std::string_view text) {
    ScratchFolder folder;
    return read_obj(folder.write("level.obj", text));
}

std::string square_obj() {
    return "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
}

void expect_square(std::string_view text) {
    const Scene scene = value_of(obj_from(text));
    EXPECT_EQ(scene.triangles.size(), 2U) << text;
    EXPECT_EQ(facing_of(scene), Vec3(0, 100, 0)) << text;
    EXPECT_EQ(scene.bounds(), (Box{{0, 0, 0}, {10, 0, 10}})) << text;
}

TEST(Obj, AQuadBecomesTwoTrianglesOfOneFace) {
    const Scene scene = value_of(obj_from(square_obj() + "f 1 2 3\n"));
    ASSERT_EQ(scene.triangles.size(), 3U);
    EXPECT_EQ(scene.triangles[0].face, scene.triangles[1].face);
    EXPECT_NE(scene.triangles[1].face, scene.triangles[2].face);
    EXPECT_EQ(facing_of(scene), Vec3(0, 150, 0));
}

TEST(Obj, AConcaveFaceKeepsItsNotch) {
    const Scene scene = value_of(
        obj_from("v 0 0 0\nv 0 0 6\nv 2 0 6\nv 2 0 2\nv 4 0 2\nv 4 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4 5 6 7 8\n"));
    EXPECT_DOUBLE_EQ(surface_area_of(scene), 28);
    EXPECT_DOUBLE_EQ(facing_of(scene).y, 28);
}

TEST(Obj, CoordinatesFarFromTheOriginKeepTheirDigits) {
    const Scene scene = value_of(obj_from("v 5000.000123 -300.5 5e3\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"));
    EXPECT_NEAR(scene.vertices[0].x, 5000.000123, 1e-9);
    EXPECT_EQ(scene.vertices[0].y, -300.5);
    EXPECT_EQ(scene.vertices[0].z, 5000);
}

TEST(Obj, FacesKeepTheirObjectGroupAndMaterial) {
    const Scene scene =
        value_of(obj_from(square_obj() + "o Unused\no Great hall #2 \ng west wing\nusemtl stone\nf 1 2 3\n"
                                         "usemtl mud\nf 1 2 3\nusemtl stone\nf 1 2 3\no Yard\nf 1 2 3\n"));
    EXPECT_THAT(scene.parts,
                ElementsAre(ScenePart{}, ScenePart{"Great hall #2", "west wing", "stone"},
                            ScenePart{"Great hall #2", "west wing", "mud"}, ScenePart{"Yard", "", "stone"}));
    std::vector<std::uint32_t> parts;
    parts.reserve(scene.triangles.size());
    for (const SceneTriangle& triangle : scene.triangles) parts.push_back(triangle.part);
    EXPECT_THAT(parts, ElementsAre(0, 0, 1, 2, 1, 3));
}

TEST(Obj, NamesInOlderEncodingsBecomeUtf8) {
    EXPECT_EQ(value_of(obj_from("o 地面\n" + square_obj())).parts[0].object, "地面");
    EXPECT_EQ(value_of(obj_from("o \xb5\xd8\xc3\xe6\n" + square_obj())).parts[0].object, "地面");
    EXPECT_EQ(value_of(obj_from("o T\xfcr\n" + square_obj())).parts[0].object, "Tür");
}

TEST(Obj, EachNameHasItsOwnEncodingAndAnEmptyNameEndsTheLast) {
    const Scene scene =
        value_of(obj_from("o T\xfcr, 1\\\nG 地面\nusemtl \xb5\xd8\xc3\xe6\n" + square_obj() + "g\nf 1 2 3\n"));
    EXPECT_THAT(scene.parts, ElementsAre(ScenePart{"Tür, 1\\", "地面", "地面"}, ScenePart{"Tür, 1\\", "", "地面"}));
}

TEST(Obj, LineEndsAndMarksChangeNothing) {
    expect_square("\xef\xbb\xbfv 0 0 0\r\nv 0 0 10\r\nv 10 0 10\r\nv 10 0 0\r\nf 1 2 3 4\r\n");
    expect_square("v 0 0 0\rv 0 0 10\rv 10 0 10\rv 10 0 0\rf 1 2 3 4");
    expect_square(square_obj() + '\0');
}

TEST(Obj, Utf16IsReadInEitherOrderWithOrWithoutAMark) {
    std::string little;
    std::string big;
    for (const char letter : square_obj()) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& text : {little, big, "\xff\xfe" + little, "\xfe\xff" + big}) expect_square(text);
}

TEST(Obj, DecimalCommasAreDecimals) {
    EXPECT_EQ(value_of(obj_from("v 0,5 -1,25 2,5e1\n")).vertices[0], Vec3(0.5, -1.25, 25));
}

TEST(Obj, EveryWayToWriteAFaceGivesTheSameSquare) {
    const std::string vertices =
        "v 0 0 0 1 0 0\n v\t0 0 1e1 1\nV +10. .0 10 # a corner\nv 10 0 \\\n 0\nvn 0 1 0\nvt 0 0\n";
    expect_square(vertices + "f 1/1/1 2/1/1 3/1/1 4/1/1 # the floor\n");
    expect_square(vertices + "f -4//1 -3//1 \\\n -2//1 -1//1\nv 99 99 99\n");
    expect_square("f 1 2 3 4\n" + vertices);
    expect_square(vertices + "fo 1/ 2// 3/1/1/1\v4\n");
    expect_square("# from C:\\levels\\\nmtllib gone.mtl\n" + vertices + "s off\nl 1 2 \\\n 3\nf 1 2\nf 1 2 3 4");
}

TEST(Obj, AnIndexOutOfRangeNamesItsLine) {
    EXPECT_THAT(error_of(obj_from(square_obj() + "f 1 2 99\n")),
                HasSubstr("level.obj, line 6: face uses vertex 99, but the file has 4"));
    EXPECT_THAT(error_of(obj_from(square_obj() + "f 1 \\\n2 3\n\nf 1 2 -5\n")),
                HasSubstr("line 9: face uses vertex -5"));
    for (const char* face : {"f 0 1 2", "f 1 2 x", "f 1 2 3.5", "f 1 2 4294967299", "f 1"}) {
        EXPECT_THAT(error_of(obj_from(square_obj() + face)), HasSubstr("line 6")) << face;
    }
}

TEST(Obj, ABadVertexNamesItsLine) {
    for (const char* vertex : {"v 0 nan 1", "v 0 inf 1", "v 0 1e999 1", "v 0 0e1037 1", "v 0 1.#QNAN 1", "v 0 1",
                               "v 0,1,2", "v 1.2.3 0 0", "v 1,234.5 0 0", "v 0 0 0 v 1 1 1", "v0 0 0", "0 0 0"}) {
        EXPECT_THAT(error_of(obj_from(std::string("v 0 0 0\r\n") + vertex)), HasSubstr("line 2")) << vertex;
    }
}

TEST(Obj, WhatIsNotPolygonsIsRefusedByKind) {
    EXPECT_THAT(error_of(obj_from(square_obj() + "surf 0 1 0 1 1 2 3 4\n")), HasSubstr("free-form"));
    EXPECT_THAT(error_of(obj_from(std::string_view("\x7f"
                                                   "ELF\0\0\0\1",
                                                   8))),
                HasSubstr("binary"));
    EXPECT_THAT(error_of(obj_from("<!DOCTYPE html>\n")), HasSubstr("not an OBJ statement"));
}

}  // namespace
}  // namespace navscope
