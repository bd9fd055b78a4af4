# Takes a snapshot after each merge, so that the next pull request is held to what main has now.
name: ai-evals merge

on:
  push:
    branches: [main]

permissions:
  contents: write

jobs:
  snapshot:
    uses: ./.github/workflows/ai-evals-run.yml
    with:
      repeat: "3"
      promote: true
    secrets: inherit
