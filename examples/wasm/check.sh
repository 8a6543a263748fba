#!/bin/sh
# Records a game natively, replays it under Node, and compares the two reports.
# Needs `node`, and a `cargo` with the target wasm32-unknown-unknown. Arguments, such as --release,
# go to cargo.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Builds the module, and prints its report. $1 is for rustc, $2 for run.mjs, and the rest for cargo.
under_node() {
    rustc_flag=$1 node_flag=$2
    shift 2
    cargo rustc --lib --crate-type cdylib --target wasm32-unknown-unknown \
        --message-format json-render-diagnostics "$@" -- $rustc_flag >"$work/build.json"
    module=$(sed -n 's/.*"\([^"]*wasm_check\.wasm\)".*/\1/p' "$work/build.json")
    node run.mjs "$module" "$work/recording.json" $node_flag
}

cargo run --example native "$@" -- "$work/recording.json" >"$work/native"
under_node "" "" "$@" >"$work/wasm"
diff "$work/native" "$work/wasm"

# A module that exports its constructors works once they are called, and says so if they are not.
exported=-Clink-arg=--export=__wasm_call_ctors
under_node $exported "" "$@" >"$work/wasm"
diff "$work/native" "$work/wasm"
under_node $exported --skip-constructors "$@" >"$work/wasm"
grep -q '^error: .*__wasm_call_ctors' "$work/wasm" || { cat "$work/wasm"; exit 1; }

sed '$d' "$work/native"
echo "WebAssembly and native agree."
