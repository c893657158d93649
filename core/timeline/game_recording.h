#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/crowd/scenario.h"

namespace navscope {

/// Recorded agents are numbered from here, so that none has the id of a project's item.
inline constexpr ActorId first_recorded_id = 1U << 30U;

/// One row of a recording. An hour of play has millions, so places are single precision, from the recording's origin.
struct Sample {
    /// From the recording's `base_time`.
    std::int32_t milliseconds = 0;
    glm::vec3 position{0};
    /// These two are not numbers when the row has none.
    glm::vec3 goal{NAN};
    glm::vec2 velocity{NAN};
    /// Its place among the notes of its chunk.
    std::uint32_t note = 0;

    [[nodiscard]] bool has_goal() const { return !std::isnan(goal.x); }
};

/// One agent's samples. A copy shares them, and is not changed by what is added to the original.
class Track {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Sample& operator[](std::size_t index) const {
        return chunks_[index / chunk_size]->samples[index % chunk_size];
    }
    [[nodiscard]] const Sample& back() const { return (*this)[size_ - 1]; }
    /// The row's other columns, each followed by `note_separator`.
    [[nodiscard]] const std::string& note(std::size_t index) const {
        return chunks_[index / chunk_size]->notes[(*this)[index].note];
    }
    /// The number of samples up to this time. They must be in order.
    [[nodiscard]] std::size_t count_until(double milliseconds) const;

    void add(Sample sample, std::string_view note);
    /// Call it before a copy goes to another thread.
    void share() { is_shared_ = true; }
    /// Puts the samples in the order of their times.
    void sort();
    /// Sets the two figures below.
    void measure();

    static constexpr char note_separator = '\x1f';

    std::string name;
    /// Empty, and 0, when the recording does not say.
    std::string agent_type;
    double radius = 0;
    /// The usual time between two samples, and the speed at which it mostly walks; 0 when it never does.
    double interval_milliseconds = 0;
    double speed = 0;

private:
    static constexpr std::size_t chunk_size = 256;
    struct Chunk {
        std::vector<Sample> samples;
        std::vector<std::string> notes;
    };

    std::vector<std::shared_ptr<Chunk>> chunks_;
    std::size_t size_ = 0;
    bool is_shared_ = false;
};

/// What the agents of a game did. Each track has at least one sample, and is in order.
struct GameRecording {
    static constexpr std::size_t most_rows = 20'000'000;

    std::vector<Track> tracks;
    /// The names of the columns that each note holds.
    std::vector<std::string> note_columns;
    Vec3 origin{0};
    /// In the file's own seconds.
    double base_time = 0;
    std::int32_t first_millisecond = 0;
    std::int32_t last_millisecond = 0;
    std::size_t rows = 0;
    bool has_goals = false;
    /// What a user should know of how the file was read.
    std::vector<std::string> warnings;

    [[nodiscard]] Vec3 point(const glm::vec3& offset) const { return origin + Vec3(offset); }
    [[nodiscard]] double start_time() const { return base_time + first_millisecond / 1000.0; }
    [[nodiscard]] double seconds() const { return (last_millisecond - first_millisecond) / 1000.0; }
};

}  // namespace navscope
