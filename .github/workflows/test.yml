name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Some tests make mounts and namespaces of their own, and the sanitizers fix their addresses.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test
      - run: scripts/lint
