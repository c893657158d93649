#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "tests/fuzz/targets.h"

namespace {

const navscope::FuzzTarget* chosen_target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these.

/// The program's name, such as fuzz_obj, chooses its target.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** words) {
    const std::string name = std::filesystem::path(**words).stem().string();
    for (const navscope::FuzzTarget& target : navscope::fuzz_targets()) {
        if (name == "fuzz_" + std::string(target.name)) chosen_target = &target;
    }
    if (chosen_target == nullptr) std::abort();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen_target->run({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
