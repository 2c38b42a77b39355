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
          go-version: 1.26.x # the latest fixes, where go.mod names the oldest that works
          check-latest: true
      - run: bash .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-15, macos-15-intel]
        include:
          # Debian 12, so that the package runs with older C libraries.
          - runner: ubuntu-latest
            container: buildpack-deps:bookworm
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      GOFLAGS: -buildvcs=false # Git distrusts a checkout that another user owns, as in a container
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x # the latest fixes, where go.mod names the oldest that works
          check-latest: true
      - run: bash .ci/system-packages build
      - run: go test -tags ci ./...
      - run: bash .ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: likelihoodlab-${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error
