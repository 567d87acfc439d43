name: Set up
description: Node, and the cache of tools that Cargo builds

inputs:
  node-version:
    description: The version of Node
    default: "20"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: ${{ inputs.node-version }}
        cache: npm
        registry-url: https://registry.npmjs.org
    - uses: actions/cache@v4
      with:
        path: ~/.cache/canopy/tools
        key: tools-${{ runner.os }}-${{ hashFiles('rokit.toml', 'tools/luau-check/**') }}
