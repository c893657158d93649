#include "core/io/recording/recording_parser.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/grid.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"
#include "core/project/saved_run.h"

namespace navscope {
namespace {

constexpr std::size_t most_title_lines = 50;
constexpr std::size_t longest_row = 1U << 16U;
constexpr std::size_t most_warnings = 5;
/// A row that starts with # is a comment if it has fewer. Otherwise that is a spreadsheet's error, such as #N/A.
constexpr std::size_t required_cells = 5;
constexpr double longest_recording = most_ticks * tick_seconds;
/// Two rows of one agent at one time that are further apart than this are not a rounded time.
constexpr double same_place = 1;

constexpr const char* no_header =
    "there is no header; the first line must name the columns time, agent, x, y and z, with commas, semicolons or tabs "
    "between them";

tl::unexpected<Error> fail_on(std::size_t line, const Error& error) {
    return fail(fmt::format("line {}: {}", line, error.message));
}

Error in_two_places(const Track& track, double time) {
    return {
        fmt::format("{} is in two places at {:g} s; give each agent a name of its own, and each run of the game a file",
                    excerpt(track.name), time)};
}

}  // namespace

Result<void> RecordingParser::add(std::string_view text) {
    if (text.empty()) return {};
    if (std::exchange(has_ended_in_return_, text.back() == '\r') && pending_.empty() && text.front() == '\n')
        text.remove_prefix(1);
    if (!is_live_ && text.find('\0') != std::string_view::npos && text.find_last_not_of('\0') > text.find('\0'))
        return fail("this is a binary file, but a table of text was expected");
    pending_ += text;
    // A file that was being written when the power failed ends in zeros.
    if (text.find('\0') != std::string_view::npos) std::erase(pending_, '\0');
    for (const auto read : {&RecordingParser::read_header, &RecordingParser::read_rows}) {
        const Result<std::size_t> used = (this->*read)(pending_);
        if (!used) return fail_on(line_, used.error());
        pending_.erase(0, *used);
    }
    if (pending_.size() > longest_row)
        return fail_on(line_,
                       {fmt::format("the row is over the limit of {} bytes; a quote may not be closed", longest_row)});
    return {};
}

Result<std::size_t> RecordingParser::read_header(std::string_view text) {
    std::size_t used = 0;
    while (!columns_) {
        const std::size_t end = text.find_first_of("\r\n", used);
        if (end == std::string_view::npos) break;
        std::string_view line = text.substr(used, end - used);
        while (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
        Result<std::optional<RecordingColumns>> named = columns_named(line);
        if (!named) return tl::unexpected(named.error());
        if (!*named && line_ > most_title_lines) return fail(no_header);
        columns_ = std::move(*named);
        used = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        ++line_;
    }
    return used;
}

Result<std::size_t> RecordingParser::read_rows(std::string_view text) {
    std::size_t used = 0;
    while (columns_) {
        const std::size_t length = row_.read(text.substr(used), columns_->separator);
        if (length == 0) break;
        if (const Result<void> taken = take_row(); !taken) {
            if (!is_live_) return tl::unexpected(taken.error());
            if (recording_.warnings.size() < most_warnings)
                recording_.warnings.push_back(fmt::format("Line {} was skipped: {}.", line_, taken.error().message));
        }
        line_ += std::max<std::size_t>(1, std::ranges::count(text.substr(used, length), '\n'));
        last_cell_size_ = row_.cells().back().size();
        used += length;
    }
    return used;
}

Result<double> RecordingParser::number_in(std::size_t column) {
    const std::string& name = columns_->names[column];
    if (row_[column].empty()) return fail(fmt::format("the column {} is empty", name));
    return numbers_.read(row_[column]).map_error([&](const Error& error) {
        return Error{fmt::format("the column {} has {}", name, error.message)};
    });
}

Result<std::optional<Vec3>> RecordingParser::point_in(const RecordingColumns::Three& columns, bool is_required) {
    const auto is_missing = [&](std::size_t column) { return is_no_number(row_[column]); };
    if (!is_required && std::ranges::any_of(columns, is_missing)) return std::nullopt;
    Vec3 point{0};
    for (int axis = 0; axis < 3; ++axis) {
        const Result<double> number = number_in(columns[axis]);
        if (!number) return tl::unexpected(number.error());
        point[axis] = *number;
    }
    // Unreal writes the largest float for no place. A recording in millimetres must still be read, to be told so.
    if (glm::all(glm::lessThanEqual(glm::abs(point), Vec3{1000.0 * world_limit}))) return space_.to_level(point);
    if (!is_required) return std::nullopt;
    return fail(fmt::format("the position is beyond the limit of {} m from the origin", world_limit));
}

Result<std::size_t> RecordingParser::track_for_row() {
    const std::string_view name = row_[columns_->agent];
    if (name.empty()) return fail("the column agent is empty");
    auto found = numbers_by_name_.find(name);
    if (found == numbers_by_name_.end()) {
        if (readings_.size() == most_agents)
            return fail(fmt::format("the recording is over the limit of {} agents", most_agents));
        found = numbers_by_name_.emplace(name, readings_.size()).first;
        readings_.emplace_back();
        recording_.tracks.emplace_back().name = name_in_utf8(name);
    }
    return found->second;
}

/// Rows may come in any order. But when an agent's rows have been in order, and its time starts over, so has the game.
bool RecordingParser::is_restart(double time) const {
    constexpr std::size_t least_samples = 10;
    const auto found = numbers_by_name_.find(row_[columns_->agent]);
    if (found == numbers_by_name_.end()) return follows_header_ && is_live_;
    const Track& track = recording_.tracks[found->second];
    const Reading& reading = readings_[found->second];
    const double now = (time + shift_ - recording_.base_time) * 1000;
    if (!reading.is_in_order || reading.run_start == track.size() || now > track.back().milliseconds - 1000)
        return false;
    return follows_header_ || (track.size() >= reading.run_start + least_samples &&
                               std::abs(now - track[reading.run_start].milliseconds) < 500);
}

void RecordingParser::restart(double time) {
    if (is_live_) {
        recording_ = {};
        readings_.clear();
        numbers_by_name_.clear();
        return;
    }
    constexpr double pause = 5;
    shift_ = std::ceil(recording_.base_time + recording_.last_millisecond / 1000.0 + pause - time);
    for (std::size_t number = 0; number < readings_.size(); ++number)
        readings_[number].run_start = recording_.tracks[number].size();
    if (recording_.warnings.size() < most_warnings) {
        recording_.warnings.push_back(fmt::format(
            "The time starts again on line {}, as after a restart of the game. From there on, {:g} s is added to it.",
            line_, shift_));
    }
}

Result<void> RecordingParser::take_row() {
    const RecordingColumns& columns = *columns_;
    const std::size_t width = row_.width();
    if (width == 0 || (row_[0].starts_with('#') && columns.agent != 0 && width < required_cells)) return {};
    if (columns.is_header(row_)) {
        follows_header_ = true;
        return {};
    }
    if (width > columns.names.size()) {
        return fail(fmt::format(
            "the row has {} cells, but the header has {}{}", width, columns.names.size(),
            columns.separator == ','
                ? "; if its numbers have decimal commas, write points (in C#, with CultureInfo.InvariantCulture) or "
                  "put semicolons between the cells, and put a name with a comma in quotes"
                : "; put a name that holds the separator in quotes"));
    }
    const Result<double> time = number_in(columns.time);
    if (!time) return tl::unexpected(time.error());
    const auto position = point_in(columns.position, true);
    const auto goal = point_in(columns.goal, false);
    const auto velocity = point_in(columns.velocity, false);
    for (const auto* point : {&position, &goal, &velocity}) {
        if (!*point) return tl::unexpected(point->error());
    }
    const Result<double> radius = is_no_number(row_[columns.radius]) ? 0 : number_in(columns.radius);
    if (!radius) return tl::unexpected(radius.error());

    if (recording_.rows > 0 && is_restart(*time)) restart(*time);
    follows_header_ = false;
    if (recording_.rows == 0) {
        recording_.origin = glm::round(position->value_or(Vec3{0}));
        recording_.base_time = *time;
        recording_.note_columns = columns.note_names;
    }
    const double milliseconds = std::round((*time + shift_ - recording_.base_time) * 1000);
    if (std::max<double>(milliseconds, recording_.last_millisecond) -
            std::min<double>(milliseconds, recording_.first_millisecond) >
        longest_recording * 1000)
        return fail(fmt::format("the recording is over the limit of {:g} hours; its times must be in seconds",
                                longest_recording / 3600));
    if (recording_.rows == GameRecording::most_rows)
        return fail(fmt::format("the recording is over the limit of {} rows; record fewer samples a second",
                                GameRecording::most_rows));
    const Result<std::size_t> number = track_for_row();
    if (!number) return tl::unexpected(number.error());
    Track& track = recording_.tracks[*number];
    if (track.radius == 0) track.radius = std::clamp(*radius * space_.scale, 0.0, 1000.0);
    if (track.agent_type.empty()) track.agent_type = name_in_utf8(row_[columns.agent_type]);
    return add_sample(*number,
                      {static_cast<std::int32_t>(milliseconds), position->value_or(Vec3{0}) - recording_.origin,
                       goal->value_or(Vec3{NAN}) - recording_.origin, plan(velocity->value_or(Vec3{NAN}))});
}

Result<void> RecordingParser::add_sample(std::size_t number, const Sample& sample) {
    Track& track = recording_.tracks[number];
    Reading& reading = readings_[number];
    if (track.size() > 0 && sample.milliseconds == track.back().milliseconds) {
        if (glm::distance(sample.position, track.back().position) <= same_place) return {};
        return tl::unexpected(in_two_places(track, recording_.base_time + sample.milliseconds / 1000.0 - shift_));
    }
    reading.is_in_order &= track.size() == 0 || sample.milliseconds > track.back().milliseconds;
    reading.has_grown = true;
    note_.clear();
    for (const std::size_t column : columns_->notes) (note_ += name_in_utf8(row_[column])) += Track::note_separator;
    track.add(sample, note_);
    recording_.first_millisecond = std::min(recording_.first_millisecond, sample.milliseconds);
    recording_.last_millisecond = std::max(recording_.last_millisecond, sample.milliseconds);
    recording_.has_goals |= sample.has_goal();
    ++recording_.rows;
    return {};
}

Result<void> RecordingParser::finish() {
    if (!columns_) {
        if (const Result<void> ended = add("\n"); !ended) return ended;
        if (!columns_) return fail(no_header);
    }
    row_.read(pending_, columns_->separator);
    const bool is_whole =
        row_.cells().size() >= columns_->names.size() && row_.cells().back().size() >= last_cell_size_;
    if (const Result<void> taken = is_whole ? take_row() : Result<void>(); !taken && recording_.rows == 0)
        return fail_on(line_, taken.error());
    pending_.clear();
    return recording_.rows > 0 ? Result<void>() : fail("there is a header, but no row under it");
}

Result<std::shared_ptr<const GameRecording>> RecordingParser::recording() {
    for (std::size_t number = 0; number < readings_.size(); ++number) {
        Track& track = recording_.tracks[number];
        if (!std::exchange(readings_[number].is_in_order, true)) {
            track.sort();
            for (std::size_t index = 1; index < track.size() && !is_live_; ++index) {
                if (track[index].milliseconds == track[index - 1].milliseconds &&
                    glm::distance(track[index].position, track[index - 1].position) > same_place)
                    return tl::unexpected(
                        in_two_places(track, recording_.base_time + track[index].milliseconds / 1000.0));
            }
        }
        if (std::exchange(readings_[number].has_grown, false)) track.measure();
        track.share();
    }
    return std::make_shared<const GameRecording>(recording_);
}

}  // namespace navscope
