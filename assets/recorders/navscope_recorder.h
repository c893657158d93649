// Writes what a game's agents do, for `navscope view LEVEL --recording FILE`. Copy it into the game. It needs C++11.
//
//     navscope::Recorder recorder("playtest.csv");
//     // After each update:
//     if (recorder.begin_sample(seconds)) recorder.add_crowd(*crowd);
//
// In Unreal, call `add` for each pawn, with GetNavAgentLocation() as its feet. Then open the file with
// --recording-scale 0.01 --recording-axes x,z,y.
#pragma once

#include <array>
#include <cmath>
#include <fstream>
#include <locale>
#include <string>

namespace navscope {

class Recorder {
public:
    using Point = std::array<double, 3>;

    /// Replaces the file.
    explicit Recorder(const std::string& file, double samples_per_second = 10)
        : file_(file.c_str(), std::ios::binary), rate_(samples_per_second) {
        file_.imbue(std::locale::classic());
        file_.precision(3);
        file_ << std::fixed << "time,agent,x,y,z,goal_x,goal_y,goal_z,radius\n" << std::flush;
    }

    /// False when the file cannot be written.
    explicit operator bool() const { return file_.good(); }

    /// Call it on every frame, and add the agents when it returns true.
    bool begin_sample(double seconds) {
        file_.flush();
        if (std::floor(seconds * rate_) == std::floor(seconds_ * rate_)) return false;
        seconds_ = seconds;
        return true;
    }

    /// Each agent needs a name of its own. `goal` is null while it has none.
    void add(const std::string& name, const Point& feet, const Point* goal, double radius) {
        file_ << seconds_ << ",\"";
        for (const char letter : name) {
            if (letter == '"') file_ << letter;
            file_ << letter;
        }
        file_ << "\"," << feet[0] << ',' << feet[1] << ',' << feet[2] << ',';
        if (goal != nullptr) {
            file_ << (*goal)[0] << ',' << (*goal)[1] << ',' << (*goal)[2];
        } else {
            file_ << ",,";
        }
        file_ << ',' << radius << '\n';
    }

    /// Adds each active agent of a dtCrowd, named by its index.
    template <class DetourCrowd>
    void add_crowd(DetourCrowd& crowd) {
        for (int index = 0; index < crowd.getAgentCount(); ++index) {
            const auto* agent = crowd.getAgent(index);
            if (!agent->active) continue;
            const Point goal{{agent->targetPos[0], agent->targetPos[1], agent->targetPos[2]}};
            add("agent " + std::to_string(index), {{agent->npos[0], agent->npos[1], agent->npos[2]}},
                agent->targetRef != 0 ? &goal : nullptr, agent->params.radius);
        }
    }

private:
    std::ofstream file_;
    double rate_;
    double seconds_ = -1e9;
};

}  // namespace navscope
