# GitHub disables a whole workflow that has a schedule, in forks and after 60 idle days.
# So the schedule has this file to itself, and the tests on each push carry on without it.
name: monthly, to catch new releases of the dependencies

on:
  workflow_dispatch:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml
