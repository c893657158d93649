#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

#include "core/backend/backend.h"
#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/detour/gset.h"
#include "core/io/fbx/fbx.h"
#include "core/io/gltf/gltf.h"
#include "core/io/godot/godot.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/io/obj/obj.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"
#include "core/io/project/project_text.h"
#include "core/io/recording/motion_text.h"
#include "core/io/recording/recording_file.h"
#include "core/io/recording/run_file.h"
#include "core/io/text/queries_file.h"
#include "core/io/unity/unity_navmesh.h"
#include "core/io/unity/unity_scene.h"
#include "core/io/unity/unity_terrain.h"
#include "core/mesh/validate.h"
#include "core/search/path_finder.h"
#include "core/timeline/game_timeline.h"
#include "core/timeline/recorded_timeline.h"
#include "tests/support/plain_bake.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

std::filesystem::path saved_as(const char* name, std::string_view bytes) {
    static const ScratchFolder folder;
    std::filesystem::path file = folder.path() / name;
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error(what);
}

bool check_scene(const Result<Scene>& scene) {
    if (!scene) return false;
    for (const SceneTriangle& triangle : scene->triangles) {
        require(triangle.part < scene->parts.size(), "a part is out of range");
        require(std::ranges::max(triangle.vertices) < scene->vertices.size(), "a vertex is out of range");
        for (const Vec3& corner : scene->corners(triangle))
            require(std::isfinite(corner.x) && std::isfinite(corner.y) && std::isfinite(corner.z), "not finite");
    }
    return true;
}

/// Whatever is accepted can be searched, and written in every format.
bool check_mesh(const Result<FinishedMesh>& finished) {
    if (!finished) return false;
    const NavMesh& mesh = *finished->mesh;
    if (mesh.polygon_count() == 0) return true;
    for (const MeshFault& fault : validate(mesh))
        require(fault.kind == MeshFault::Kind::overlap || fault.kind == MeshFault::Kind::heights, fault.message);
    PathQuery query{mesh.centre(mesh.polygon(0)), mesh.centre(mesh.polygon(mesh.polygon_count() - 1))};
    PathFinder finder;
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::shortest}) {
        query.search.algorithm = algorithm;
        static_cast<void>(surface_line(mesh, finder.find(mesh, query)));
    }
    for (const MeshFormat& format : mesh_formats()) {
        const Result<EncodedMesh> encoded = format.encode(*finished, {});
        if (format.extension != ".navmesh") continue;
        const Result<FinishedMesh> again = decode_navmesh(encoded->bytes);
        require(again && again->mesh->hash() == mesh.hash(), again ? "the hash differs" : again.error().message);
    }
    return true;
}

bool check_faces(Result<MeshFaces> faces) {
    return faces && check_mesh(join_faces(std::move(*faces), {}));
}

/// Whatever is accepted can be saved and opened again.
bool check_project(const Result<Project>& project) {
    if (!project) return false;
    if (const Result<std::string> text = project_text(*project, project->scenes.front().file.parent_path())) {
        const Result<Project> again = read_project_file(saved_as("again.navscope.json", *text));
        require(again.has_value(), again ? "" : again.error().message);
    }
    return true;
}

void check_frames(Timeline& timeline) {
    for (const std::uint32_t tick : {0U, timeline.length() / 2, timeline.length()}) {
        const std::shared_ptr<const Frame> frame = timeline.frame_at(tick);
        for (const FrameAgent& agent : frame->agents)
            require(std::isfinite(glm::length(agent.position)) && !describe_state(*frame, agent).empty(),
                    "a bad agent");
    }
}

void check_motion(const RecordedMotion& motion) {
    RecordedTimeline timeline(motion, {});
    check_frames(timeline);
}

/// The bytes are read as a finished file, and in two pieces as one that a game is writing.
bool check_game_recording(std::string_view bytes) {
    const auto play = [](const Result<std::shared_ptr<const GameRecording>>& recording) {
        if (!recording) return false;
        GameTimeline timeline(*recording, {});
        check_frames(timeline);
        return true;
    };
    RecordingParser live({}, true);
    if (live.add(bytes.substr(0, bytes.size() / 2)) && play(live.recording()) &&
        live.add(bytes.substr(bytes.size() / 2)))
        play(live.recording());
    return play(read_recording(saved_as("run.csv", bytes)));
}

/// No mutation would get past zlib's checksum, so the bytes are taken as rows and compressed first.
bool check_motion_rows(std::string_view bytes) {
    const RecordedMotion motion{ByteReader(bytes).take_list<MotionRow>(bytes.size() / sizeof(MotionRow))};
    if (motion.empty()) return false;
    const std::optional<RecordedMotion> decoded = decode_motion(encode_motion(motion), motion.rows.size());
    require(!is_valid(motion) || decoded == motion, "the motion differs");
    if (decoded) check_motion(*decoded);
    return decoded.has_value();
}

