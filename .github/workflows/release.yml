name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git the checkout has no commit, whose date the archives take.
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/release
      - name: The tag is the version
        run: test "$(build/linux/sortie --version)" = "sortie ${GITHUB_REF_NAME#v}"
      - run: scripts/check-ports --quick windows arm64
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
