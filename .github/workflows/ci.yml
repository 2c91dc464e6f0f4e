name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Keep packages and speech models between runs
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/uv
            ~/.npm
            ~/.cache/huggingface
          key: ${{ runner.os }}-${{ hashFiles('uv.lock', 'ui/package-lock.json') }}
          restore-keys: ${{ runner.os }}-
      - run: .ci/run
