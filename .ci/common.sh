#!/usr/bin/env bash
# Shared by the scripts that use charwire from outside: they work in a scratch folder, away from the checkout.
# shellcheck source=.ci/tools.sh
source "$(dirname "$0")/tools.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$checkout/examples" "$checkout/.ci/consumer" .
iconv -f CP932 -t UTF-8 examples/sample.txt >sample.utf8
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL

# expect WHAT GOT WANTED
expect() { [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"; }

# Shows a command's output only if it fails.
quietly() { "$@" >"$work/log" 2>&1 || fail "$*"$'\n'"$(cat "$work/log")"; }

# The command, given the sample file, must print its text.
converts() {
  "$@" examples/sample.txt >output 2>errors || fail "$*: $(cat errors)"
  cmp output sample.utf8
}

# The shared libraries that a file needs, on one line.
needs() { readelf -d "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort | xargs; }

# Builds .ci/consumer with these CMake arguments, and runs its programs.
consumer() {
  quietly cmake -S consumer -B consumer-build "$@"
  quietly cmake --build consumer-build
  converts consumer-build/shared
  converts consumer-build/static
  [[ $(needs consumer-build/shared) == *libcharwire.so.1* ]] || fail "charwire::charwire is not shared"
  [[ $(needs consumer-build/static) != *libcharwire* ]] || fail "charwire::static is not static"
  rm -r consumer-build
}

# The functions of the C API, each with its symbol version.
functions() { sed -n 's/^\([0-9.]*\) .*\(charwire_[a-z0-9_]*\)(.*/\2@@CHARWIRE_\1/p' "$checkout/cmake/abi.txt" | sort; }

# c_tests TREE FOLDER CC CXX RUNNER... builds the C and C++ tests of a source tree with its headers, and runs them on the
# libcharwire.so in the folder. With CXX empty, only the C ones.
c_tests() {
  local source compiler
  ln -sf "$2/libcharwire.so" libcharwire.so.1
  for source in "$1"/c-tests/*.c ${4:+"$1"/c-tests/*.cpp}; do
    compiler=("$3" -std=c99)
    [[ $source == *.c ]] || compiler=("$4" -std=c++11)
    quietly "${compiler[@]}" -Wall -Wextra -Werror -I"$1/include" "$source" -Wl,--as-needed libcharwire.so.1 \
      -Wl,-rpath,"$work" -pthread -ldl -o program
    "${@:5}" ./program || fail "$source"
  done
}
