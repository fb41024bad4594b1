name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "0 5 1 * *" # new releases of the dependencies can break an unchanged course

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the tests run the first release from git
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: bash .ci/run
        env:
          UV_TORCH_BACKEND: cpu
