#!/usr/bin/env bash
# Unpacks the packages of package.json into node_modules. They ship finished pages, so unlike npm install this
# fetches none of their dependencies and runs none of their scripts.
set -euo pipefail
cd "$(dirname "$0")"

archives=$(mktemp -d)
trap 'rm -rf "$archives"' EXIT
jq -r '.dependencies | to_entries[] | "\(.key) \(.value)"' package.json | while read -r name version; do
  folder=node_modules/$name
  if [ -f "$folder/package.json" ] && [ "$(jq -r .version "$folder/package.json")" = "$version" ]; then continue; fi
  archive=$(npm pack --silent --ignore-scripts --pack-destination "$archives" "$name@$version")
  rm -rf "$folder"
  mkdir -p "$folder"
  tar -xzf "$archives/$archive" -C "$folder" --strip-components=1 --no-same-owner
done
