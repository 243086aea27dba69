/// Any pasted text is refused with an `Error`, or is diagnosed.
#include <raypick/error.hpp>
#include <raypick/explain/diagnose.hpp>

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace raypick;
    try {
        const Diagnosis diagnosis = diagnose(read_evidence({reinterpret_cast<const char*>(data), size}));
        if (diagnosis.text.empty() || (diagnosis.correct && !diagnosis.causes.empty()))
            std::abort();
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
