name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome

  roblox:
    needs: check
    runs-on: ubuntu-latest
    # Saving a version replaces the test place's content, so runs take turns.
    concurrency: roblox-test-place
    env:
      HAS_KEY: ${{ secrets.ROBLOX_API_KEY != '' }}
    steps:
      - if: env.HAS_KEY == 'true'
        uses: actions/checkout@v4
      - if: env.HAS_KEY == 'true'
        uses: ./.github/actions/setup
      - if: env.HAS_KEY == 'true'
        run: npm ci && npm run tools && npm run package
      - if: env.HAS_KEY == 'true'
        run: npm run self-test:cloud
        env:
          ROBLOX_API_KEY: ${{ secrets.ROBLOX_API_KEY }}
          ROBLOX_UNIVERSE_ID: ${{ vars.ROBLOX_UNIVERSE_ID }}
          ROBLOX_PLACE_ID: ${{ vars.ROBLOX_PLACE_ID }}

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: npm ci && npm run tools
      - run: npm run package -- "$GITHUB_REF_NAME"
      - name: Publish to npm
        run: npm publish ./dist/rbxts-canopy-*.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - name: Publish to Wally
        working-directory: build/wally
        run: |
          export PATH="$PATH:$HOME/.cache/canopy/tools/bin"
          wally login --token "$WALLY_TOKEN"
          wally publish
        env:
          WALLY_TOKEN: ${{ secrets.WALLY_TOKEN }}
      - name: Release the model, the viewer and the archives
        run: gh release create "$GITHUB_REF_NAME" dist/* --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
