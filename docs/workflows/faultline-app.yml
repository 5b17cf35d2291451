# The relay under a GitHub App of your own. Use it with faultline-signal.yml, in place of faultline-relay.yml.
name: Faultline

on:
  workflow_run:
    workflows: [Faultline signal]
    types: [completed]
  merge_group:

permissions: {}

concurrency: ${{ github.workflow }}-${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    # Holds the app's key. Allow it the default branch only, and `gh-readonly-queue/**/*` if you use a merge queue.
    environment: faultline
    steps:
      - uses: actions/create-github-app-token@v3
        id: app
        with:
          client-id: ${{ vars.FAULTLINE_CLIENT_ID }}
          private-key: ${{ secrets.FAULTLINE_PRIVATE_KEY }}
          permission-contents: read
          permission-pull-requests: write
          permission-issues: write
          permission-checks: write
          permission-statuses: write
          permission-members: read # leave out if a user owns the repository
      - uses: OWNER/faultline@v1
        with:
          github-token: ${{ steps.app.outputs.token }}
          team-token: ${{ steps.app.outputs.token }}
