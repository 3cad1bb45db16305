name: sanitize
on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  sanitize:
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, thread]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Some tests make mounts and namespaces of their own, and the sanitizers fix their addresses.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/sanitize ${{ matrix.sanitizer }}
