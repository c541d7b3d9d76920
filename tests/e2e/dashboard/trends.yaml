name: Tests, insights and config have their pages
target: app
steps:
  - Click the Tests link.
  - Click Failing.
  - Verify "Pay by card" appears and "The shop opens" is not shown.
  - Click Quarantined.
  - Verify "No test is quarantined" appears.
  - Click Insights.
  - Verify "Steps by tier" and "No step needed a model." appear.
  - Click Fleet.
  - Verify "Nodes ready" appears.
  - Click Config.
  - Verify the Plugins section shows "./farm".
  - Verify "private-region" is not shown.
  - Click "New test ID".
  - Verify the dialog shows "test-id".
