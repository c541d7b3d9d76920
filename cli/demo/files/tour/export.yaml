name: The export has every task, and the day's date
steps:
  - Set the clock to 2031-03-03 10:00
  - Go to /share
  - Click Export.
  - Softly verify the downloaded file is named "tasks-2031-03-03.csv"
  - Verify the downloaded file has 4 rows
  - Verify the downloaded file has a row with "Fix the login redirect" and "Urgent"
