#include <chrono>
#include <cstdlib>
#include <map>
#include <random>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "tests/ui/window_driver.h"

namespace navscope {
namespace {

using Words = std::vector<std::string>;

std::uint32_t number_from_environment(const char* name, std::uint32_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : otherwise;
}

/// Clicks, drags and types at random. It works on copies of the program and its samples, and never leaves their folder.
class RandomUser {
public:
    explicit RandomUser(std::uint32_t seed) : random_(seed) {
        const char* other = std::getenv("NAVSCOPE_RANDOM_PROGRAM");
        window_.program_file = window_.folder.path() / "program";
        std::filesystem::copy(other != nullptr ? other : NAVSCOPE_PROGRAM, window_.program_file);
        std::filesystem::copy(NAVSCOPE_SOURCE_DIR "/assets", window_.folder.path() / "samples",
                              std::filesystem::copy_options::recursive);
        start();
    }

    /// Throws if the program crashes or stops drawing.
    void act() {
        const Words words = window_.shows("File name") ? answer_browser() : choose_action();
        history_.push_back(fmt::format("xdotool {}", fmt::join(words, " ")));
        // Input is taken in order, so the pointer's coming to a new place tells that all before it has had its effect.
        const glm::ivec2 rest{2 + static_cast<int>(history_.size() % 2), 716};
        window_.display.xdotool(joined(words, moving_to(rest)));
        try {
            window_.wait_until("the input", [&] { return window_.state()["mouse"] == nlohmann::json{rest.x, rest.y}; });
            window_.wait_until("the next frame", [&, frame = window_.state()["frame"]] {
                return window_.state()["frame"] > frame || window_.state()["settled"] == true;
            });
        } catch (const std::runtime_error&) {
            if (window_.exit_code() != 0) throw;
            start();
        }
    }

    [[nodiscard]] const nlohmann::json& state() const { return window_.state(); }

    [[nodiscard]] std::string last_actions() const {
        return fmt::format("{}", fmt::join(std::span(history_).last(std::min<std::size_t>(history_.size(), 30)), "\n"));
    }

private:
    void start() {
        std::filesystem::copy(NAVSCOPE_SOURCE_DIR "/assets/courtyard.navscope.json", window_.folder.path() / "samples",
                              std::filesystem::copy_options::overwrite_existing);
        // Mesa leaks as it is unloaded, which would make every Quit look like a crash.
        window_.launch({window_.folder.path() / "samples/courtyard.navscope.json"}, {"ASAN_OPTIONS=detect_leaks=0"});
    }

    static Words joined(Words first, const Words& second) {
        first.insert(first.end(), second.begin(), second.end());
        return first;
    }

    static Words moving_to(glm::ivec2 place) {
        return {"mousemove", std::to_string(std::clamp(place.x, 0, 1279)), std::to_string(std::clamp(place.y, 0, 719))};
    }

    /// The standard's distributions differ between libraries.
    std::size_t below(std::size_t limit) { return random_() % limit; }

    std::string one_of(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }

    Vec2 within(const std::string& widget) {
        const auto share = [&] { return 0.05 + 0.9 * static_cast<double>(below(1000)) / 1000; };
        return window_.widget(widget, {share(), share()});
    }

    /// Each kind, such as "Tab/", is as likely as a few lone widgets, however long its list is.
    std::string any_widget() {
        std::map<std::string, Words> kinds;
        for (const auto& [name, area] : state()["widgets"].items())
            kinds[name.substr(0, name.find('/'))].push_back(name);
        for (const char* kind : {"Tab", "Tool", "Menu", "Palette", "Grip", "Item"}) {
            if (kinds.contains(kind) && below(12) == 0) return kinds[kind][below(kinds[kind].size())];
        }
        const Words& kind = std::next(kinds.begin(), static_cast<std::ptrdiff_t>(below(kinds.size())))->second;
        return kind[below(kind.size())];
    }

    Words dragging(Vec2 from, Vec2 to, const std::string& button) {
        // A key that does nothing keeps the moves from merging into one.
        Words words = joined(moving_to(from), {"mousedown", button});
        words = joined(joined(words, moving_to((from + to) / 2.0)), {"key", below(8) == 0 ? "Escape" : "F9"});
        return joined(joined(words, moving_to(to)), {"mouseup", button});
    }

