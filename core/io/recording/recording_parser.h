#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/recording/recording_columns.h"
#include "core/timeline/game_recording.h"
#include "core/timeline/recording_space.h"

namespace navscope {

/// Turns the text of a recording into tracks, a piece at a time. A piece may end anywhere. Its errors start with "line
/// 6: ".
class RecordingParser {
public:
    /// `is_live` is for a file that a game is still writing. A bad row is then skipped with a warning, and a restart of
    /// the game replaces what came before. Otherwise the second run is put after the first.
    RecordingParser(const RecordingSpace& space, bool is_live) : space_(space), is_live_(is_live) {}

    [[nodiscard]] Result<void> add(std::string_view text);
    /// Takes a last row that has no line's end, unless it seems to be cut off. Fails when there has been no row at all.
    [[nodiscard]] Result<void> finish();
    /// What has been read so far.
    [[nodiscard]] Result<std::shared_ptr<const GameRecording>> recording();

    /// Counts up with each row.
    [[nodiscard]] std::size_t lines() const { return line_; }

private:
    struct Reading {
        bool is_in_order = true;
        bool has_grown = false;
        /// Its first sample since the game last started.
        std::size_t run_start = 0;
    };

    /// Each of these two returns how many bytes it has used.
    [[nodiscard]] Result<std::size_t> read_header(std::string_view text);
    [[nodiscard]] Result<std::size_t> read_rows(std::string_view text);
    [[nodiscard]] Result<void> take_row();
    [[nodiscard]] Result<double> number_in(std::size_t column);
    [[nodiscard]] Result<std::optional<Vec3>> point_in(const RecordingColumns::Three& columns, bool is_required);
    [[nodiscard]] Result<std::size_t> track_for_row();
    [[nodiscard]] bool is_restart(double time) const;
    void restart(double time);
    [[nodiscard]] Result<void> add_sample(std::size_t number, const Sample& sample);

    RecordingSpace space_;
    bool is_live_;
    std::string pending_;
    std::size_t line_ = 1;
    bool has_ended_in_return_ = false;
    std::optional<RecordingColumns> columns_;
    TableRow row_;
    TableNumbers numbers_;
    std::size_t last_cell_size_ = 0;
    bool follows_header_ = false;
    /// Is added to the times of a later run of the game.
    double shift_ = 0;
    std::string note_;

    GameRecording recording_;
    /// By track.
    std::vector<Reading> readings_;
    std::map<std::string, std::size_t, std::less<>> numbers_by_name_;
};

}  // namespace navscope
