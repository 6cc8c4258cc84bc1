name: Release

# Keeps a pull request that applies the pending changesets, and publishes once it is merged.
on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    # Publishing stays off until the repository sets the variable PUBLISH and the secret NPM_TOKEN.
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: pnpm verify && pnpm api-report --check
      - uses: changesets/action@v1
        id: changesets
        with:
          version: pnpm release:version
          publish: pnpm release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      # Builds @kubekinds/gateway-api and the rest from their makers' repositories. It passes over what is published, so
      # a later run makes up for a project that failed. The step before it has logged npm in.
      - if: steps.changesets.outputs.hasChangesets == 'false'
        run: pnpm catalogue --publish
