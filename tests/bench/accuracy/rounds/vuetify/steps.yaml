Signing in and out:
  setup: |-
    page.goto(base)
    page.get_by_label('Email').wait_for()
  steps:
  - do: Enter nora@larkfield.example as the email
    by: page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Email').querySelector('input, textarea').value === 'nora@larkfield.example'"
  - do: Type "whiteboard" in the Password field
    by: page.get_by_label('Password', exact=True).fill('whiteboard')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Password').querySelector('input, textarea').value === 'whiteboard'"
  - do: Click Sign in
    by: page.get_by_role('button', name='Sign in', exact=True).click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Wrong email''))'
  - check: I should see the error "Wrong email or password."
    twin: I should see the error "Your account is locked."
    negation: I should not see the error "Wrong email or password."
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Wrong email or password.''))'
  - do: Change the password to chalkboard
    by: page.get_by_label('Password', exact=True).fill('chalkboard')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Password').querySelector('input, textarea').value === 'chalkboard'"
  - do: Submit the form
    by: page.get_by_role('button', name='Sign in', exact=True).click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Dashboard'"
  - check: The top bar shows that Nora Ellery is signed in
    twin: The top bar shows that Maren Holt is signed in
    negation: The top bar does not show Nora Ellery as signed in
    holds: '[...document.querySelectorAll(''header'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Nora Ellery''))'
  - do: Open the account menu in the top right corner
    by: page.get_by_role('button', name='Nora Ellery', exact=True).click()
    then: '[...document.querySelectorAll(''.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Sign out''))'
  - check: The menu offers Preferences and Sign out
    twin: The menu offers Invoices and Sign out
    negation: The menu does not offer Sign out
    holds: "[...document.querySelectorAll('.v-overlay--active .v-list-item')].map(e => e.innerText.trim()).join('|') === 'Preferences|Sign out'"
  - do: Choose "Sign out"
    by: page.locator('.v-list-item', has_text='Sign out').click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Sign in to Larkfield''))'
  - check: The sign-in form is displayed
    twin: The dashboard is displayed
    negation: The sign-in form is not displayed
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Sign in to Larkfield''))'

The morning task list:
  setup: |-
    page.goto(base + '#/')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: The dashboard shows 8 open courses
    twin: The dashboard shows 7 open courses
    negation: The dashboard does not show 8 open courses
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Open courses 8''))'
  - check: A warning says the lift is out of service until 8 March
    twin: A warning says the lift is out of service until 18 March
    negation: There is no warning about the lift
    holds: '[...document.querySelectorAll(''.v-alert'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''until 8 March''))'
  - do: Dismiss the warning about the lift
    by: page.locator('.v-alert__close button').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Dashboard' && document.querySelectorAll('.v-alert').length === 0"
  - do: Tick off "Renew projector warranty"
    by: page.get_by_label('Renew projector warranty', exact=True).click()
    then: '[...document.querySelectorAll(''.v-input'')].find(e => e.querySelector(''label'')?.textContent.trim() === ''Renew projector warranty'').querySelector(''input'').checked && [...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Tasks to do 2''))'
  - check: '"Tasks to do" is now 2'
    twin: '"Tasks to do" is now 3'
    negation: '"Tasks to do" is not 2'
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Tasks to do 2''))'
  - check: The task "Print name badges" is still unchecked
    twin: The task "Order first aid manuals" is still unchecked
    negation: The task "Print name badges" is checked
    holds: "!([...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Print name badges').querySelector('input').checked)"
  - do: Type "Book window cleaner" into the New task box
    by: page.get_by_label('New task', exact=True).fill('Book window cleaner')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'New task').querySelector('input, textarea').value === 'Book window cleaner'"
  - do: Press the Add button
    by: page.get_by_role('button', name='Add', exact=True).click()
    then: '[...document.querySelectorAll(''.v-checkbox'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Book window cleaner''))'
  - check: There are five tasks listed under Office tasks
    twin: There are four tasks listed under Office tasks
    negation: The number of tasks listed under Office tasks is not five
    holds: document.querySelectorAll('.v-checkbox').length === 5
  - check: Book window cleaner is the last task in the list
    twin: Book window cleaner is the first task in the list
    negation: Book window cleaner is not the last task in the list
    holds: "[...document.querySelectorAll('.v-checkbox')].at(-1).innerText.includes('Book window cleaner')"

