// A game that uses every call of release 0.1's installed header. It must compile and pass with every later release.
// Its argument is the folder of that release's files.
#include <cmath>
#include <cstdio>
#include <exception>
#include <fstream>
#include <iterator>
#include <limits>
#include <string>

#include <navscope/navscope.h>

namespace nav = navscope::api;

namespace {

struct Checks {
    int failures = 0;

    void expect(bool holds, const char* what) {
        if (holds) return;
        std::printf("not true: %s\n", what);
        ++failures;
    }
};

void run_backwards(std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
}

void use_saved_files(const std::string& folder, Checks& checks) {
    const nav::Result<nav::Mesh> saved = nav::Mesh::load(folder + "/level.navmesh");
    checks.expect(saved && std::abs(saved->area() - 295) < 0.01, "the saved mesh loads");
    if (!saved) return;
    std::ifstream stream(folder + "/level.navmesh", std::ios::binary);
    const std::string bytes{std::istreambuf_iterator<char>(stream), {}};
    checks.expect(nav::Mesh::from_bytes(bytes.data(), bytes.size())->hash() == saved->hash(), "its bytes load");
    const nav::Result<nav::Mesh> baked = nav::Mesh::load(folder + "/level.navscope.json", run_backwards);
    checks.expect(baked && baked->nearest_point({22, -1, 7}, 0.2), "the project bakes");
    const nav::Result<std::vector<std::string>> refused = saved->save(folder + "/level.unknown");
    checks.expect(!refused.value && !refused.error.empty(), "an unknown format is an error");

    nav::PathFinder finder;
    const nav::Path across = finder.find(*saved, {2, 0, 2}, {22, -1, 7});
    checks.expect(across.status == nav::Path::Status::complete && across.link_corners.size() == 1 &&
                      across.corners.back().x == 22 && std::abs(across.length - 23) < 0.5,
                  "a path takes a saved link");
    const nav::PathOptions dry{0.5, true, {{"water", std::numeric_limits<double>::infinity()}}};
    const nav::Path to_pond = finder.find(*saved, {2, 0, 2}, {8, 0, 12}, dry);
    checks.expect(to_pond.status == nav::Path::Status::partial && !to_pond.reason.empty(), "a saved area closes");
    checks.expect(finder.find(*saved, {2, 0, 2}, {60, 0, 2}).status == nav::Path::Status::invalid,
                  "a goal off the mesh is invalid");
}

void use_tiles(const nav::Mesh& hall, Checks& checks) {
    const nav::Mesh cut = hall.without_tiles({{1, 0}});
    checks.expect(hall.tile_width() == 8 && hall.tiles().size() == 3 && cut.tiles().size() == 2, "a tile is removed");
    checks.expect(cut.with_tiles(hall, {nav::Tile{1, 0}})->hash() == hall.hash(), "the tile comes back");
    const nav::Obstacle pillar{{12, 1, 3.5}, {2, 2, 2}, 0, true};
    checks.expect(hall.carved({pillar})->area() < hall.area() - 3, "an obstacle carves");
}

void use_crowd(const nav::Mesh& hall, Checks& checks) {
    nav::Crowd crowd{nav::Mesh()};
    checks.expect(crowd.set_mesh(hall), "a crowd takes a mesh");
    const nav::Crowd::Id walker = crowd.add_agent({2, 0, 3.5}, nav::AgentSettings{4, 8, 20}).value_or(99);
    const nav::Crowd::Id crate = crowd.add_obstacle({{6, 1, 1}}).value_or(99);
    checks.expect(crowd.move_obstacle(crate, {{12, 1, 3.5}, {1, 2, 2}, 20}), "an obstacle moves");
    checks.expect(crowd.set_target(walker, nav::Point{21, 0, 3.5}), "an agent takes a target");
    for (int step = 0; step * nav::Crowd::seconds_per_step < 10; ++step) crowd.step(run_backwards);
    const nav::Agent agent = crowd.agent(walker).value_or(nav::Agent{});
    checks.expect(agent.state == nav::Agent::State::arrived && std::abs(agent.position.x - 21) < 0.5 &&
                      agent.velocity.y == 0 && !crowd.describe(walker).empty(),
                  "the agent arrives");
    checks.expect(crowd.remove(walker) && !crowd.agent(walker), "the agent is removed");
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 2) return 2;
    Checks checks;
    use_saved_files(arguments[1], checks);
    // The fields are given in order, so that a field inserted before the end breaks this.
    const nav::BakeSettings settings{0.4, 1.8, 40, 0.3, 0, 0, 0.125, 64, 1};
    const nav::Triangles floor{{{0, 0, 0}, {0, 0, 7}, {23, 0, 7}, {23, 0, 0}}, {0, 1, 2, 0, 2, 3}};
    const nav::Mesh hall = *nav::Mesh::bake(floor, settings, run_backwards);
    use_tiles(hall, checks);
    use_crowd(hall, checks);
    return checks.failures == 0 ? 0 : 1;
} catch (const std::exception& exception) {
    std::printf("%s\n", exception.what());
    return 1;
}
