#include "report/console.hpp"
#include "sandbox/desktop/model_trial.hpp"
#include "sandbox/desktop/runs.hpp"

int main(int argc, char** argv) {
    using namespace raypick;
    report::prepare_console();
    try {
        if (const auto status = sandbox::run_model_trial(argc, argv))
            return *status;
        if (const auto options = sandbox::parse_options(argc, argv))
            return options->interactive() ? sandbox::run_window(*options) : sandbox::run_offscreen(*options);
        report::flush_output();
        return 0;
    } catch (const std::bad_alloc&) {
        sandbox::complain("there is not enough memory");
    } catch (const std::exception& error) {
        sandbox::complain(error.what());
    }
    return report::bad_input_status;
}
