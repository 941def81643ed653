name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  everything:
    name: Tests, lint, browser and installs
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the install tests clone it
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  systems:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.versions }} versions
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-latest, python: "3.13", versions: highest}
          - {os: windows-latest, python: "3.13", versions: highest}
          - {os: ubuntu-latest, python: "3.13", versions: highest}
          - {os: ubuntu-latest, python: "3.11", versions: lowest-direct}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - name: Install ludosim, from wheels alone as most users must
        run: >-
          uv pip install --system --resolution ${{ matrix.versions }} --only-binary :all:
          --requirement pyproject.toml --extra cluster --extra rl
      - name: Add the test tools, and leave those versions as they are
        shell: bash
        run: |
          uv pip freeze --system > "$RUNNER_TEMP/installed.txt"
          uv pip install --system --constraint "$RUNNER_TEMP/installed.txt" --editable ".[cluster,dev,rl]"
      - run: python -m pytest -n auto --maxprocesses 4 --dist worksteal
