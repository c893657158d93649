# shellcheck shell=bash
# What the scripts in this folder share.

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# Runs the command twice at once, with 0 and with 1 as its last argument.
in_halves() {
    "$@" 0 &
    local first=$! status=0
    "$@" 1 || status=$?
    wait "$first"
    return "$status"
}
