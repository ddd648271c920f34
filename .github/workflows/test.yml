name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - name: Install what the tests need on Ubuntu
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy --no-install-recommends bubblewrap tmux zsh redis-server python3-venv python3-pytest maven
          # Ubuntu's AppArmor denies the user namespaces that bubblewrap is built on.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          # Ubuntu's own bubblewrap is too old for overlays.
          micromamba create -qy -p "$PWD/.cache/tools" -c conda-forge actionlint shellcheck 'bubblewrap>=0.10'
          sudo install .cache/tools/bin/bwrap /usr/bin/bwrap

      - name: Install what the tests need on macOS
        if: runner.os == 'macOS'
        run: |
          brew install tmux redis go maven
          sudo /usr/bin/python3 -m pip install pytest
          micromamba create -qy -p "$PWD/.cache/tools" -c conda-forge actionlint shellcheck
          mkdir "$RUNNER_TEMP/bin"
          printf '#!/bin/sh\nexec "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "$@"\n' >"$RUNNER_TEMP/bin/chromium"
          chmod +x "$RUNNER_TEMP/bin/chromium"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"

      - run: npm install --global npm@11
      - run: npm ci
        id: install
      - run: npm run lint && npm run typecheck
        if: runner.os == 'Linux'
      - run: npm test
      - run: npm run test:real
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
