name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # .ci/api needs the released commit
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: bash .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, so that the package runs with older C libraries.
        runner: [ubuntu-22.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: bash .ci/system-packages build
      - run: go test -tags ci ./...
      - run: bash .ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: likelihoodlab-${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error
