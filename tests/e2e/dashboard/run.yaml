name: A red run says what went wrong
target: app
steps:
  - Click Failed.
  - Verify "r_red" appears and "r_green" is not shown.
  - Go to /runs/r_red
  - Verify the heading is "3 of 5 tests failed".
  - Verify the "What went wrong" section shows "answered 500" and "2 tests".
  - Type "voucher" into "Find a test".
  - Wait until the URL contains "search=voucher".
  - Verify the table has exactly 1 row.
  - Click the last cell in the row for "Pay by voucher".
  - Wait until the URL ends with /tests/2
