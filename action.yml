name: Faultline Risk Gate
description: Tells reviewers how risky a pull request is, and asks for the approval that the risk calls for.
branding:
  icon: activity
  color: orange

inputs:
  github-token:
    description: Reads the repository and writes the status, check run, comment and labels.
    default: ${{ github.token }}
  team-token:
    description: Reads the organisation's teams and hidden members, which the workflow's own token cannot do.
  sole-maintainer:
    description: Set to `true` if one person alone has write access to an organisation's repository. Their own changes then need no approval.
    default: "false"
  config:
    description: The configuration file, read from the base branch.
    default: .github/faultline.yml
  working-directory:
    description: Scores only the changes under this folder. Callers anywhere still count.
    default: .
  name:
    description: Names the check run, the status, the comment and the labels, so that several instances can share a pull request.
    default: Faultline
  comment:
    description: "`always`, `auto` (opens none for a low-risk change with nothing to note) or `never`."
    default: always
  labels:
    description: Whether to keep the risk level and `adr-review-needed` as labels.
    default: "true"
  gate:
    description: With `false` the status is always `success`, and the check run `neutral` at worst.
    default: "true"
  request-reviewers:
    description: Whether to request the named approvers' review when the level rises to high or critical.
    default: "false"
  webhook-url:
    description: Receives a Slack-compatible message when the level rises to high or critical.

outputs:
  score:
    description: From 0 to 100.
  level:
    description: "`low`, `medium`, `high` or `critical`, from the score or the highest finding."
  findings:
    description: The number of findings, those that only inform included.
  adr-review-needed:
    description: "`true` when the change calls for a review of architecture decisions, approved or not."
  approved:
    description: "`true` when no required approval is missing."
  report-path:
    description: The report as a JSON file, outside the workspace.
  html-path:
    description: The report as an HTML page, outside the workspace.
  sarif-path:
    description: The findings as a SARIF 2.1.0 file, outside the workspace.

runs:
  using: node24
  main: dist/action.js
