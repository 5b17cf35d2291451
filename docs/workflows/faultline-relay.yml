# Runs from the default branch with a token that can write. Never check out or run the pull request's code here.
name: Faultline

on:
  workflow_run:
    workflows: [Faultline signal]
    types: [completed]
  merge_group:

permissions:
  contents: read
  pull-requests: write
  issues: write # creates the labels
  checks: write
  statuses: write

# By commit: signals can finish out of order, and a late one must not displace the run for a newer push.
concurrency: ${{ github.workflow }}-${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/faultline@v1
