#!/usr/bin/env bash
# How the scripts get their tools. Each is installed once, also when several scripts run at a time.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
# Toolchains outlive the clone.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/charwire
mkdir -p "$cache"
export PYTHONDONTWRITEBYTECODE=1

step() { echo "== $* (${SECONDS}s)"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Installs those Debian packages that are missing.
apt_install() (
  is_there() { [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]]; }
  is_there "$@" && return
  exec 9>"$cache/apt.lock" && flock 9
  apt=(apt-get -qq -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3)
  "${apt[@]}" update
  DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
)

# python_with NAME REQUIREMENT... puts a virtual environment with these packages first on PATH.
python_with() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  local folder=$cache/python-$1
  (
    flock 9
    [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
  ) 9>"$folder.lock"
  PATH=$folder/bin:$PATH
}

# Sets `toolchain` to a folder with the oldest Rust that Cargo.toml allows, its libraries for other targets, and a GCC
# for glibc 2.17.
get_toolchain() {
  local version package packages=(sysroot_linux-64=2.17)
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$checkout/Cargo.toml")
  toolchain=$cache/rust-$version
  for package in rust rust-src rust-std-{aarch64-unknown-linux-gnu,x86_64-apple-darwin,x86_64-pc-windows-msvc}; do
    packages+=("$package=$version")
  done
  (
    flock 9
    [[ $(cat "$toolchain/packages" 2>/dev/null) == "${packages[*]}" ]] && exit
    rm -rf "$toolchain"
    micromamba create -qy -p "$toolchain" -c conda-forge "${packages[@]}"
    echo "${packages[*]}" >"$toolchain/packages"
  ) 9>"$toolchain.lock"
}

# Builds with that Rust from here on.
use_oldest_rust() {
  get_toolchain
  PATH=$toolchain/bin:$PATH
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc CARGO_TARGET_DIR=$checkout/target/oldest CARGO_INCREMENTAL=0
}

# For a target that the toolchain has no standard library for.
build_std() { export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std; }

# All scripts that need the optimised library share one build of it.
release_build() { export CARGO_TARGET_DIR=$checkout/target/optimised; }

# For release builds that only prove a route.
quick_build() {
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
}