Searching and filtering courses:
  setup: |-
    page.goto(base + '#/')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Go to Courses
    by: page.locator('.v-navigation-drawer a', has_text='Courses').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Courses'"
  - check: Payroll Essentials is taught by Idris Vane
    twin: Payroll Essentials is taught by Maren Holt
    negation: Payroll Essentials is not taught by Idris Vane
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Payroll')).innerText.includes('Idris Vane')"
  - do: Search for "spreadsheet"
    by: page.get_by_label('Search', exact=True).fill('spreadsheet')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Search').querySelector('input, textarea').value === 'spreadsheet' && [...document.querySelectorAll('tbody td:nth-child(1)')].map(e => e.innerText.trim()).join('|') === 'T-120|T-220'"
  - check: Exactly two courses are listed
    twin: Exactly three courses are listed
    negation: The number of courses listed is not two
    holds: document.querySelectorAll('tbody tr').length === 2
  - do: Clear the search box
    by: page.get_by_label('Search', exact=True).fill('')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Search').querySelector('input, textarea').value === '' && document.querySelectorAll('tbody tr').length === 10"
  - do: Filter by the category Safety
    by: |-
      page.locator('.v-field', has_text='Category').click()
      page.get_by_role('option', name='Safety', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Category').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === 'Safety' && document.querySelectorAll('tbody tr').length === 4"
  - check: Working at Height has the status Cancelled
    twin: Manual Handling has the status Cancelled
    negation: Working at Height does not have the status Cancelled
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Working at Height')).innerText.includes('Cancelled')"
  - check: Every course in the table is in the Safety category
    twin: Every course in the table is in the Finance category
    negation: Some course in the table is not in the Safety category
    holds: "[...document.querySelectorAll('tbody td:nth-child(3)')].map(e => e.innerText.trim()).join('|') === 'Safety|Safety|Safety|Safety'"
  - do: Turn on "Open courses only"
    by: page.get_by_label('Open courses only', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Open courses only').querySelector('input').checked && document.querySelectorAll('tbody tr').length === 3"
  - check: I should not see Working at Height in the table
    twin: I should not see Fire Warden Duties in the table
    negation: I should see Working at Height in the table
    holds: '!([...document.querySelectorAll(''tbody'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Working at Height'')))'

Sorting and paging courses:
  setup: |-
    page.goto(base + '#/courses')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: The table footer reads "1-10 of 12"
    twin: The table footer reads "1-10 of 10"
    negation: The table footer does not read "1-10 of 12"
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''1-10 of 12''))'
  - do: Go to the next page of the table
    by: page.get_by_role('button', name='Next page', exact=True).click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''11-12 of 12''))'
  - check: Negotiation Skills costs £640
    twin: Negotiation Skills costs £330
    negation: Negotiation Skills does not cost £640
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Negotiation')).innerText.includes('£640')"
  - check: The next page button is disabled
    twin: The previous page button is disabled
    negation: The next page button is enabled
    holds: document.querySelector('.v-pagination__next button').disabled
  - do: Set Items per page to 25
    by: |-
      page.locator('.v-data-table-footer .v-field').click()
      page.get_by_role('option', name='25', exact=True).click()
    then: "[...document.querySelectorAll('.v-data-table-footer .v-select__selection')].map(e => e.innerText.trim()).join('|') === '25' && document.querySelectorAll('tbody tr').length === 12"
  - check: All 12 courses are on one page
    twin: All 25 courses are on one page
    negation: The 12 courses are spread over more than one page
    holds: document.querySelectorAll('tbody tr').length === 12
  - do: Sort the courses by fee, cheapest first
    by: page.locator('th', has_text='Fee').click()
    then: '[...document.querySelectorAll(''tbody tr:first-child'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Manual Handling'')) && [...document.querySelectorAll(''tbody tr:last-child'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Negotiation''))'
  - check: The first row is Manual Handling
    twin: The first row is Fire Warden Duties
    negation: The first row is not Manual Handling
    holds: '[...document.querySelectorAll(''tbody tr:first-child'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Manual Handling''))'
  - do: Click the Fee column header again
    by: page.locator('th', has_text='Fee').click()
    then: '[...document.querySelectorAll(''tbody tr:first-child'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Negotiation''))'
  - check: The courses are sorted by fee from highest to lowest
    twin: The courses are sorted by fee from lowest to highest
    negation: The courses are not sorted by fee from highest to lowest
    holds: "[...document.querySelectorAll('tbody td:nth-child(6)')].map(e => +e.innerText.slice(1)).every((fee, i, all) => !i || fee <= all[i - 1])"

