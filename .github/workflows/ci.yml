name: CI

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # The bench count is read from the log.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: apt-get update && apt-get install --yes python3-venv
      - name: Fetch the published data that the checks read
        run: |
          python3 -m venv target/python
          target/python/bin/pip install --requirement scripts/requirements.txt
          target/python/bin/python scripts/fetch_data.py dead perft syzygy
      - run: .ci/run
