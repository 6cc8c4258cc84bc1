name: Release

# Keeps a pull request that applies the pending changesets, and publishes once it is merged. See docs/releasing.md.
# npm trusts this workflow by the name of its file.
on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  publish:
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      # npm exchanges this job's identity for a short-lived token, and signs the provenance with it.
      id-token: write
    env:
      # A trusted publisher gets provenance by default. This asks for it in a first publish too, which uses a token.
      NPM_CONFIG_PROVENANCE: "true"
    outputs:
      tag: ${{ steps.command.outputs.tag }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      # Trusted publishing needs npm 11.5.1 and Node 22.14 or later. pnpm publishes through the npm that comes with this.
      - uses: actions/setup-node@v4
        with:
          node-version: ^24.5.0
      - run: pnpm verify && pnpm api-report --check
      - uses: changesets/action@v1
        id: changesets
        with:
          version: pnpm release:version
          publish: pnpm release:publish
          # It would make one for each package, and none for those that a failed run had already published.
          createGithubReleases: false
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          # Set only while some package has never been published: npm cannot trust a workflow for it until then.
          # The action writes it to ~/.npmrc, where `pnpm catalogue` finds it too.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      # This goes by what the release lacks, and not by what this run published, so a rerun finishes what a failure left.
      - name: Make the release, and bundle the command unless it is attached
        id: command
        if: steps.changesets.outputs.hasChangesets == 'false'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag="kubekinds@$(jq -r .version packages/kubekinds/package.json)"
          if ! assets=$(gh release view "$tag" --json assets --jq '.assets[].name'); then
            awk '/^## /{ section++; next } section == 1' packages/kubekinds/CHANGELOG.md > "$RUNNER_TEMP/notes.md"
            gh release create "$tag" --target "$GITHUB_SHA" --title "$tag" --notes-file "$RUNNER_TEMP/notes.md"
          fi
          if ! grep -qx SHA256SUMS <<< "$assets"; then
            pnpm executable parts
            echo "tag=$tag" >> "$GITHUB_OUTPUT"
          fi
      - if: steps.command.outputs.tag
        uses: actions/upload-artifact@v4
        with:
          name: parts
          path: tarballs/executable
          overwrite: true
      # Builds @kubekinds/gateway-api and the rest from their makers' repositories. It passes over what is published, so
      # a later run makes up for a project that failed.
      - if: steps.changesets.outputs.hasChangesets == 'false'
        run: pnpm catalogue --publish

  executable:
    needs: publish
    # A project of the catalogue that failed does not hold these back.
    if: ${{ !cancelled() && needs.publish.outputs.tag }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-latest }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: macos-arm64, runner: macos-latest }
          - { platform: windows-x64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      # This Node becomes the executable.
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          name: parts
          path: tarballs/executable
      - run: pnpm install --frozen-lockfile --ignore-scripts --filter kubekinds-workspace --filter @kubekinds/release
      - run: pnpm executable assemble
      - name: Try it
        run: |
          tarballs/executable/kubekinds validate examples
          tarballs/executable/kubekinds generate test/types/kiln-crd.yaml --target pydantic --out tarballs/kilns
      - name: Pack it with its licences
        working-directory: tarballs/executable
        env:
          PROGRAM: ${{ runner.os == 'Windows' && 'kubekinds.exe' || 'kubekinds' }}
          NODE_LICENSE: ${{ runner.os == 'Windows' && '../LICENSE' || '../../LICENSE' }}
        run: |
          node -e 'fs.copyFileSync(path.join(process.execPath, process.env.NODE_LICENSE), "LICENSE-node.txt")'
          tar -czf "kubekinds-${{ matrix.platform }}.tar.gz" "$PROGRAM" LICENSES.txt LICENSE-node.txt
      - uses: actions/upload-artifact@v4
        with:
          name: kubekinds-${{ matrix.platform }}
          path: tarballs/executable/*.tar.gz
          overwrite: true

  attach:
    needs: [publish, executable]
    if: ${{ !cancelled() && needs.executable.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: kubekinds-*
          merge-multiple: true
      # The sums go last, since they mark the release as whole.
      - run: |
          sha256sum kubekinds-*.tar.gz > SHA256SUMS
          gh release upload "$TAG" kubekinds-*.tar.gz --clobber
          gh release upload "$TAG" SHA256SUMS --clobber
        env:
          TAG: ${{ needs.publish.outputs.tag }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
