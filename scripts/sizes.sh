#!/usr/bin/env bash
# Sends many files to one server, and prints a row for each: path, size sent, tokens.
# Usage: scripts/sizes.sh PATH...
set -euo pipefail

jq -nc '$ARGS.positional[] |
  {jsonrpc: "2.0", id: ., method: "tools/call", params: {name: "view_image", arguments: {path: .}}}' --args -- "$@" |
  "${VIEWIMAGE_SERVER:-viewimage-server}" |
  jq -r 'select(.id) | .result._meta["viewimage/info"] as $info |
    if $info then [.id, "\($info.sent.width)x\($info.sent.height)", $info.tokens]
    else [.id, .result.content[0].text] end | @tsv'
