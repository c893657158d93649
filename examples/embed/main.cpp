#include <cstdio>

#include <navscope/navscope.h>

namespace nav = navscope::api;

int main() {
    const nav::Triangles floor{{{0, 0, 0}, {0, 0, 20}, {20, 0, 20}, {20, 0, 0}}, {0, 1, 2, 0, 2, 3}};
    const nav::Obstacle wall{{10, 1, 10}, {1, 2, 12}};
    const nav::Point start{2, 0, 10};
    const nav::Point goal{18, 0, 10};

    nav::Result<nav::Mesh> mesh = nav::Mesh::bake(floor);
    if (mesh) mesh = mesh->carved({wall});
    if (!mesh) {
        std::puts(mesh.error.c_str());
        return 1;
    }
    const nav::Path path = nav::PathFinder().find(*mesh, start, goal);
    std::printf("The way round the wall is %.1f m long.\n", path.length);

    nav::Crowd crowd(*mesh);
    const nav::Crowd::Id walker = crowd.add_agent(start).value_or(0);
    crowd.set_target(walker, goal);
    for (int step = 0; step < 300; ++step) crowd.step();
    std::printf("After ten seconds: %s\n", crowd.describe(walker).c_str());

    const bool arrived = crowd.agent(walker).value_or(nav::Agent{}).state == nav::Agent::State::arrived;
    return path.length > 20 && arrived ? 0 : 1;
}
