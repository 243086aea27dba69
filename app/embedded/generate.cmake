# cmake -DFUNCTION=name -DFILES=list -DOUTPUT=file.cpp -P generate.cmake
# Writes the definition of one function of embedded.hpp.
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND lookups
    "    if (name == \"${name}\") {\n"
    "        static const unsigned char bytes[] = {${bytes}0};\n"
    "        return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};\n"
    "    }\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"embedded/embedded.hpp\"

#include <stdexcept>
#include <string>

std::string_view raypick::embedded::${FUNCTION}(std::string_view name) {
${lookups}    throw std::out_of_range{\"no embedded ${FUNCTION} is named \" + std::string{name}};
}
")
