# Tells faultline-relay.yml that a pull request has changed. A fork can edit this file, so it gets no permission.
name: Faultline signal

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, stacked]
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  signal:
    runs-on: ubuntu-latest
    steps:
      - run: "true"
