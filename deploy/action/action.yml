name: agent-qa
description: Installs the release of agent-qa that the action's tag names, and runs your tests.
inputs:
  args:
    description: What follows `agent-qa`, quoted as in a shell. Empty only installs it.
    default: run --junit-output results.xml --html-output report.html
  version:
    description: A release's tag. It is needed only if the action is named by a branch or a commit.
runs:
  using: composite
  steps:
    - shell: bash
      env:
        RELEASES: https://github.com/${{ github.action_repository }}/releases/download
        TAG: ${{ inputs.version || github.action_ref }}
      run: |
        mkdir -p "$RUNNER_TEMP/agent-qa"
        cd "$RUNNER_TEMP/agent-qa"
        name=agent-qa-${TAG#v}-linux-$(uname -m)
        curl -fsSL --retry 3 --max-time 600 --remote-name-all "$RELEASES/$TAG/$name.tar.gz" "$RELEASES/$TAG/SHA256SUMS"
        grep -F " $name.tar.gz" SHA256SUMS | sha256sum --check --quiet
        tar -xf "$name.tar.gz"
        echo "$PWD/$name/bin" >>"$GITHUB_PATH"
    - shell: bash
      if: inputs.args != ''
      env:
        ARGS: ${{ inputs.args }}
      # xargs reads the quotes, and expands nothing.
      run: |
        mapfile -d '' words < <(xargs printf '%s\0' <<<"$ARGS")
        agent-qa "${words[@]}"