    Words sometimes_modified(const Words& words) {
        if (below(4) > 0) return words;
        const std::string key = one_of({"Shift_L", "Control_L", "Alt_L"});
        return joined(joined({"keydown", key}, words), {"keyup", key});
    }

    /// Key by key, since xdotool's `type` takes all the words that follow it.
    static Words typing(const std::string& text) {
        Words words{"key"};
        for (const char letter : text)
            words.push_back(letter == '-' ? "minus" : (letter == '.' ? "period" : std::string{letter}));
        return joined(words, {"Return"});
    }

    Words answer_browser() {
        if (below(3) == 0) return {"key", "Escape"};
        return joined(joined(moving_to(window_.widget("File name")), {"click", "1", "key", "ctrl+a"}),
                      typing(one_of({"a", "b", "a.navscope.json", "a.navrun.json", "a.navmesh", "a.bin",
                                     "courtyard.obj", "courtyard.navscope.json"})));
    }

    Words choose_action() {
        const std::size_t kind = below(100);
        if (kind < 36)
            return sometimes_modified(joined(moving_to(within(any_widget())), {"click", "--delay", "0", "1"}));
        if (kind < 54)
            return sometimes_modified(
                joined(moving_to(within("View")), {"click", "--delay", "0", "--repeat", one_of({"1", "1", "2"}), "1"}));
        if (kind < 72) {
            const Vec2 from = within(kind < 63 ? "View" : any_widget());
            const Vec2 to = from + (within("View") - window_.widget("View")) / 2.0;
            return sometimes_modified(dragging(from, to, one_of({"1", "1", "1", "1", "1", "2", "3"})));
        }
        if (kind < 75)
            return joined(moving_to(within(any_widget())), {"click", "--delay", "0", one_of({"3", "4", "5"})});
        if (kind < 80) {
            const Words focusing =
                joined(moving_to(within(any_widget())), {"keydown", "Control_L", "click", "1", "keyup", "Control_L"});
            return joined(focusing,
                          typing(one_of({"0", "-1", "0.3", "2", "7", "1e9", "-1e30", "1e-9", "nan", "mud", ""})));
        }
        if (kind < 84) {
            return joined(
                {"key", "ctrl+k", "F9"},
                typing(one_of({"vox", "walkable", "layers", "heights", "finished", "island", "swap", "reset", "detour",
                               "godot", "run", "screenshot", "lay", "import", "court", "reload", "as"})));
        }
        return {"key", one_of({"space",  "space",  "Left",      "Right",  "shift+Right", "Home",   "End",    "Escape",
                               "Return", "Delete", "BackSpace", "ctrl+z", "ctrl+z",      "ctrl+y", "ctrl+d", "ctrl+a",
                               "ctrl+s", "f",      "f",         "t",      "x",           "h",      "i",      "shift+h",
                               "w",      "e",      "r",         "p",      "F1"})};
    }

    std::mt19937 random_;
    WindowDriver window_;
    Words history_;
};

TEST(RandomInput, NeverCrashesOrHangsTheWindow) {
    const std::uint32_t seed = number_from_environment("NAVSCOPE_RANDOM_SEED", 1);
    const std::uint32_t least_actions = number_from_environment("NAVSCOPE_RANDOM_ACTIONS", 60);
    const auto end =
        std::chrono::steady_clock::now() + std::chrono::seconds(number_from_environment("NAVSCOPE_RANDOM_SECONDS", 0));
    RandomUser user(seed);
    std::uint32_t actions = 0;
    while (actions++ < least_actions || std::chrono::steady_clock::now() < end) {
        ASSERT_NO_THROW(user.act()) << "seed " << seed << ", action " << actions << ", after:\n" << user.last_actions();
        ASSERT_TRUE(user.state()["document"]["project"].is_object()) << "it could not be saved, after:\n"
                                                                     << user.last_actions();
    }
    fmt::print("{} random actions from seed {}\n", actions - 1, seed);
}

}  // namespace
}  // namespace navscope
