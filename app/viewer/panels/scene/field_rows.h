#pragma once

#include <algorithm>
#include <initializer_list>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {

/// Labelled rows, which remember the label of the one that changed.
struct Rows {
    Controls& controls;
    const char* changed = nullptr;

    void point(const char* label, const char* tooltip, Vec3& value) {
        controls.row(label);
        if (controls.point(label, tooltip, value)) changed = label;
    }
    void number(const char* label, const char* tooltip, double& value) {
        controls.row(label);
        if (!controls.number(label, tooltip, value)) return;
        value = rounded(value);
        changed = label;
    }
    void slider(const Slider& slider, double& value) {
        controls.row(slider.label);
        if (controls.slider(slider, value)) changed = slider.label;
    }
    /// A typed value is kept between `least` and `most`.
    void slider(const Slider& slider, double& value, double least, double most) {
        this->slider(slider, value);
        if (changed == slider.label) value = std::clamp(rounded(value), least, most);
    }
    template <class Enumeration>
    void choice(const char* label, const char* tooltip, std::initializer_list<const char*> names, Enumeration& value) {
        controls.row(label);
        if (controls.choice(label, tooltip, names, value)) changed = label;
    }
    void on_or_off(const char* label, const char* tooltip, bool& value) {
        controls.row(label);
        if (controls.on_or_off(label, tooltip, value)) changed = label;
    }
};

}  // namespace navscope::viewer
