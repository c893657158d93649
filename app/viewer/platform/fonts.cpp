#include "app/viewer/platform/fonts.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>

#include <imgui_internal.h>

#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/theme.h"
#include "core/base/platform.h"

namespace navscope::viewer {
namespace {

constexpr ImWchar last_latin = 0xff;
/// Of the text's size.
constexpr float icon_share = 1.125F;

/// Empty when the font is in none of the places where distributions put it.
std::string find_font(FontUse use) {
    for (const std::filesystem::path& file : font_candidates(use)) {
        if (std::ifstream(file)) return file.string();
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

void Fonts::draw(Icon icon, ImVec2 centre, ImU32 colour) {
    const auto character = static_cast<ImWchar>(icon);
    stale_ |= icons_.insert(character).second && has_icons_;
    if (icon_font_ == nullptr) return;
    const float size = std::round(pixels_ * icon_share) * ImGui::GetIO().FontGlobalScale;
    icon_font_->RenderChar(ImGui::GetWindowDrawList(), size,
                           {std::round(centre.x - size / 2), std::round(centre.y - size / 2)}, colour, character);
}

void Fonts::update(float scale, float density) {
    const float pixels = std::round(theme::font_size * scale * density);
    if (!stale_ && pixels == pixels_) return;
    require("…–−→“”’★\uFFFD");
    stale_ = false;
    pixels_ = pixels;

    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    ranges_ = {' ', last_latin};
    for (const ImWchar character : extra_) ranges_.insert(ranges_.end(), {character, character});
    ranges_.push_back(0);
    add(find_font(FontUse::regular), pixels);
    bold_ = add(find_font(FontUse::bold), pixels);
    const std::string icon_file = find_font(FontUse::icons);
    has_icons_ = !icon_file.empty();
    icon_ranges_.clear();
    for (const ImWchar character : icons_) icon_ranges_.insert(icon_ranges_.end(), {character, character});
    icon_ranges_.push_back(0);
    icon_font_ = has_icons_ && !icons_.empty()
                     ? io.Fonts->AddFontFromFileTTF(icon_file.c_str(), std::round(pixels * icon_share), nullptr,
                                                    icon_ranges_.data())
                     : nullptr;
    io.FontGlobalScale = 1 / density;
    upload_fonts();
}

ImFont* Fonts::add(const std::string& file, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.RasterizerMultiply = 1.15F;
    ImFont* font = file.empty() ? atlas.AddFontDefault(&config)
                                : atlas.AddFontFromFileTTF(file.c_str(), pixels, &config, ranges_.data());
    if (const std::string fallback = find_font(FontUse::other_scripts); !fallback.empty()) {
        config.MergeMode = true;
        atlas.AddFontFromFileTTF(fallback.c_str(), pixels * 1.1F, &config, ranges_.data());
    }
    return font;
}

}  // namespace navscope::viewer
