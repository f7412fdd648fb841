name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs on systems no older than the one that built it.
          - { system: ubuntu-22.04, program: dist/relentgui/relentgui }
          - { system: windows-latest, program: dist/relentgui/relentgui-cli.exe }
          - { system: macos-latest, program: dist/relentgui.app/Contents/MacOS/relentgui }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo python3 packaging/start.py --system
      - run: python packaging/make_bundle.py
      - run: python packaging/try_installed.py ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: relentgui-${{ matrix.system }}
          path: dist/relentgui-*
