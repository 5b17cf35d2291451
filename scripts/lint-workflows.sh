#!/usr/bin/env bash
# Runs actionlint on the project's workflows and on those that the docs offer for copying.
set -euo pipefail
cd "$(dirname "$0")/.."

tools="$PWD/node_modules/.cache/actionlint"
PATH="$PATH:$tools/bin"

if ! command -v actionlint >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "Neither actionlint nor micromamba is on the PATH. Install one of them and try again." >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge actionlint
fi

# actionlint's own lists do not have the `stacked` event yet, nor the input that replaces `app-id`.
actionlint \
  -ignore 'invalid activity type "stacked"' \
  -ignore 'input "(app|client)-id" .* "actions/create-github-app-token@v3"' \
  .github/workflows/*.yml docs/workflows/*.yml
