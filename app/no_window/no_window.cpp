#include "app/viewer/viewer.h"

namespace navscope {

Result<void> run_viewer(const ViewerOptions& /*options*/, Executor& /*executor*/) {
    return fail(
        "this navscope was built without its window (NAVSCOPE_WINDOW=OFF); \"navscope --help\" lists the other "
        "commands");
}

}  // namespace navscope
