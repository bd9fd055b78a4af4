id: bump-version
category: script-create
difficulty: medium
user_prompt: |
  Write a Bash script with the inputs `version`, such as 1.4.2, and `part`, which is major, minor or patch and defaults
  to patch. Its result is the next version: that part goes up by one, and the parts after it go back to 0. For any
  other `part` the script must fail.
artifact: {kind: script, path: f/evals/bump_version, language: bash}
artifact_checks:
  # Windmill finds a Bash script's inputs only in lines of this form.
  - regex: '(?m)^version="\$(1|\{1(:-[^}]*)?\})"'
  - regex: '(?m)^part="\$\{2:-patch\}"'
