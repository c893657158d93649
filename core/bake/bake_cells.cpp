#include "core/bake/bake_cells.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include <fmt/format.h>

#include "core/bake/incremental/tile_jobs.h"
#include "core/bake/tile_survey.h"
#include "core/bake/voxels/solid_source.h"

namespace navscope {
namespace {

constexpr std::size_t most_searched_cells = 20'000'000;
constexpr std::int32_t below_all = std::numeric_limits<std::int32_t>::min();
constexpr auto no_height = static_cast<std::uint32_t>(below_all);

/// The tile's own cells in which the body fits somewhere. Until all are numbered, each holds the heights of the
/// neighbours that it opens onto.
std::vector<CellGrid::Cell> kept_cells(TileSurvey& survey) {
    const WalkableField& field = survey.field();
    const BakeGrid& grid = survey.grid();
    const CellWindow own = survey.cells();
    std::vector<CellGrid::Cell> cells;
    for (std::int32_t z = 0; z < grid.tile_cells; ++z) {
        for (std::int32_t x = 0; x < grid.tile_cells; ++x) {
            for (std::uint32_t index = field.lowest_floor(own.x + x, own.z + z); index != no_index;
                 index = field.floor_above(index)) {
                const std::array<bool, 4> is_open = survey.open_sides(index);
                if (std::ranges::count(is_open, true) == 0) continue;
                CellGrid::Cell cell{{(own.x + x) * grid.cell, field.heights[index], (own.z + z) * grid.cell}};
                for (const Direction direction : {minus_x, plus_z, plus_x, minus_z})
                    cell.neighbours[direction] =
                        is_open[direction] ? field.heights[field.link(index, direction)] : no_height;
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
        const Direction back = turned(direction, 2);
        std::vector<bool> opens_back(cells.size());
        for (std::uint32_t index = 0; index < cells.size(); ++index)
            opens_back[index] = std::exchange(cells[index].neighbours[back], no_index) != no_height;
        for (std::uint32_t index = 0; index < cells.size(); ++index) {
            const std::uint32_t height = std::exchange(cells[index].neighbours[direction], no_index);
            if (height == no_height) continue;
            const std::int32_t x = cells[index].centre.x + step_x[direction] * grid.side;
            const std::int32_t z = cells[index].centre.z + step_z[direction] * grid.side;
            while (column < cells.size() && order(cells[column]) < std::tuple(z, x, below_all)) ++column;
            const auto wanted = std::tuple(z, x, static_cast<std::int32_t>(height));
            std::uint32_t other = column;
            while (other < cells.size() && order(cells[other]) < wanted) ++other;
            if (other == cells.size() || order(cells[other]) != wanted || !opens_back[other]) continue;
            cells[index].neighbours[direction] = other;
            cells[other].neighbours[back] = index;
        }
    }
}

}  // namespace

Result<CellGrid> bake_cells(const BakeRequest& request, Executor& executor, Progress* progress) {
    if (const Result<void> checked = check_request(request); !checked) return tl::unexpected(checked.error());
    const BakeGrid grid(request.agent, request.settings);
    SolidSource solids;
    if (const Result<void> prepared = solids.prepare(request, grid, executor); !prepared)
        return tl::unexpected(prepared.error());

    std::vector<std::vector<CellGrid::Cell>> tiles(solids.tiles().size());
    std::atomic<std::size_t> count = 0;
    const Result<void> ran =
        run_tile_jobs<TileSurvey>(tiles.size(), executor, progress, [&](TileSurvey& survey, std::size_t tile) {
            if (count > most_searched_cells) return;
            solids.fill(solids.tiles()[tile], grid, survey);
            survey.finish();
            tiles[tile] = kept_cells(survey);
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
