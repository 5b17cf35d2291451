name: Faultline

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, stacked]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:

permissions:
  contents: read
  pull-requests: write
  issues: write # creates the labels
  checks: write
  statuses: write

concurrency: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/faultline@v1
