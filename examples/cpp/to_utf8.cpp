// Prints a file of any encoding as UTF-8.
//
//     cmake -B build && cmake --build build && build/to_utf8 ../sample.txt

#include <charwire.hpp>
#include <fstream>
#include <iostream>
#include <iterator>
#ifdef _WIN32
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    if (!file) {
        std::cerr << "usage: to_utf8 FILE (which must be readable)\n";
        return 2;
    }
    try {
        std::string bytes(std::istreambuf_iterator<char>(file), {});
        charwire::text text = charwire::decode(bytes);
        std::cerr << "encoding: " << (text.encoding ? text.encoding : "none") << '\n';
        std::cout << text.data;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
