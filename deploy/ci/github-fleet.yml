# Submits the tests to a fleet. Save it in .github/workflows, and set the variables and secrets that
# it names. For a run on the runner itself, `agent-qa init` writes a workflow.
name: agent-qa
on: [push]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Install agent-qa
        env:
          DEB_URL: ${{ vars.AGENT_QA_DEB_URL }}
        run: |
          apt-get -qq update
          apt-get -qq install --no-install-recommends ca-certificates curl
          curl -fsSL "$DEB_URL" -o /tmp/agent-qa.deb
          apt-get -qq install --no-install-recommends /tmp/agent-qa.deb
      - name: Run the tests
        env:
          AGENT_QA_COORDINATOR: ${{ vars.AGENT_QA_COORDINATOR }}
          AGENT_QA_TOKEN: ${{ secrets.AGENT_QA_TOKEN }}
          AGENT_QA_SECRET_PASSWORD: ${{ secrets.TEST_PASSWORD }}
          AUTHORITY: ${{ vars.AGENT_QA_AUTHORITY }}
        run: |
          printf '%s\n' "$AUTHORITY" >/tmp/authority.pem
          agent-qa run --tls-ca /tmp/authority.pem --retries 1 --build-tag "$GITHUB_SHA" \
            --concurrency-group "$GITHUB_REPOSITORY:$GITHUB_REF" \
            --junit-output results.xml --html-output report.html
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: agent-qa
          path: |
            results.xml
            report.html
