/// Writes small ZIP archives for the tests.
#pragma once

#include "io/gltf_builder.hpp"

#include <map>

namespace raypick::test {

using Archive = std::map<std::string, std::string>;

inline std::uint32_t crc_of(const std::string& bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes)
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ (((crc ^ static_cast<unsigned char>(byte) >> bit) & 1) != 0 ? 0xEDB88320 : 0);
    return ~crc;
}

enum class Zip { stored, deflated_64 };

inline std::string zipped(const Archive& files, Zip kind = Zip::stored) {
    const bool wide = kind == Zip::deflated_64;
    const auto u16 = [](std::size_t value) { return little_endian({static_cast<std::uint16_t>(value)}); };
    const auto u32 = [&](std::size_t value) {
        return little_endian({wide ? ~0U : static_cast<std::uint32_t>(value)});
    };
    const auto u64 = [](std::uint64_t value) { return little_endian({value}); };
    std::string body;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        const std::string data = wide ? deflated(bytes) : bytes;
        const std::string extra =
            wide ? u16(1) + u16(24) + u64(bytes.size()) + u64(data.size()) + u64(body.size()) : "";
        const std::string header = u16(45) + u16(0) + u16(wide ? 8 : 0) + u16(0) + u16(0) +
                                   little_endian({crc_of(bytes)}) + u32(data.size()) + u32(bytes.size()) +
                                   u16(name.size()) + u16(extra.size());
        directory.append("PK\1\2")
            .append(u16(45))
            .append(header)
            .append(10, '\0')
            .append(u32(body.size()))
            .append(name)
            .append(extra);
        body.append("PK\3\4").append(header).append(name).append(extra).append(data);
    }
    const std::string zip64_end = "PK\6\6" + u64(44) + std::string(12, '\0') + u64(files.size()) +
                                  u64(files.size()) + u64(directory.size()) + u64(body.size()) + "PK\6\7" +
                                  little_endian({0}) + u64(body.size() + directory.size()) +
                                  little_endian({1});
    return body + directory + (wide ? zip64_end : "") + "PK\5\6" + little_endian({0}) + u16(files.size()) +
           u16(files.size()) + u32(directory.size()) + u32(body.size()) + u16(0);
}

} // namespace raypick::test
