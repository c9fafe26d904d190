# Pushing a tag such as v0.1.0 publishes a release: a wheel and a binary for each platform, the npm package and the
# builder page. docs/install.md says what the registries need first.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu has no package of Firefox but a snap.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: apt-get update && apt-get install --yes python3-pip
      - run: git config --global safe.directory "$PWD"
      - run: scripts/test lint rust browser install release

  native:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # Without this, the command starts only where the Visual C++ Redistributable is installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      # On Linux this builds in a manylinux container, so that the command needs no recent C library.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          rust-toolchain: stable
          args: --release --out wheels
      - name: Pack the wheel's command on its own too
        run: |
          name="papersift-$TARGET"
          mkdir dist "$name"
          cp wheels/*.whl dist
          python -m zipfile --extract dist/*.whl unpacked
          install unpacked/*.data/scripts/* "$name"
          if grep -i 'vcruntime[0-9_]*\.dll' "$name"/*; then exit 1; fi
          cp README.md LICENSE-APACHE LICENSE-MIT "$name"
          cp notices/command.txt "$name/THIRD-PARTY-NOTICES.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  wasm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Build the npm package and the builder page
        run: |
          scripts/package dist npm builder
          mv dist/builder/index.html dist/papersift-builder.html
      - name: Check that the tag names this version
        run: test -f "dist/papersift-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v7
        with:
          name: wasm
          path: dist

  github:
    needs: [test, native, wasm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- * > ../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/* SHA256SUMS

  pypi:
    needs: github
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: all
          merge-multiple: true
      - run: mkdir dist && mv all/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    needs: github
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: wasm
      # Trusted publishing needs npm 11.5.1 or later.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # A publisher can be trusted only for a package that npm has, so the first version goes up by hand.
      - name: Publish
        run: |
          if ! versions=$(npm view papersift versions --json); then
            grep E404 <<< "$versions" > /dev/null
            echo "::warning::npm has no papersift yet. Upload this release's .tgz by hand, as docs/install.md says."
          elif grep -F "\"${GITHUB_REF_NAME#v}\"" <<< "$versions" > /dev/null; then
            echo "npm has this version already."
          else
            npm publish ./papersift-*.tgz
          fi