Publishing a draft course:
  setup: |-
    page.goto(base + '#/courses')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: Budget Planning is a draft
    twin: Giving Feedback is a draft
    negation: Budget Planning is not a draft
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Budget Planning')).innerText.includes('Draft')"
  - do: Open the three-dot menu in the Budget Planning row
    by: page.locator('tbody tr', has_text='Budget Planning').locator('button').click()
    then: '[...document.querySelectorAll(''tr:has(button[aria-expanded=true])'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Budget Planning''))'
  - do: Select Publish
    by: page.locator('.v-overlay--active .v-list-item', has_text='Publish').click()
    then: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Budget Planning')).innerText.includes('Open')"
  - check: Verify that the status of F-260 is Open
    twin: Verify that the status of T-340 is Open
    negation: Verify that the status of F-260 is not Open
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('F-260')).innerText.includes('Open')"
  - do: Open the actions menu for Spreadsheet Basics
    by: page.locator('tbody tr', has_text='Spreadsheet Basics').locator('button').click()
    then: '[...document.querySelectorAll(''tr:has(button[aria-expanded=true])'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Spreadsheet Basics''))'
  - check: '"Publish" is greyed out in the menu'
    twin: '"View details" is greyed out in the menu'
    negation: '"Publish" is available in the menu'
    holds: "[...document.querySelectorAll('.v-overlay--active .v-list-item--disabled')].map(e => e.innerText.trim()).join('|') === 'Publish'"
  - do: Click "Cancel course"
    by: page.locator('.v-overlay--active .v-list-item', has_text='Cancel course').click()
    then: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Spreadsheet Basics')).innerText.includes('Cancelled')"
  - check: Spreadsheet Basics is marked Cancelled
    twin: Advanced Spreadsheets is marked Cancelled
    negation: Spreadsheet Basics is not marked Cancelled
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Spreadsheet Basics')).innerText.includes('Cancelled')"
  - do: Return to the dashboard
    by: page.locator('.v-navigation-drawer a', has_text='Dashboard').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Dashboard'"
  - check: The Overdue invoices card shows 2
    twin: The Overdue invoices card shows 3
    negation: The Overdue invoices card does not show 2
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Overdue invoices 2''))'

Reading about a course:
  setup: |-
    page.goto(base + '#/courses')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Open the course First Aid at Work
    by: page.locator('a', has_text='First Aid at Work').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'First Aid at Work'"
  - check: 4 of the 12 seats are booked
    twin: 8 of the 12 seats are booked
    negation: It is not the case that 4 of the 12 seats are booked
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''4 of 12 seats''))'
  - check: The Overview tab is selected
    twin: The Attendees tab is selected
    negation: The Overview tab is not selected
    holds: "[...document.querySelectorAll('.v-tab--selected')].map(e => e.innerText.trim()).join('|') === 'Overview'"
  - do: Switch to the Attendees tab
    by: page.locator('.v-tab', has_text='Attendees').click()
    then: "[...document.querySelectorAll('.v-tab--selected')].map(e => e.innerText.trim()).join('|') === 'Attendees'"
  - check: Greta Marsh is among the attendees
    twin: Celia Marsh is among the attendees
    negation: Greta Marsh is not among the attendees
    holds: '[...document.querySelectorAll(''.v-window-item--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Greta Marsh''))'
  - check: Two of the attendees are from Alder Foods
    twin: Three of the attendees are from Alder Foods
    negation: The number of attendees from Alder Foods is not two
    holds: "[...document.querySelectorAll('.v-window-item--active .v-list-item')].filter(e => e.innerText.includes('Alder Foods')).length === 2"
  - do: When I click on "Policies"
    by: page.locator('.v-tab', has_text='Policies').click()
    then: "[...document.querySelectorAll('.v-tab--selected')].map(e => e.innerText.trim()).join('|') === 'Policies'"
  - do: Expand the Certificates section
    by: page.get_by_role('button', name='Certificates', exact=True).click()
    then: '[...document.querySelectorAll(''.v-expansion-panel--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Certificates''))'
  - check: Then I should see that certificates are emailed within 5 working days
    twin: Then I should see that certificates are emailed within 14 working days
    negation: Then I should not see that certificates are emailed within 5 working days
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''within 5 working days''))'
  - check: The Parking section is collapsed
    twin: The Certificates section is collapsed
    negation: The Parking section is expanded
    holds: '!([...document.querySelectorAll(''.v-expansion-panel--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Parking'')))'
  - do: Use the breadcrumb to go back to Courses
    by: page.locator('.v-breadcrumbs a', has_text='Courses').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Courses'"

