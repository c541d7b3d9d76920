Browse the API:
  - check: Verify the heading shows Lending Library and version 2.4.0.
    twins:
      - Verify the heading shows Pet Store and version 2.4.0.
      - Verify the heading shows Lending Library and version 2.4.1.
  - check: Verify Withdraw a book is listed in the books section.
    twins:
      - Verify List current loans is listed in the books section.
  - do: Collapse the books section.
  - check: Verify Add a book is hidden while List current loans is still visible.
    twins:
      - Verify What is on loan is hidden while List current loans is still visible.
      - Verify Add a book is hidden while List the catalogue is still visible.
  - do: Expand it again and check Add a book is back.
    twins:
      - Expand it again and check Add a book is gone.
  - check: Verify the page title is exactly "Swagger UI".
    twins:
      - Verify the page title is exactly "swagger ui".

Filter:
  - do: Type "loans" in the filter box.
  - check: Verify "List the catalogue" no longer appears.
    twins:
      - Verify "List current loans" no longer appears.
  - do: Change the filter to members.
  - check: I should not see List current loans
    twins:
      - I should see List current loans
  - do: Clear Filter by tag or path, then wait for List the catalogue to appear.
    twins:
      - Clear Filter by tag or path, then wait for List the members to appear.
  - check: Verify both The catalogue and What is on loan are displayed.
    twins:
      - Verify both The catalogue and What is overdue are displayed.

List books:
  - do: Expand List the catalogue.
  - check: Verify the limit field is disabled and has the value 20.
    twins:
      - Verify the limit field is enabled and has the value 20.
      - Verify the limit field is disabled and has the value 2.
  - do: Click "Try it out" and choose "poetry" for genre.
  - do: Execute the request.
  - check: Verify the response body contains Leaves of Grass but not Middlemarch.
    twins:
      - Verify the response body contains The Histories but not Middlemarch.
      - Verify the response body contains Leaves of Grass but not poetry.
  - do: Set genre to history and limit to 1, then click Execute.
  - check: Verify the Request URL ends with "genre=history&limit=1".
    twins:
      - Verify the Request URL ends with "genre=history&limit=20".
  - do: Click Clear and verify Server response disappears.
    twins:
      - Click Clear and verify Parameters disappears.

Find a book:
  - do: Click Find a book by number, then Try it out.
  - do: Click Execute and verify the error Required field is not provided is shown.
    twins:
      - Click Execute and verify the error Value must be an integer is shown.
  - do: Enter 3 for bookId and execute.
  - check: Wait until “The Histories” appears.
    twins:
      - Wait until “Middlemarch” appears.
  - do: Change bookId to 99 and click the Execute button.
  - check: Verify the server response shows code 404 and "Nothing with that number".
    twins:
      - Verify the server response shows code 500 and "Nothing with that number".
      - Verify the server response shows code 404 and "A valid key is needed".
  - do: Cancel, and verify the Execute button is gone.
    twins:
      - Cancel, and verify the Try it out button is gone.

Add a book:
  - do: Open the POST /books operation.
  - check: Verify the description for code 409 is The title is taken.
    twins:
      - Verify the description for code 201 is The title is taken.
  - check: Verify the Example Value tab is selected and Persuasion is shown.
    twins:
      - Verify the Schema tab is selected and Persuasion is shown.
      - Verify the Example Value tab is selected and Emma is shown.
  - do: Press Try it out.
  - do: 'Fill the request body with ''{"title": "Emma"}'' and click Execute.'
  - check: Verify Added Emma appears in the response body.
    twins:
      - Verify Added Persuasion appears in the response body.

Authorize:
  - do: Click the Authorize button.
  - check: Verify a dialog titled "Available authorizations" is open.
    twins:
      - Verify a dialog titled "Available authorizations" is not open.
  - do: Enter shelf-key-42 in the Value field and click Authorize in the dialog.
  - check: Verify the dialog shows Authorized and a Logout button.
    twins:
      - Verify the dialog shows Expired and a Logout button.
      - Verify the dialog shows Authorized and a Login button.
  - do: Close the dialog.
  - do: Open "List current loans", click "Try it out", then click "Execute".
  - check: Check the response body includes 2027-03-03.
    twins:
      - Check the response body includes 2027-03-04.

Call without a key:
  - do: Click on GET /loans and verify No parameters is displayed.
    twins:
      - Click on GET /loans and verify Request body is displayed.
  - do: Try it out and Execute.
  - check: 'Verify the page shows "Error: Unauthorized".'
    twins:
      - 'Verify the page shows "Error: Not Found".'
  - check: Verify "A valid key is needed" is in the response body.
    twins:
      - Verify "A valid key is needed" is not in the response body.
  - do: Reload the page.
  - check: Verify Server response is not shown.
    twins:
      - Verify Lending Library is not shown.

Switch server:
  - check: Verify Servers shows /api - Live.
    twins:
      - Verify Servers shows /api/sandbox - Sandbox.
  - do: Select the Sandbox option from the Servers dropdown.
  - do: Expand the DELETE operation and click Try it out.
  - do: Type 2 into bookId and verify Execute is enabled.
    twins:
      - Type 2 into bookId and verify Execute is disabled.
  - do: Hit Execute, then verify the request URL contains /api/sandbox/books/2.
    twins:
      - Hit Execute, then verify the request URL contains /api/books/2.
  - do: Choose "/api - Live" from Servers and click Execute again.
  - check: Verify "Withdrew Leaves of Grass" is shown.
    twins:
      - Verify "Withdrew Middlemarch" is shown.

Read the schemas:
  - do: Scroll down to Schemas.
  - check: Verify the Schemas section lists Book and Loan.
    twins:
      - Verify the Schemas section lists Book and Member.
  - do: Expand Loan and verify borrower is visible.
    twins:
      - Expand Loan and verify pages is visible.
  - do: Click Book under Schemas.
  - check: Verify pages appears.
    twins:
      - Verify pages does not appear.
  - do: Collapse Schemas, then verify borrower is not visible.
    twins:
      - Collapse Schemas, then verify borrower is visible.
