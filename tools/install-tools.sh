#!/bin/sh
# Builds the tools in rokit.toml that are not on PATH, and Luau's type checker, into a cache outside the checkout.
set -eu
cd "$(dirname "$0")/.."
cache="${XDG_CACHE_HOME:-$HOME/.cache}/canopy"
PATH="$PATH:$cache/tools/bin"
export CARGO_TARGET_DIR="$cache/target"

for crate in $(sed -n 's|^.* = ".*/\(.*\)"$|\1|p' rokit.toml); do
	command -v "${crate%@*}" >/dev/null || cargo install --locked --root "$cache/tools" "$crate"
done
# The checker is ours, so it is built again when its source changes.
stamp="$cache/tools/luau-check.sum"
sum=$(cat tools/luau-check/Cargo.* tools/luau-check/build.rs tools/luau-check/src/* | cksum)
if ! command -v luau-check >/dev/null || [ "$sum" != "$(cat "$stamp" 2>/dev/null)" ]; then
	cargo install --locked --force --root "$cache/tools" --path tools/luau-check
	echo "$sum" >"$stamp"
fi
rm -rf "$CARGO_TARGET_DIR"
