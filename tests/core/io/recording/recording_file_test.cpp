#include "core/io/recording/recording_file.h"

#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/timeline/game_timeline.h"
#include "tests/support/results.h"
#include "tests/support/scratch_folder.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class RecordingFile : public testing::Test {
protected:
    /// Each sample in words.
    static std::string rows_of(const GameRecording& recording) {
        std::string rows;
        for (const Track& track : recording.tracks) {
            for (std::size_t index = 0; index < track.size(); ++index) {
                const Vec3 at = recording.point(track[index].position);
                rows += fmt::format("{} {:g}: {:g} {:g} {:g}\n", track.name,
                                    recording.base_time + track[index].milliseconds / 1000.0, at.x, at.y, at.z);
            }
        }
        return rows;
    }
    std::string read(std::string_view text) {
        const auto recording = read_recording(folder.write("run.csv", text));
        return recording ? rows_of(**recording) : recording.error().message;
    }

    ScratchFolder folder;
};

constexpr const char* two_samples = "a, b 0.5: 1.5 0 2\na, b 1: 2.25 0 3\n";

TEST_F(RecordingFile, EveryWayToSaveATableGivesTheSameSamples) {
    for (const char* text : {
             "time,agent,x,y,z\n0.5,\"a, b\",1.5,0,2\n1,\"a, b\",2.25,0,3\n",
             "time,agent,x,y,z\n1,\"a, b\",2.25,0,3\n0.5,\"a, b\",1.5,0,2",
             "\xef\xbb\xbfTime (s);Agent;X;Y;Z\r\n0,5;a, b;1,5;0;2\r\n1;a, b;2,25;0;3\r\n;;;;\r\n",
             "z\ty\tx\tmood\tagent\ttime\r2\t0\t1,5\tcalm\ta, b\t0,5\r3\t0\t2,25\t\ta, b\t1\r",
             "Playtest 4\n\ntime,agent,x,y,z\n\"0,5\",\"a, b\",\"1,5\",0,2\n1,\"a, b\",\"2,25\",0,3\n",
             "time,agent,x,y,z\n0.5,\"a, b\",1.5,0,2\n1,\"a, b\",225e-2,0,3\n1.5,\"a, b\",2.",
         })
        EXPECT_EQ(read(text), two_samples) << text;
}

TEST_F(RecordingFile, AnAmbiguousOrBadRowIsRefusedWithItsLine) {
    const std::string start = "time,agent,x,y,z\n0,a,1,0,1\n";
    EXPECT_THAT(read(start + "0,5,a,1,5,0,2\n"), AllOf(HasSubstr("line 3"), HasSubstr("decimal commas")));
    EXPECT_THAT(read(start + "1,a,one,0,2\n"), AllOf(HasSubstr("line 3"), HasSubstr("column x")));
    EXPECT_THAT(read(start + "0,a,9,0,9\n"), AllOf(HasSubstr("line 3"), HasSubstr("two places")));
    EXPECT_THAT(read(start + "# a comment\n#N/A,a,1,0,2\n"), AllOf(HasSubstr("line 4"), HasSubstr("#N/A")));
    EXPECT_THAT(read(start + "1e9,a,1,0,1\n"), HasSubstr("hours"));
    EXPECT_THAT(read("time,agent,x,y\n0,a,1,0\n"), HasSubstr("no column z"));
    EXPECT_THAT(read("time,agent,x,y,z\n"), HasSubstr("no row"));
    EXPECT_THAT(read("0,a,1,0,1\n"), HasSubstr("no header"));
}

TEST_F(RecordingFile, ASecondRunOfTheGameIsPutAfterTheFirst) {
    EXPECT_EQ(read("time,agent,x,y,z\n0,a,1,0,1\n2,a,2,0,1\ntime,agent,x,y,z\n0,a,7,0,7\n"),
              "a 0: 1 0 1\na 2: 2 0 1\na 7: 7 0 7\n");
}

TEST_F(RecordingFile, ATailWaitsForTheFileAndForWholeRowsAndStartsAgainWithTheGame) {
    const std::filesystem::path file = folder.path() / "live.csv";
    RecordingTail tail(file, {});
    std::shared_ptr<const GameRecording> seen = std::make_shared<GameRecording>();
    const auto after = [&](std::string_view text, std::ios::openmode mode = std::ios::app) {
        std::ofstream(file, mode | std::ios::binary) << text;
        if (const auto changed = value_of(tail.poll())) seen = changed;
        return rows_of(*seen);
    };
    EXPECT_TRUE(tail.poll().has_value());
    EXPECT_EQ(after("time,age"), "");
    EXPECT_EQ(after("nt,x,y,z\n0,a,1,0,1\n1,a,2,0,1"), "a 0: 1 0 1\n");
    const std::shared_ptr<const GameRecording> earlier = seen;
    EXPECT_EQ(after("5\n"), "a 0: 1 0 1\na 1: 2 0 15\n");
    EXPECT_EQ(rows_of(*earlier), "a 0: 1 0 1\n");
    EXPECT_EQ(after("time,agent,x,y,z\n0,b,3,0,3\n1,b,4,0,3\n2,b,5,0,3\n", std::ios::trunc),
              "b 0: 3 0 3\nb 1: 4 0 3\nb 2: 5 0 3\n");
}

TEST_F(RecordingFile, ItsTimelineGivesPlacesAndVelocitiesBetweenSamples) {
    const auto file = folder.write("run.csv", "time,agent,x,y,z\n100,a,0,0,0\n101,a,2,0,0\n102,a,4,0,0\n");
    GameTimeline timeline(value_of(read_recording(file)), {});
    EXPECT_EQ(timeline.length(), 2 * ticks_per_second);
    const std::shared_ptr<const Frame> frame = timeline.frame_at(ticks_per_second / 2);
    EXPECT_NEAR(frame->seconds(), 100.5, 1e-9);
    ASSERT_EQ(frame->agents.size(), 1);
    EXPECT_NEAR(frame->agents[0].position.x, 1, 1e-6);
    EXPECT_NEAR(frame->agents[0].velocity.x, 2, 1e-6);
}

}  // namespace
}  // namespace navscope
