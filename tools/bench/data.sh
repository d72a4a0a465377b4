#!/usr/bin/env bash
# Fetches the real files and the lists of names into target/bench, once. It is sourced from the project's root.
data=$PWD/target/bench

if [[ ! -d $data/chardet-5.2.0 ]]; then
  python3 -m pip download --quiet --no-deps --no-binary chardet --dest "$data" chardet==5.2.0
  sha256sum --check --quiet <<<"1b3b6ff479a8c414bc3fa2c0852995695c4a026dcd6d0633b2dd092ca39c1cf7  $data/chardet-5.2.0.tar.gz"
  tar -xf "$data/chardet-5.2.0.tar.gz" -C "$data" chardet-5.2.0/tests
fi
[[ -d $data/lists ]] || python3 -m pip install --quiet --no-deps --target "$data/lists" mimesis==22.2.0
