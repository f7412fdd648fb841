name: Tests and bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo python3 packaging/start.py --system
      - run: python packaging/start.py --test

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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo python3 packaging/start.py --system
      - run: python packaging/make_bundle.py
      - name: Try the bundle on a table, a workbook, an SPSS file, documents, and PDF and Word exports
        run: python packaging/try_installed.py ${{ matrix.program }}
      - uses: actions/upload-artifact@v4
        with:
          name: relentgui-${{ matrix.system }}
          path: dist/relentgui-*
          if-no-files-found: error
