#include "app/viewer/platform/fonts.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>

#include <imgui_internal.h>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

constexpr ImWchar last_latin = 0xff;

/// Empty when the font is in none of the places where distributions put it.
std::string find_font(std::string_view file_name) {
    for (const char* folder : {"opentype/inter", "truetype/inter", "inter", "rsms-inter-fonts", "truetype/droid",
                               "droid", "google-droid-sans-fonts"}) {
        const std::filesystem::path file = std::filesystem::path("/usr/share/fonts") / folder / file_name;
        if (std::ifstream(file)) return file;
    }
    return {};
}

}  // namespace

void Fonts::require(std::string_view text) {
    while (!text.empty()) {
        unsigned character = 0;
        const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        if (character > last_latin && extra_.insert(static_cast<ImWchar>(character)).second) stale_ = true;
    }
}

void Fonts::update(float scale, float density) {
    const float pixels = std::round(theme::font_size * scale * density);
    if (!stale_ && pixels == pixels_) return;
    require("…–−→“”’\uFFFD");
    stale_ = false;
    pixels_ = pixels;

    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    ranges_ = {' ', last_latin};
    for (const ImWchar character : extra_) ranges_.insert(ranges_.end(), {character, character});
    ranges_.push_back(0);
    add("Inter-Regular.otf", pixels);
    bold_ = add("Inter-SemiBold.otf", pixels);
    io.FontGlobalScale = 1 / density;
    upload_fonts();
}

ImFont* Fonts::add(std::string_view file_name, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.RasterizerMultiply = 1.15F;
    const std::string file = find_font(file_name);
    ImFont* font = file.empty() ? atlas.AddFontDefault(&config)
                                : atlas.AddFontFromFileTTF(file.c_str(), pixels, &config, ranges_.data());
    if (const std::string fallback = find_font("DroidSansFallbackFull.ttf"); !fallback.empty()) {
        config.MergeMode = true;
        atlas.AddFontFromFileTTF(fallback.c_str(), pixels * 1.1F, &config, ranges_.data());
    }
    return font;
}

}  // namespace navscope::viewer
