#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/bake/voxels/bin_triangles.h"
#include "core/scene/closed_shells.h"

namespace navscope {

/// Finds a scene's closed shells as they are asked for, and keeps them.
///
/// Most surfaces have a boundary within a few triangles, or are small. Either shows in the bins nearby, which spares a
/// look at the whole scene.
class ShellFinder {
public:
    ShellFinder() = default;
    /// `ignored` is by part.
    ShellFinder(std::shared_ptr<const Scene> scene, std::vector<bool> ignored);

    [[nodiscard]] bool is_of(const std::shared_ptr<const Scene>& scene, const std::vector<bool>& ignored) const {
        return scene == scene_ && ignored == ignored_;
    }
    [[nodiscard]] bool ignores(std::uint32_t part) const { return ignored_[part]; }

    /// `bins` are the scene's.
    [[nodiscard]] bool is_closed(std::uint32_t triangle, const TileBins& bins, const BakeGrid& grid);
    /// Once `is_closed` has been true for a triangle, this is the same for just those of its shell.
    [[nodiscard]] std::uint32_t shell_of(std::uint32_t triangle) const { return shells_.shell_of[triangle]; }
    [[nodiscard]] const Box& bounds(std::uint32_t shell) const { return shells_.bounds[shell]; }

    [[nodiscard]] std::size_t bytes() const { return bytes_of(shells_.shell_of) + bytes_of(shells_.bounds); }

private:
    static constexpr std::uint32_t unknown = no_index - 1;

    /// The other triangles on an edge, by the way in which they run along it.
    struct EdgeMates {
        std::vector<std::uint32_t> along;
        std::vector<std::uint32_t> against;
    };

    [[nodiscard]] std::optional<EdgeMates> mates_on(std::uint32_t triangle, std::size_t edge, const TileBins& bins,
                                                    const BakeGrid& grid);
    [[nodiscard]] bool settle_nearby(std::uint32_t triangle, const TileBins& bins, const BakeGrid& grid);
    void settle_piece(std::span<const std::uint32_t> piece);
    void settle_all();
    void take(std::uint32_t triangle, std::uint32_t shell);

    std::shared_ptr<const Scene> scene_;
    std::vector<bool> ignored_;
    ClosedShells shells_;
    /// Entries of the bins that have been looked at.
    std::size_t effort_ = 0;
};

}  // namespace navscope
