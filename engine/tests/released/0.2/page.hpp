// Runs each page's examples, and ends the program at the first that fails.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>
#include <string>

inline void require(bool holds, const std::string& what) {
    if (!holds) {
        std::fprintf(stderr, "failed: %s\n", what.c_str());
        std::exit(1);
    }
}

#undef assert
#define assert(...) require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

inline std::stringstream printed;
inline std::map<std::string, void (*)()> pages;

inline void expect_printed(const std::string& expected) {
    std::string line;
    while (std::getline(printed, line) && line != expected) {}
    require(line == expected, "prints " + expected);
}

#define PAGE(name) \
    void page_##name(); \
    const bool has_##name = pages.emplace(#name, page_##name).second; \
    void page_##name()

int main() {
    auto* const terminal = std::cout.rdbuf(printed.rdbuf());
    for (const auto& [name, page] : pages) {
        std::fprintf(stderr, "%s\n", name.c_str());
        printed = {};
        page();
    }
    std::cout.rdbuf(terminal);
}