Adding a learner:
  setup: |-
    page.goto(base + '#/learners')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Click the "Add learner" button
    by: page.get_by_role('button', name='Add learner', exact=True).click()
    then: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''New learner''))'
  - check: A dialog titled "New learner" is open
    twin: A dialog titled "Edit learner" is open
    negation: No dialog titled "New learner" is open
    holds: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''New learner''))'
  - do: Try to save without filling anything in
    by: page.get_by_role('button', name='Save', exact=True).click()
    then: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Full name is required''))'
  - check: The form says that the full name is required
    twin: The form says that the company is required
    negation: The form does not say that the full name is required
    holds: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Full name is required''))'
  - do: Fill in Full name with Hollis Wren
    by: page.get_by_label('Full name', exact=True).fill('Hollis Wren')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Full name').querySelector('input, textarea').value === 'Hollis Wren'"
  - do: Enter "hollis.wren" in Email
    by: page.get_by_label('Email', exact=True).fill('hollis.wren')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Email').querySelector('input, textarea').value === 'hollis.wren'"
  - check: '"Enter a valid email address" is shown under the Email field'
    twin: '"Enter a valid email address" is shown under the Full name field'
    negation: '"Enter a valid email address" is not shown under the Email field'
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Email').innerText.includes('Enter a valid email address')"
  - do: Correct the email to hollis@dunmore.example
    by: page.get_by_label('Email', exact=True).fill('hollis@dunmore.example')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Email').querySelector('input, textarea').value === 'hollis@dunmore.example'"
  - do: Pick Dunmore Textiles from the Company dropdown
    by: |-
      page.locator('.v-field', has_text='Company').click()
      page.get_by_role('option', name='Dunmore Textiles', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Company').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === 'Dunmore Textiles'"
  - do: Check "Has a membership"
    by: page.get_by_label('Has a membership', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Has a membership').querySelector('input').checked"
  - do: Save the learner
    by: page.get_by_role('button', name='Save', exact=True).click()
    then: document.querySelectorAll('.v-dialog.v-overlay--active').length === 0 && [...document.querySelectorAll('tbody')].some(e => e.innerText.replace(/\s+/g, ' ').includes('Hollis Wren'))
  - check: Hollis Wren is listed with the company Dunmore Textiles
    twin: Hollis Wren is listed with the company Brightwell Homes
    negation: Hollis Wren is not listed with the company Dunmore Textiles
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Hollis Wren')).innerText.includes('Dunmore Textiles')"
  - check: The table has 8 learners
    twin: The table has 7 learners
    negation: The table does not have 8 learners
    holds: document.querySelectorAll('tbody tr').length === 8

Editing and deleting learners:
  setup: |-
    page.goto(base + '#/learners')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Click the pencil icon next to Celia Marsh
    by: page.locator('tbody tr', has_text='Celia Marsh').locator('.mdi-pencil').click()
    then: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Edit learner'')) && [...document.querySelectorAll(''.v-input'')].find(e => e.querySelector(''label'')?.textContent.trim() === ''Full name'').querySelector(''input, textarea'').value === ''Celia Marsh'''
  - check: The Email field contains celia@copperline.example
    twin: The Email field contains greta@brightwell.example
    negation: The Email field does not contain celia@copperline.example
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Email').querySelector('input, textarea').value === 'celia@copperline.example'"
  - check: The membership checkbox is ticked
    twin: The membership checkbox is empty
    negation: The membership checkbox is not ticked
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Has a membership').querySelector('input').checked"
  - do: Untick the membership checkbox
    by: page.get_by_label('Has a membership', exact=True).click()
    then: "!([...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Has a membership').querySelector('input').checked)"
  - do: Click Save
    by: page.get_by_role('button', name='Save', exact=True).click()
    then: document.querySelectorAll('.v-dialog.v-overlay--active').length === 0 && [...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Celia Marsh')).innerText.includes('Guest')
  - check: The Membership column says Guest for Celia Marsh
    twin: The Membership column says Guest for Elke Sandoval
    negation: The Membership column does not say Guest for Celia Marsh
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Celia Marsh')).innerText.includes('Guest')"
  - do: Click the delete icon in Farid Nolan's row
    by: page.locator('tbody tr', has_text='Farid Nolan').locator('.mdi-delete').click()
    then: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Farid Nolan will be removed''))'
  - check: The dialog warns that Farid Nolan will be removed for good
    twin: The dialog warns that Dario Quill will be removed for good
    negation: The dialog does not warn that Farid Nolan will be removed for good
    holds: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Farid Nolan will be removed for good''))'
  - do: Confirm the deletion
    by: page.get_by_role('button', name='Delete', exact=True).click()
    then: document.querySelectorAll('.v-dialog.v-overlay--active').length === 0 && document.querySelectorAll('tbody tr').length === 6 && !([...document.querySelectorAll('tbody')].some(e => e.innerText.replace(/\s+/g, ' ').includes('Farid Nolan')))
  - check: Farid Nolan is no longer in the table
    twin: Greta Marsh is no longer in the table
    negation: Farid Nolan is still in the table
    holds: '!([...document.querySelectorAll(''tbody'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Farid Nolan'')))'

Enrolling a learner:
  setup: |-
    page.goto(base + '#/enrol')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: The Next button is disabled
    twin: The Next button is enabled
    negation: The Next button is not disabled
    holds: "[...document.querySelectorAll('button')].find(e => e.innerText.trim() === 'Next').disabled"
  - do: Choose Dario Quill as the learner
    by: |-
      page.locator('.v-field', has_text='Learner').click()
      page.keyboard.type('Dar')
      page.get_by_role('option', name='Dario Quill', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Learner').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === 'Dario Quill'"
  - do: Select "Advanced Spreadsheets" in the Course list
    by: |-
      page.locator('.v-field', has_text='Course').click()
      page.get_by_role('option', name='Advanced Spreadsheets', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Course').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === 'Advanced Spreadsheets'"
  - do: Continue to the next step
    by: page.get_by_role('button', name='Next', exact=True).click()
    then: '[...document.querySelectorAll(''.v-stepper-item--selected'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Options''))'
  - check: Attendance is set to Classroom by default
    twin: Attendance is set to On site by default
    negation: Attendance is not set to Classroom
    holds: document.querySelector('input[value=Classroom]').checked
  - do: Select the Online option
    by: page.get_by_label('Online', exact=True).click()
    then: document.querySelector('input[value=Online]').checked
  - do: Add "Exam voucher" to the Extras
    by: |-
      page.locator('.v-field', has_text='Extras').click()
      page.get_by_role('option', name='Exam voucher', exact=True).click()
      page.keyboard.press('Escape')
    then: "[...document.querySelectorAll('.v-select .v-chip')].map(e => e.innerText.trim()).join('|') === 'Exam voucher'"
  - do: Write "Needs a large-print handout" in the notes for the trainer
    by: page.get_by_label('Notes for the trainer', exact=True).fill('Needs a large-print handout')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Notes for the trainer').querySelector('input, textarea').value === 'Needs a large-print handout'"
  - do: Click Next
    by: page.get_by_role('button', name='Next', exact=True).click()
    then: '[...document.querySelectorAll(''.v-stepper-item--selected'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Review''))'
  - check: The total comes to £335
    twin: The total comes to £275
    negation: The total does not come to £335
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Total')).innerText.includes('£335')"
  - check: The review shows the attendance as Online
    twin: The review shows the attendance as Classroom
    negation: The review does not show the attendance as Online
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('Attendance')).innerText.includes('Online')"
  - do: Accept the booking terms
    by: page.get_by_label('The learner accepts the booking terms', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'The learner accepts the booking terms').querySelector('input').checked"
  - do: Confirm the enrolment
    by: page.get_by_role('button', name='Confirm enrolment', exact=True).click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Enrolment confirmed''))'
  - check: A success message says Dario Quill has a place on Advanced Spreadsheets
    twin: A success message says Dario Quill has a place on Spreadsheet Basics
    negation: No message says Dario Quill has a place on Advanced Spreadsheets
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Dario Quill has a place on Advanced Spreadsheets''))'

Settling invoices:
  setup: |-
    page.goto(base + '#/invoices')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: The outstanding amount is £2,760
    twin: The outstanding amount is £2,670
    negation: The outstanding amount is not £2,760
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Outstanding: £2,760''))'
  - do: Expand the row for INV-2044
    by: page.locator('tbody tr', has_text='INV-2044').locator('td:last-child button').click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''DT-0452'')) && document.querySelectorAll(''tbody tr'').length === 7'
  - check: The expanded details mention purchase order DT-0452
    twin: The expanded details mention purchase order CR-7718
    negation: The expanded details do not mention purchase order DT-0452
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''DT-0452''))'
  - do: Show only the overdue invoices
    by: page.get_by_role('button', name='Overdue', exact=True).click()
    then: "[...document.querySelectorAll('tbody td:nth-child(2)')].map(e => e.innerText.trim()).join('|') === 'INV-2042|INV-2043'"
  - check: Only INV-2042 and INV-2043 are listed
    twin: Only INV-2042 and INV-2045 are listed
    negation: An invoice other than INV-2042 and INV-2043 is listed
    holds: "[...document.querySelectorAll('tbody td:nth-child(2)')].map(e => e.innerText.trim()).join('|') === 'INV-2042|INV-2043'"
  - do: Tick the checkbox of the Copperline Rail invoice
    by: page.locator('tbody tr', has_text='Copperline').locator('input').click()
    then: "[...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(2)')].map(e => e.innerText.trim()).join('|') === 'INV-2043'"
  - check: The page says "1 selected"
    twin: The page says "2 selected"
    negation: The page does not say "1 selected"
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''1 selected''))'
  - do: Press "Mark as paid"
    by: page.get_by_role('button', name='Mark as paid', exact=True).click()
    then: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Outstanding: £1,970''))'
  - check: Outstanding has dropped to £1,970
    twin: Outstanding has dropped to £2,245
    negation: Outstanding is not £1,970
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Outstanding: £1,970''))'
  - do: Switch the filter to Paid
    by: page.get_by_role('button', name='Paid', exact=True).click()
    then: "[...document.querySelectorAll('tbody td:nth-child(2)')].map(e => e.innerText.trim()).join('|') === 'INV-2041|INV-2043'"
  - check: INV-2043 is shown as paid, with an amount of £790
    twin: INV-2043 is shown as paid, with an amount of £960
    negation: INV-2043 is not shown as paid
    holds: "[...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('INV-2043')).innerText.includes('Paid') && [...document.querySelectorAll('tbody tr')].find(e => e.innerText.includes('INV-2043')).innerText.includes('£790')"
  - do: Select all the listed invoices with the checkbox in the table header
    by: page.locator('thead input').click()
    then: "[...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(2)')].map(e => e.innerText.trim()).join('|') === 'INV-2041|INV-2043'"
  - check: The "Mark as paid" button is enabled
    twin: The "Mark as paid" button is greyed out
    negation: The "Mark as paid" button is not enabled
    holds: "!([...document.querySelectorAll('button')].find(e => e.innerText.trim() === 'Mark as paid').disabled)"

Finding a room:
  setup: |-
    page.goto(base + '#/rooms')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: Six rooms are shown
    twin: Five rooms are shown
    negation: The number of rooms shown is not six
    holds: document.querySelectorAll('.v-main .v-card-title').length === 6
  - check: Maple Lab is £80 per hour
    twin: Maple Lab is £55 per hour
    negation: Maple Lab is not £80 per hour
    holds: "[...document.querySelectorAll('.v-card')].find(e => e.innerText.includes('Maple Lab')).innerText.includes('£80')"
  - do: Click the heart on the Rowan Studio card
    by: page.locator('.v-card', has_text='Rowan Studio').locator('.v-btn--icon').click()
    then: "[...document.querySelectorAll('.v-card:has(.mdi-heart) .v-card-title')].map(e => e.innerText.trim()).join('|') === 'Birch Room|Rowan Studio'"
  - check: The heart on Rowan Studio is filled in
    twin: The heart on Willow Room is filled in
    negation: The heart on Rowan Studio is not filled in
    holds: '[...document.querySelectorAll(''.v-card:has(.mdi-heart) .v-card-title'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Rowan Studio''))'
  - do: Filter the rooms by Projector
    by: page.locator('.v-chip', has_text='Projector').click()
    then: "[...document.querySelectorAll('.v-main .v-card-title')].map(e => e.innerText.trim()).join('|') === 'Birch Room|Cedar Hall|Maple Lab'"
  - check: Willow Room is not shown
    twin: Birch Room is not shown
    negation: Willow Room is shown
    holds: '!([...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Willow Room'')))'
  - do: Also select the "Hearing loop" chip
    by: page.locator('.v-chip', has_text='Hearing loop').click()
    then: "[...document.querySelectorAll('.v-main .v-card-title')].map(e => e.innerText.trim()).join('|') === 'Cedar Hall'"
  - check: Cedar Hall is the only room left
    twin: Rowan Studio is the only room left
    negation: Cedar Hall is not the only room left
    holds: "[...document.querySelectorAll('.v-main .v-card-title')].map(e => e.innerText.trim()).join('|') === 'Cedar Hall'"
  - do: Deselect the Projector filter
    by: page.locator('.v-chip', has_text='Projector').click()
    then: "[...document.querySelectorAll('.v-main .v-card-title')].map(e => e.innerText.trim()).join('|') === 'Cedar Hall|Rowan Studio'"
  - check: Rowan Studio is on the first floor
    twin: Rowan Studio is on the ground floor
    negation: Rowan Studio is not on the first floor
    holds: "[...document.querySelectorAll('.v-card')].find(e => e.innerText.includes('Rowan Studio')).innerText.includes('First floor')"

Booking a room:
  setup: |-
    page.goto(base + '#/rooms')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Click Book on Hazel Annexe
    by: page.locator('.v-card', has_text='Hazel Annexe').get_by_role('button', name='Book').click()
    then: '[...document.querySelectorAll(''.v-dialog.v-overlay--active'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Book Hazel Annexe''))'
  - check: Reserve is disabled
    twin: Cancel is disabled
    negation: Reserve is enabled
    holds: "[...document.querySelectorAll('button')].find(e => e.innerText.trim() === 'Reserve').disabled"
  - check: The calendar is showing March 2027
    twin: The calendar is showing May 2027
    negation: The calendar is not showing March 2027
    holds: document.querySelector('[data-v-date="2027-03-15"]')
  - do: Move the calendar on to the next month
    by: page.get_by_role('button', name='Next month', exact=True).click()
    then: document.querySelector('[data-v-date="2027-04-15"]')
  - do: Pick 14 April
    by: page.get_by_role('button', name='Wednesday, April 14, 2027', exact=True).click()
    then: document.querySelector('.v-date-picker-month__day--selected [data-v-date="2027-04-14"]')
  - do: Increase the hours by one with the plus button
    by: page.locator('.v-number-input .mdi-plus').click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Hours').querySelector('input, textarea').value === '3'"
  - check: The hire charge is £210
    twin: The hire charge is £140
    negation: The hire charge is not £210
    holds: '[...document.querySelectorAll(''body'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Hire charge: £210''))'
  - do: Reserve the room
    by: page.get_by_role('button', name='Reserve', exact=True).click()
    then: document.querySelectorAll('.v-dialog.v-overlay--active').length === 0 && [...document.querySelectorAll('.v-main .v-card')].find(e => e.innerText.includes('Hazel Annexe')).innerText.includes('Booked 14 April')
  - check: The Hazel Annexe card says "Booked 14 April, 3 hours"
    twin: The Willow Room card says "Booked 14 April, 3 hours"
    negation: The Hazel Annexe card does not say "Booked 14 April, 3 hours"
    holds: "[...document.querySelectorAll('.v-main .v-card')].find(e => e.innerText.includes('Hazel Annexe')).innerText.includes('Booked 14 April, 3 hours')"
  - check: The booking dialog has closed
    twin: The booking dialog is still open
    negation: The booking dialog has not closed
    holds: document.querySelectorAll('.v-dialog.v-overlay--active').length === 0

Leaving a review:
  setup: |-
    page.goto(base + '#/')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - do: Navigate to the Feedback page
    by: page.locator('.v-navigation-drawer a', has_text='Feedback').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Feedback'"
  - check: Payroll Essentials is rated three stars
    twin: Payroll Essentials is rated two stars
    negation: Payroll Essentials is not rated three stars
    holds: "[...document.querySelectorAll('.v-card')].find(e => e.querySelector('.v-card-title').innerText === 'Payroll Essentials').querySelectorAll('.mdi-star').length === 3"
  - check: The comment about slow lab computers was written by Bram Oakes
    twin: The comment about slow lab computers was written by Celia Marsh
    negation: The comment about slow lab computers was not written by Bram Oakes
    holds: "[...document.querySelectorAll('.v-card')].find(e => e.innerText.includes('computers were slow')).innerText.includes('Bram Oakes')"
  - do: In the review form, choose the course Manual Handling
    by: |-
      page.locator('.v-field', has_text='Course').click()
      page.keyboard.type('Manual')
      page.get_by_role('option', name='Manual Handling', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Course').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === 'Manual Handling'"
  - do: Give it 4 stars
    by: page.locator('.v-card', has_text='Write a review').locator('.v-rating button').nth(3).click()
    then: "[...document.querySelectorAll('.v-rating')].at(-1).querySelector('input:checked').value === '4'"
  - do: Enter the comment "Clear and practical."
    by: page.get_by_label('Comment', exact=True).fill('Clear and practical.')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Comment').querySelector('input, textarea').value === 'Clear and practical.'"
  - do: Post the review
    by: page.get_by_role('button', name='Post review', exact=True).click()
    then: "[...document.querySelectorAll('.v-card')].find(e => e.innerText.includes('Nora Ellery')).innerText.includes('Clear and practical.') && [...document.querySelectorAll('.v-card')].find(e => e.querySelector('.v-card-title').innerText === 'Manual Handling').querySelectorAll('.mdi-star').length === 4"
  - check: The review at the top of the list is for Manual Handling
    twin: The review at the top of the list is for First Aid at Work
    negation: The review at the top of the list is not for Manual Handling
    holds: document.querySelector('.v-card-title').innerText === 'Manual Handling'
  - check: The Comment box is empty again
    twin: The Comment box still holds "Clear and practical."
    negation: The Comment box is not empty
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Comment').querySelector('input, textarea').value === ''"

Changing the settings:
  setup: |-
    page.goto(base + '#/settings')
    page.get_by_label('Email', exact=True).fill('nora@larkfield.example')
    page.get_by_label('Password', exact=True).fill('chalkboard')
    page.get_by_role('button', name='Sign in', exact=True).click()
    page.locator('h1').wait_for()
  steps:
  - check: Course reminders is switched on
    twin: Weekly digest is switched on
    negation: Course reminders is switched off
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Course reminders').querySelector('input').checked"
  - check: 'Expected: the deposit is 20%'
    twin: 'Expected: the deposit is 30%'
    negation: 'Expected: the deposit is not 20%'
    holds: '[...document.querySelectorAll(''.v-slider'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''20%''))'
  - do: Rename the centre to "Larkfield Academy"
    by: page.get_by_label('Centre name', exact=True).fill('Larkfield Academy')
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Centre name').querySelector('input, textarea').value === 'Larkfield Academy'"
  - do: Change the payment terms to 60 days
    by: |-
      page.locator('.v-field', has_text='Payment terms').click()
      page.get_by_role('option', name='60 days', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Payment terms').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === '60 days'"
  - do: Move the Deposit slider to 30%
    by: |-
      page.get_by_role('slider').press('ArrowRight')
      page.get_by_role('slider').press('ArrowRight')
    then: '[...document.querySelectorAll(''.v-slider'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''30%''))'
  - do: Enable text messages
    by: page.get_by_label('Text messages', exact=True).click()
    then: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Text messages').querySelector('input').checked && !([...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Weekly digest').querySelector('input').checked)"
  - do: Switch off course reminders
    by: page.get_by_label('Course reminders', exact=True).click()
    then: "!([...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Course reminders').querySelector('input').checked)"
  - do: Save the changes
    by: page.get_by_role('button', name='Save changes', exact=True).click()
    then: '[...document.querySelectorAll(''header'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Larkfield Academy''))'
  - check: The title in the top bar reads Larkfield Academy
    twin: The title in the top bar reads Larkfield Training
    negation: The title in the top bar does not read Larkfield Academy
    holds: '[...document.querySelectorAll(''header'')].some(e => e.innerText.replace(/\s+/g, '' '').includes(''Larkfield Academy''))'
  - check: Payment terms shows "60 days"
    twin: Payment terms shows "30 days"
    negation: Payment terms does not show "60 days"
    holds: "[...document.querySelectorAll('.v-input')].find(e => e.querySelector('label')?.textContent.trim() === 'Payment terms').querySelector('.v-select__selection, .v-autocomplete__selection').textContent.trim() === '60 days'"
  - check: Text messages is the only notification that is on
    twin: Course reminders is the only notification that is on
    negation: Text messages is not the only notification that is on
    holds: "[...document.querySelectorAll('.v-switch:has(input:checked)')].map(e => e.innerText.trim()).join('|') === 'Text messages'"
  - do: Hide the side navigation with the hamburger button
    by: page.locator('.v-app-bar-nav-icon').click()
    then: "[...document.querySelectorAll('h1')].map(e => e.innerText.trim()).join('|') === 'Settings' && document.querySelectorAll('.v-navigation-drawer--active').length === 0"
