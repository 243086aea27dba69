#include "cli/arguments.hpp"
#include "cli/input.hpp"
#include "cli/reader_guard.hpp"
#include "report/console.hpp"

#include <cstdio>
#include <ios>

int main(int argc, char** argv) {
    using namespace raypick;
    report::prepare_console();
    std::ios::sync_with_stdio(false); // standard input is read only through `std::cin`, and so in blocks
    try {
        if (const auto arguments = cli::parse_arguments(argc, argv))
            arguments->command(*arguments);
        report::flush_output();
        return 0;
    } catch (const std::exception& error) {
        std::fflush(stdout); // the results so far come before the message
        const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        cli::print_error(out_of_memory ? "there is not enough memory" : error.what());
        return report::bad_input_status;
    }
}
