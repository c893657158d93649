#pragma once

#include <algorithm>
#include <stdexcept>

#include <gmock/gmock.h>

#include "core/diagnose/check_level.h"
#include "core/project/edits.h"
#include "tests/support/contexts.h"
#include "tests/support/results.h"

namespace navscope {

/// A level as its file has it, and a project of it. It stands turned and far from the origin unless told otherwise.
struct TestLevel : LevelBuilder {
    explicit TestLevel(Placement where = placements()[1]) : LevelBuilder(where) {}

    [[nodiscard]] Vec3 at(const Vec3& point) const { return placement.to_world(point); }
    TestLevel& object(std::string name) { return static_cast<TestLevel&>(named(*this, std::move(name))); }
    template <class Item>
    Item& add(std::vector<Item>& list, Item item) {
        item.id = next_item_id(project);
        return list.emplace_back(std::move(item));
    }
    NamedAgent& agent(const Vec3& from, const Vec3& to, const Movement& movement = {}) {
        return add(project.agents, {.position = at(from), .task = {.target = at(to)}, .movement = movement});
    }
    NamedRoute& route(const Vec3& from, const Vec3& to) {
        return add(project.routes, {.name = "hall", .from = at(from), .to = at(to)});
    }
    Spawn& spawn(const Vec3& point) { return add(project.spawns, {.position = at(point)}); }
    /// Two rooms of 10 by 12 m.
    TestLevel& rooms(double door) {
        floor({0, 0}, {20, 12});
        object("Wall").box({9.9, 0, 0}, {10.1, 3, 6 - door / 2}).box({9.9, 0, 6 + door / 2}, {10.1, 3, 12});
        return *this;
    }

    [[nodiscard]] DiagnosisContext context() const {
        return context_of(project, value_of(transformed(scene, project.scenes.front().transform)));
    }
    [[nodiscard]] CheckReport report() const {
        SerialExecutor executor;
        return value_of(find_faults(context(), 1, executor));
    }
    [[nodiscard]] std::vector<std::string> kinds() const {
        std::vector<std::string> names;
        for (const Finding& finding : report().findings) names.push_back(finding.kind);
        return names;
    }
    /// The first of its kind, with its fix if it has one.
    [[nodiscard]] Finding finding(const std::string& kind) const {
        std::vector<Finding> findings = report().findings;
        const auto found = std::ranges::find(findings, kind, &Finding::kind);
        if (found == findings.end())
            throw std::runtime_error("no " + kind + " among " + testing::PrintToString(kinds()));
        SerialExecutor executor;
        EXPECT_TRUE(find_fixes(context(), 1, {found, 1}, executor));
        return *found;
    }
    /// Expects a warning or an error, and that its fix removes it.
    Finding cure(const std::string& kind, Severity least = Severity::warning) {
        Finding found = finding(kind);
        EXPECT_GE(found.severity, least);
        if (!found.fix) throw std::runtime_error("no fix for: " + found.message);
        apply_fix(*found.fix, project, 0);
        EXPECT_THAT(kinds(), testing::Not(testing::Contains(kind))) << found.fix_words;
        return found;
    }
    void expect_near(const Vec3& found, const Vec3& local, double reach) const {
        EXPECT_LT(glm::distance(placement.to_local(found), local), reach);
    }

    Project project{.scenes = {SceneSource{}}};
};

}  // namespace navscope
