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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the tests run the first release from git
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run
        env:
          TORCH_INDEX: https://download.pytorch.org/whl/cpu
