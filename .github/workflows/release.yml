# Publishing the release v1.2.3 moves the tag v1 to it, once CI has passed on that commit.
name: Release

on:
  release:
    types: [released]

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  move-major-tag:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          # GitHub refuses the workflow's own token a tag whose workflow files differ from those of every branch.
          token: ${{ secrets.RELEASE_TOKEN || github.token }}
      - name: Move the major tag to the newest release
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          version="v$(node --print 'require("./package.json").version')"
          if [ "$TAG" != "$version" ]; then
            echo "::error::The release is $TAG, but package.json says $version."
            exit 1
          fi
          major="${TAG%%.*}"
          newest="$(git tag --list "$major.*" --sort=version:refname | grep --invert-match -e - | tail -n 1)"
          if [ "$TAG" != "$newest" ]; then
            echo "$newest is newer than $TAG, so $major stays where it is."
            exit 0
          fi
          if ! git push --force origin "HEAD:refs/tags/$major"; then
            remedy="Set the secret RELEASE_TOKEN to a token with Contents: write and Workflows: write, and run this job again"
            echo "::error::GitHub refused to move $major. $remedy, or run: git push --force origin $TAG:refs/tags/$major"
            exit 1
          fi
