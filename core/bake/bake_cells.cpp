#include "core/bake/bake_cells.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/bake/borders/erode.h"
#include "core/bake/incremental/tile_jobs.h"
#include "core/bake/voxels/solid_source.h"

namespace navscope {
namespace {

constexpr std::size_t most_searched_cells = 20'000'000;
constexpr auto no_height = static_cast<std::uint32_t>(SolidSpan::no_ground);

struct Scratch {
    Rasteriser rasteriser;
    SolidField solid;
    WalkableField walkable;
    ErodedField eroded;
};

/// The tile's own kept cells. Until all are numbered, each holds the heights of its neighbours on +z and +x.
std::vector<CellGrid::Cell> kept_cells(const Scratch& scratch, const BakeGrid& grid, TileKey key) {
    const WalkableField& field = scratch.walkable;
    const CellWindow own = grid.cells_of(key);
    std::vector<CellGrid::Cell> cells;
    for (std::int32_t z = own.z; z < own.z + grid.tile_cells; ++z) {
        for (std::int32_t x = own.x; x < own.x + grid.tile_cells; ++x) {
            const std::uint32_t column = field.window.column(x, z);
            for (std::uint32_t index = field.first_floor[column]; index < field.first_floor[column + 1]; ++index) {
                if (!scratch.eroded.keeps(index)) continue;
                const Floor& floor = field.floors[index];
                CellGrid::Cell cell{{x * grid.cell, floor.height(), z * grid.cell}};
                for (const Direction direction : {plus_z, plus_x}) {
                    const std::uint32_t link = floor.links[direction];
                    cell.neighbours[direction] = scratch.eroded.keeps(link) ? field.floors[link].height() : no_height;
                }
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

void number_neighbours(CellGrid& grid) {
    std::vector<CellGrid::Cell>& cells = grid.cells;
    const auto order = [](const CellGrid::Cell& cell) {
        return std::tuple(cell.centre.z, cell.centre.x, cell.centre.y);
    };
    std::ranges::sort(cells, {}, order);
    for (const Direction direction : {plus_z, plus_x}) {
        // The columns beside the cells come in the same order as the cells do.
        std::uint32_t column = 0;
        for (std::uint32_t index = 0; index < cells.size(); ++index) {
            const std::uint32_t height = std::exchange(cells[index].neighbours[direction], no_index);
            if (height == no_height) continue;
            const std::int32_t x = cells[index].centre.x + step_x[direction] * grid.side;
            const std::int32_t z = cells[index].centre.z + step_z[direction] * grid.side;
            while (column < cells.size() && order(cells[column]) < std::tuple(z, x, SolidSpan::no_ground)) ++column;
            const auto wanted = std::tuple(z, x, static_cast<std::int32_t>(height));
            std::uint32_t other = column;
            while (other < cells.size() && order(cells[other]) < wanted) ++other;
            if (other == cells.size() || order(cells[other]) != wanted) continue;
            cells[index].neighbours[direction] = other;
            cells[other].neighbours[turned(direction, 2)] = index;
        }
    }
}

}  // namespace

Result<CellGrid> bake_cells(const Scene& scene, const AgentType& agent, const BakeSettings& settings,
                            Executor& executor, Progress* progress) {
    return bake_cells(plain_request(scene, agent, settings), executor, progress);
}

Result<CellGrid> bake_cells(const BakeRequest& request, Executor& executor, Progress* progress) {
    if (const Result<void> checked = check_request(request); !checked) return tl::unexpected(checked.error());
    const BakeGrid grid(request.agent, request.settings);
    SolidSource solids(false);
    BakeProfile unread;
    if (const Result<void> prepared = solids.prepare(request, grid, executor, progress, unread); !prepared)
        return tl::unexpected(prepared.error());

    std::vector<std::vector<CellGrid::Cell>> tiles(solids.tiles().size());
    std::atomic<std::size_t> count = 0;
    const Result<void> ran =
        run_tile_jobs<Scratch>(tiles.size(), executor, progress, [&](Scratch& scratch, std::size_t tile) {
            if (count > most_searched_cells) return;
            const TileKey key = solids.tiles()[tile];
            solids.fill(key, grid, scratch.rasteriser, scratch.solid);
            filter_walkable(scratch.solid, grid, scratch.walkable);
            erode(scratch.walkable, grid, scratch.eroded);
            tiles[tile] = kept_cells(scratch, grid, key);
            count += tiles[tile].size();
        });
    if (!ran) return tl::unexpected(ran.error());
    if (count > most_searched_cells) {
        return fail(
            fmt::format("the level has more than the grid search's limit of {} million walkable cells; raise "
                        "cell-size, or set bounds around a part of the level",
                        most_searched_cells / 1'000'000));
    }

    CellGrid result{.side = grid.cell};
    result.cells.reserve(count);
    for (std::vector<CellGrid::Cell>& tile : tiles) {
        result.cells.insert(result.cells.end(), tile.begin(), tile.end());
        tile = {};
    }
    number_neighbours(result);
    return result;
}

}  // namespace navscope
