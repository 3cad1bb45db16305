#!/usr/bin/env bash
# Uses what this release adds, one script a topic. Each runs in a copy of `game`, with sortie on the
# PATH, and fails at its first failing command.
set -euo pipefail
for script in "$(dirname "${BASH_SOURCE[0]}")"/scripts/*.sh; do
  bash -euo pipefail "$script"
done