/// Whatever is accepted can be saved, and replayed on a floor.
bool check_run(const Result<SavedRun>& run) {
    if (!run) return false;
    const std::filesystem::path file = saved_as("again.navrun.json", "");
    if (write_run_file(file, *run)) {
        const Result<SavedRun> again = read_run_file(file);
        require(again.has_value(), again ? "" : again.error().message);
    }
    if (!run->motion.empty()) check_motion(run->motion);
    SerialExecutor executor;
    static const Scene floor = *read_obj(saved_as("floor.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4"));
    static const auto mesh = bake(floor, {}, {}, executor)->mesh;
    Run replay({{.mesh = mesh, .snap = run->snap}}, recording_of(*run));
    replay.seek(std::min(run->length, 12U), executor);
    for (std::size_t agent = 0; agent < replay.crowd().agent_count(); ++agent)
        require(std::isfinite(glm::length(replay.crowd().pose(agent).position)), "an agent is nowhere");
    return true;
}

bool load_and_bake(std::string_view bytes) {
    const Result<Scene> scene = open_project(saved_as("level.obj", bytes)).and_then(load_scene);
    if (!scene) return false;
    const Vec3 middle = scene->corners(scene->triangles.front())[0];
    const BakeSettings small{
        .cell_size = 0.25, .tile_size = 16, .min_region_area = 0, .bounds = Box::around(middle, 4)};
    const AgentType agent{.radius = 0.25, .drop_height = 2, .jump_distance = 1};
    SerialExecutor executor;
    const auto check_baked = [&](const BakeSettings& settings) {
        return check_mesh(build_mesh(plain_request(*scene, agent, settings), executor).map([&](const Baked& baked) {
            return FinishedMesh{.mesh = baked.mesh, .agent = agent};
        }));
    };
    return check_baked(small) && check_baked({.as_navmesh = true});
}

/// A second file may follow the scene in the bytes. It is the prefab whose guid is 32 ones.
bool check_unity_scene(std::string_view bytes) {
    static const std::filesystem::path meta = saved_as("Part.prefab.meta", "guid: " + std::string(32, '1'));
    saved_as("Part.prefab", bytes.substr(std::min(bytes.find("%YAML", 1), bytes.size())));
    const Result<UnityScene> read = read_unity_scene(saved_as("Level.unity", bytes.substr(0, bytes.find("%YAML", 1))));
    return read && check_scene(read->scene) && check_project(read->project);
}

constexpr auto all_targets = std::to_array<FuzzTarget>({
    {"obj", [](std::string_view bytes) { return check_scene(read_obj(saved_as("level.obj", bytes))); }},
    {"gltf", [](std::string_view bytes) { return check_scene(read_gltf(saved_as("level.glb", bytes))); }},
    {"project",
     [](std::string_view bytes) { return check_project(read_project_file(saved_as("a.navscope.json", bytes))); }},
    {"gset", [](std::string_view bytes) { return check_project(read_gset(saved_as("level.gset", bytes))); }},
    {"run", [](std::string_view bytes) { return check_run(read_run_file(saved_as("a.navrun.json", bytes))); }},
    {"motion", check_motion_rows},
    {"recording", check_game_recording},
    {"queries", [](std::string_view bytes) { return read_queries_file(saved_as("queries.txt", bytes)).has_value(); }},
    {"detour", [](std::string_view bytes) { return check_faces(decode_detour(bytes)); }},
    {"godot", [](std::string_view bytes) { return check_faces(read_godot(saved_as("level.tscn", bytes))); }},
    {"unity_navmesh", [](std::string_view bytes) { return check_faces(decode_unity_navmesh(bytes)); }},
    {"unity_scene", check_unity_scene},
    {"unity_terrain", [](std::string_view bytes) { return decode_unity_terrain(bytes).has_value(); }},
    {"fbx", [](std::string_view bytes) { return check_scene(read_fbx(saved_as("level.fbx", bytes))); }},
    {"navmesh",
     [](std::string_view bytes) {
         // No mutation would get past the checksum, so the header is made anew.
         const std::size_t header = std::min(with_navmesh_header("").size(), bytes.size());
         return decode_navmesh(bytes).has_value() ? check_mesh(decode_navmesh(bytes))
                                                  : check_mesh(decode_navmesh(with_navmesh_header(
                                                        bytes.substr(header), header > 8 && bytes[8] == 2 ? 2 : 1)));
     }},
    {"bake", load_and_bake},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return all_targets;
}

}  // namespace navscope
