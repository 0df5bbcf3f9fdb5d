# always_run: pre-commit would skip a commit that only deletes a note.
# --tracked is in entry, since a user's args replace the hook's.
# stages: without them a hook also runs on checkout.
- id: mnemolint
  name: mnemolint
  description: Check Claude Code's memory folders.
  entry: mnemolint check --tracked
  language: golang
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
- id: mnemolint-fix
  name: mnemolint (fix)
  description: Apply the safe fixes to Claude Code's memory folders, and check what is left.
  entry: mnemolint check --tracked --fix
  language: golang
  always_run: true
  pass_filenames: false
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
