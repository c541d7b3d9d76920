Signing in and out:
  setup: |-
    page.goto(base)
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Enter dara@larkfield.example as the email
    by: page.get_by_role("textbox", name="Email").fill("dara@larkfield.example")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Email').control.value === 'dara@larkfield.example'
  - do: Type "lost-keys" in the Password field
    by: page.get_by_label("Password").fill("lost-keys")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Password').control.value === 'lost-keys'
  - do: Click Sign in
    by: page.get_by_role("button", name="Sign in", exact=True).click()
    then: document.querySelector('body').innerText.includes('Sign-in failed')
  - check: I should see an error saying the email or password is incorrect
    twin: I should see an error saying the account is locked
    negation: I should not see an error saying the email or password is incorrect
    holds: document.querySelector('body').innerText.includes('The email or password is incorrect.')
  - check: '"Keep me signed in" is unticked'
    twin: '"Keep me signed in" is ticked'
    negation: It is not true that "Keep me signed in" is unticked
    holds: >-
      ![...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Keep me signed in').control.checked
  - do: Replace the password with spare-keys-42
    by: page.get_by_label("Password").fill("spare-keys-42")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Password').control.value === 'spare-keys-42'
  - do: Submit the sign-in form
    by: page.get_by_role("button", name="Sign in", exact=True).click()
    then: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Overview'
  - check: The header shows that Dara Whitlow is signed in
    twin: The header shows that Noor Haldwick is signed in
    negation: The header does not show Dara Whitlow
    holds: document.querySelector('header').innerText.includes('Dara Whitlow')
  - do: Open the user menu at the top right
    by: page.get_by_role("button", name="Dara Whitlow").click()
    then: document.querySelector('body').innerText.includes('Sign out')
  - do: Choose "Sign out"
    by: page.get_by_role("menuitem", name="Sign out").click()
    then: >-
      [...document.querySelectorAll('h1')].map(e => e.textContent).join() === 'Welcome back'
  - check: The page heading is "Welcome back"
    twin: The page heading is "Overview"
    negation: The page heading is not "Welcome back"
    holds: >-
      [...document.querySelectorAll('h1')].map(e => e.textContent).join() === 'Welcome back'

Morning look at the overview:
  setup: |-
    page.goto(base + "#overview")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: The Vacant units tile shows 5
    twin: The Vacant units tile shows 4
    negation: The Vacant units tile does not show 5
    holds: >-
      [...document.querySelectorAll('main p')].find(e => e.textContent.includes('Vacant units')).nextSibling.textContent === '5'
  - check: Canal House is 67% occupied
    twin: Canal House is 75% occupied
    negation: Canal House is not 67% occupied
    holds: >-
      [...document.querySelectorAll('main p')].find(e => e.textContent.includes('Canal House')).nextSibling.textContent === '67%'
  - check: Quarry View has the lowest occupancy of the four buildings
    twin: Canal House has the lowest occupancy of the four buildings
    negation: Quarry View does not have the lowest occupancy of the four buildings
    holds: >-
      [...document.querySelectorAll('main p')].find(e => e.textContent === 'Quarry View').nextSibling.textContent === '33%' && [...document.querySelectorAll('main p')].find(e => e.textContent.includes('Canal House')).nextSibling.textContent === '67%' && [...document.querySelectorAll('main p')].find(e => e.textContent.includes('Maltings')).nextSibling.textContent === '75%' && [...document.querySelectorAll('main p')].find(e => e.textContent.includes('Alder Court')).nextSibling.textContent === '75%'
  - check: A warning says that two gas certificates expire on 30 June
    twin: A warning says that two gas certificates expire on 17 June
    negation: There is no warning that two gas certificates expire on 30 June
    holds: document.querySelector('[role=alert]').innerText.includes('expire on 30 June')
  - do: Dismiss the gas certificates warning
    by: page.get_by_role("alert").get_by_role("button").click()
    then: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Overview' && !document.querySelector('body').innerText.includes('Gas certificates due')
  - do: Expand the "Bin collection" notice
    by: page.get_by_role("button", name="Bin collection", exact=True).click()
    then: >-
      [...document.querySelectorAll('main [aria-expanded=true]')].map(e => e.textContent).join() === 'Bin collection'
  - check: The notice says Maltings bins are collected on Thursdays
    twin: The notice says Maltings bins are collected on Mondays
    negation: The notice does not say Maltings bins are collected on Thursdays
    holds: document.querySelector('body').innerText.includes('collected on Thursdays')
  - check: The "Lift servicing" notice is collapsed
    twin: The "Bin collection" notice is collapsed
    negation: The "Lift servicing" notice is not collapsed
    holds: >-
      [...document.querySelectorAll('button')].find(e => e.textContent.includes('Lift servicing')).ariaExpanded === 'false'
  - do: Go to Rent using the sidebar
    by: page.get_by_role("link", name="Rent").click()
    then: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Rent for June 2025'
  - check: I am on the rent page for June 2025
    twin: I am on the rent page for July 2025
    negation: I am not on the rent page for June 2025
    holds: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Rent for June 2025'

Filtering the units:
  setup: |-
    page.goto(base + "#units")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Show only vacant units
    by: page.locator("label").get_by_text("Vacant", exact=True).click()
    then: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'A3,C3,M1,Q1,Q3'
  - check: The table lists 5 units
    twin: The table lists 6 units
    negation: The table does not list 5 units
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'A3,C3,M1,Q1,Q3'
  - do: Filter by the building Quarry View
    by: |-
      page.get_by_placeholder("Building").click()
      page.get_by_role("option", name="Quarry View").click()
    then: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Q1,Q3'
  - check: Only Q1 and Q3 are listed
    twin: Only Q1 and Q2 are listed
    negation: It is not the case that only Q1 and Q3 are listed
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Q1,Q3'
  - do: Turn on "With parking"
    by: page.locator("label").get_by_text("With parking", exact=True).click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'With parking').control.checked && [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Q3'
  - check: The count under the table reads "1 of 14 units"
    twin: The count under the table reads "2 of 14 units"
    negation: The count under the table does not read "1 of 14 units"
    holds: document.querySelector('body').innerText.includes('1 of 14 units') && [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Q3'
  - do: Reset the filters
    by: page.get_by_role("button", name="Reset filters", exact=True).click()
    then: document.querySelector('body').innerText.includes('14 of 14 units')
  - check: The status filter is back on All
    twin: The status filter is still on Vacant
    negation: The status filter is not on All
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'All').control.checked
  - do: Search for "quillon"
    by: page.get_by_placeholder("Search unit").fill("quillon")
    then: document.querySelector('main input').value === 'quillon' && [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'M3'
  - check: Hattie Quillon rents unit M3
    twin: Hattie Quillon rents unit M2
    negation: Hattie Quillon does not rent unit M3
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Hattie Quillon')).cells[0].textContent === 'M3'
  - do: Change the search text to Z9
    by: page.get_by_placeholder("Search unit").fill("Z9")
    then: document.querySelector('main input').value === 'Z9'
  - check: Then I should see "No units match these filters"
    twin: Then I should see "No tenants match these filters"
    negation: Then I should not see "No units match these filters"
    holds: document.querySelector('body').innerText.includes('No units match these filters')

Sorting, paging and unit details:
  setup: |-
    page.goto(base + "#units")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: The previous-page arrow is disabled
    twin: The next-page arrow is disabled
    negation: The previous-page arrow is enabled
    holds: document.querySelector('.mantine-Pagination-control').disabled
  - do: Go to page 2 of the table
    by: page.get_by_role("button", name="2", exact=True).click()
    then: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'M2,M3,M4,Q1,Q2,Q3'
  - check: Unit M4 has 4 bedrooms
    twin: Unit M4 has 3 bedrooms
    negation: Unit M4 does not have 4 bedrooms
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('M4')).cells[2].textContent === '4'
  - do: Click the "Monthly rent" column header
    by: page.get_by_role("button", name="Monthly rent", exact=True).click()
    then: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'M1,Q1,A1,C1,M2,M3,A2,A3'
  - check: The rows are ordered by rent, cheapest first
    twin: The rows are ordered by rent, dearest first
    negation: The rows are not ordered by rent, cheapest first
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'M1,Q1,A1,C1,M2,M3,A2,A3'
  - do: Click Monthly rent again to reverse the order
    by: page.get_by_role("button", name="Monthly rent", exact=True).click()
    then: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'M4,C3,Q2,A4,C2,Q3,A3,A2'
  - check: The first row is unit M4 at £1,690
    twin: The first row is unit C3 at £1,475
    negation: The first row is not unit M4 at £1,690
    holds: >-
      [...document.querySelectorAll('tbody tr:first-child td:first-child')].map(e => e.textContent).join() === 'M4' && [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('M4')).cells[3].textContent === '£1,690'
  - check: Unit M1 does not appear on this page of the table
    twin: Unit A3 does not appear on this page of the table
    negation: Unit M1 appears on this page of the table
    holds: >-
      !document.querySelector('tbody').innerText.includes('M1') && document.querySelector('tbody').innerText.includes('A3')
  - do: Open unit Q2
    by: page.get_by_role("button", name="Q2", exact=True).click()
    then: document.querySelector('[role=dialog]').innerText.includes('Unit Q2')
  - check: The side panel gives a deposit of £1,510
    twin: The side panel gives a deposit of £1,310
    negation: The side panel does not give a deposit of £1,510
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Deposit')).cells[1].textContent === '£1,510'
  - do: Close the side panel
    by: page.locator(".mantine-Drawer-close").click()
    then: >-
      !document.querySelector('[role=dialog]') && [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Units'

Browsing the viewing diary:
  setup: |-
    page.goto(base + "#viewings")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: Idris Mallowby has a viewing at 14:00
    twin: Idris Mallowby has a viewing at 10:00
    negation: Idris Mallowby has no viewing at 14:00
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Idris')).cells[0].textContent === '14:00'
  - do: Pick 12 June in the calendar
    by: page.get_by_role("button", name="12 June 2025", exact=True).click()
    then: >-
      [...document.querySelectorAll('h4')].map(e => e.textContent).join() === 'Thursday 12 June 2025'
  - check: Three viewings are booked for that day
    twin: Two viewings are booked for that day
    negation: The number of viewings booked for that day is not three
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === '09:00,11:00,15:00'
  - check: The 11:00 slot is disabled
    twin: The 10:00 slot is disabled
    negation: The 11:00 slot is not disabled
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === '11:00').control.disabled
  - do: Move the calendar on to the next month
    by: page.locator("button[data-direction=next]").click()
    then: >-
      [...document.querySelectorAll('.mantine-DatePicker-calendarHeaderLevel')].map(e => e.textContent).join() === 'July 2025'
  - check: The calendar header reads July 2025
    twin: The calendar header reads June 2025
    negation: The calendar header does not read July 2025
    holds: >-
      [...document.querySelectorAll('.mantine-DatePicker-calendarHeaderLevel')].map(e => e.textContent).join() === 'July 2025'
  - do: Click the 15th
    by: page.get_by_role("button", name="15 July 2025", exact=True).click()
    then: >-
      [...document.querySelectorAll('h4')].map(e => e.textContent).join() === 'Tuesday 15 July 2025'
  - check: The diary is showing Tuesday 15 July 2025
    twin: The diary is showing Sunday 15 June 2025
    negation: The diary is not showing Tuesday 15 July 2025
    holds: >-
      [...document.querySelectorAll('h4')].map(e => e.textContent).join() === 'Tuesday 15 July 2025'
  - check: No viewings are listed for the chosen day
    twin: One viewing is listed for the chosen day
    negation: At least one viewing is listed for the chosen day
    holds: document.querySelector('body').innerText.includes('No viewings on this day')

Booking a viewing:
  setup: |-
    page.goto(base + "#viewings")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: The "Book viewing" button is disabled
    twin: The "Book viewing" button is enabled
    negation: The "Book viewing" button is not disabled
    holds: >-
      [...document.querySelectorAll('button')].find(e => e.textContent.includes('Book viewing')).disabled
  - do: Fill in Applicant with "Wilma Ostrey"
    by: page.get_by_role("textbox", name="Applicant").fill("Wilma Ostrey")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Applicant').control.value === 'Wilma Ostrey'
  - do: Select Q1 from the Unit dropdown
    by: |-
      page.get_by_role("textbox", name="Unit").click()
      page.get_by_role("option", name="Q1").click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Unit').control.value === 'Q1'
  - do: Choose the 15:00 slot
    by: page.locator("label").get_by_text("15:00", exact=True).click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === '15:00').control.checked
  - do: Book the viewing
    by: page.get_by_role("button", name="Book viewing", exact=True).click()
    then: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Wilma Ostrey')).cells[0].textContent === '15:00'
  - check: A "Viewing booked" notification appears
    twin: A "Viewing cancelled" notification appears
    negation: No "Viewing booked" notification appears
    holds: document.querySelector('.mantine-Notification-root').innerText.includes('Viewing booked')
  - check: Wilma Ostrey is listed for unit Q1
    twin: Wilma Ostrey is listed for unit C3
    negation: Wilma Ostrey is not listed for unit Q1
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Wilma')).cells[2].textContent === 'Q1'
  - do: Close the notification
    by: page.locator(".mantine-Notification-closeButton").click()
    then: >-
      !document.querySelector('.mantine-Notification-root') && document.querySelector('body').innerText.includes('Wilma Ostrey')
  - check: The Applicant field is empty again
    twin: The Applicant field still contains "Wilma Ostrey"
    negation: The Applicant field is not empty
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Applicant').control.value === ''

A lease needs its details:
  setup: |-
    page.goto(base + "#lease")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Press "Next step" without filling anything in
    by: page.get_by_role("button", name="Next step", exact=True).click()
    then: document.querySelector('body').innerText.includes("Enter the tenant's name")
  - check: '"Enter the tenant''s name" is shown under Full name'
    twin: '"Enter the tenant''s name" is shown under Email'
    negation: '"Enter the tenant''s name" is not shown under Full name'
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Full name').control.closest('.mantine-TextInput-root').innerText.includes("Enter the tenant's name")
  - do: Put Anselm Drury in the Full name box
    by: page.get_by_role("textbox", name="Full name").fill("Anselm Drury")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Full name').control.value === 'Anselm Drury'
  - check: The Email field is flagged as invalid
    twin: The Full name field is flagged as invalid
    negation: The Email field is not flagged as invalid
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Email').control.ariaInvalid === 'true' && [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Full name').control.ariaInvalid !== 'true'
  - do: Enter "anselm@post.example" into Email
    by: page.get_by_role("textbox", name="Email").fill("anselm@post.example")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Email').control.value === 'anselm@post.example'
  - do: Continue to the next step
    by: page.get_by_role("button", name="Next step", exact=True).click()
    then: document.querySelector('body').innerText.includes('Start date')
  - check: The lease length is set to 12 months by default
    twin: The lease length is set to 6 months by default
    negation: The lease length is not set to 12 months
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === '12 months').control.checked
  - do: Go back a step with the Back button
    by: page.get_by_role("button", name="Back", exact=True).click()
    then: document.querySelector('body').innerText.includes('Full name')
  - check: Full name still holds "Anselm Drury"
    twin: Full name still holds "Anselm Drew"
    negation: Full name no longer holds "Anselm Drury"
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Full name').control.value === 'Anselm Drury'

Letting a vacant unit:
  setup: |-
    page.goto(base + "#lease")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: When I enter "Thea Norcross" as the full name
    by: page.get_by_role("textbox", name="Full name").fill("Thea Norcross")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Full name').control.value === 'Thea Norcross'
  - do: And I enter "thea@post.example" as the email
    by: page.get_by_role("textbox", name="Email").fill("thea@post.example")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Email').control.value === 'thea@post.example'
  - do: Set Occupants to 3
    by: page.get_by_role("textbox", name="Occupants").fill("3")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Occupants').control.value === '3'
  - do: Click "Next step"
    by: page.get_by_role("button", name="Next step", exact=True).click()
    then: document.querySelector('body').innerText.includes('Start date')
  - do: Choose "C3 Canal House" as the unit
    by: |-
      page.get_by_role("textbox", name="Unit").click()
      page.get_by_role("option", name="C3 Canal House").click()
    then: document.querySelector('main input[type=hidden]').value === 'C3'
  - check: The Start date field is blank
    twin: The Unit field is blank
    negation: The Start date field is not blank
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Start date').control.value === ''
  - do: Set the start date to July 14, 2025
    by: |-
      page.get_by_role("textbox", name="Start date").click()
      page.get_by_role("button", name="14 July 2025", exact=True).click()
    then: document.querySelector('main input[type=hidden][value="2025-07-14"]')
  - do: Select the 24 months length
    by: page.locator("label").get_by_text("24 months", exact=True).click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === '24 months').control.checked
  - do: Add Broadband to the extras
    by: |-
      page.locator(".mantine-MultiSelect-input").click()
      page.get_by_role("option", name="Broadband").click()
      page.keyboard.press("Escape")
    then: >-
      [...document.querySelectorAll('.mantine-Pill-label')].map(e => e.textContent).join() === 'Broadband'
  - do: Press the Next step button
    by: page.get_by_role("button", name="Next step", exact=True).click()
    then: document.querySelector('body').innerText.includes('References have been checked')
  - check: The review shows a start date of 14 July 2025
    twin: The review shows a start date of 1 July 2025
    negation: The review does not show a start date of 14 July 2025
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Starts')).cells[1].textContent === '14 July 2025'
  - check: Monthly rent is £1,475
    twin: Monthly rent is £1,745
    negation: Monthly rent is not £1,475
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Monthly rent')).cells[1].textContent === '£1,475'
  - check: '"Create lease" cannot be clicked yet'
    twin: '"Back" cannot be clicked yet'
    negation: '"Create lease" can be clicked'
    holds: >-
      [...document.querySelectorAll('button')].find(e => e.textContent.includes('Create lease')).disabled
  - do: Tick "References have been checked"
    by: page.locator("label").get_by_text("References have been checked", exact=True).click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'References have been checked').control.checked
  - do: Create the lease
    by: page.get_by_role("button", name="Create lease", exact=True).click()
    then: document.querySelector('body').innerText.includes('Lease created')
  - check: A message confirms that unit C3 is now let to Thea Norcross
    twin: A message confirms that unit C2 is now let to Thea Norcross
    negation: No message confirms that unit C3 is now let to Thea Norcross
    holds: document.querySelector('body').innerText.includes('Unit C3 is now let to Thea Norcross')
  - do: Open the Units page
    by: page.get_by_role("link", name="Units").click()
    then: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Units'
  - check: C3 has the status Let
    twin: A3 has the status Let
    negation: C3 does not have the status Let
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('C3')).cells[5].textContent === 'Let'

Recording a rent payment:
  setup: |-
    page.goto(base + "#rent")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: Tobias Wrenn's balance is £445
    twin: Tobias Wrenn's balance is £400
    negation: Tobias Wrenn's balance is not £445
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Tobias')).cells[5].textContent === '£445'
  - do: Click "Record payment" for Priya Lanmore
    by: page.get_by_role("row", name="Priya").get_by_role("button").click()
    then: document.querySelector('[role=dialog]').innerText.includes('Payment from Priya Lanmore')
  - check: The payment method defaults to Bank transfer
    twin: The payment method defaults to Card
    negation: The payment method is not Bank transfer
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Method').control.value === 'Bank transfer'
  - do: Enter 1200 as the amount
    by: page.get_by_role("textbox", name="Amount").fill("1200")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Amount').control.value === '£1200'
  - do: Click Save payment
    by: page.get_by_role("button", name="Save payment", exact=True).click()
    then: document.querySelector('[role=dialog]').innerText.includes('Enter an amount')
  - check: The dialog asks for an amount up to £1,120
    twin: The dialog asks for an amount up to £1,240
    negation: The dialog does not ask for an amount up to £1,120
    holds: document.querySelector('[role=dialog]').innerText.includes('up to £1,120')
  - do: Correct the amount to 1120
    by: page.get_by_role("textbox", name="Amount").fill("1120")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Amount').control.value === '£1120'
  - do: Change the method to Cheque
    by: |-
      page.get_by_role("textbox", name="Method").click()
      page.get_by_role("option", name="Cheque").click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Method').control.value === 'Cheque'
  - do: Save the payment
    by: page.get_by_role("button", name="Save payment", exact=True).click()
    then: >-
      !document.querySelector('[role=dialog]') && [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Priya')).cells[4].textContent === '£1,120'
  - check: Priya Lanmore is marked Paid
    twin: Hattie Quillon is marked Paid
    negation: Priya Lanmore is not marked Paid
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Priya')).cells[6].textContent === 'Paid'
  - check: There is no Record payment button in Priya Lanmore's row
    twin: There is no Record payment button in Felix Ombury's row
    negation: There is a Record payment button in Priya Lanmore's row
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Priya')).cells[7].textContent === ''
  - check: Verify the total outstanding is £2,340
    twin: Verify the total outstanding is £3,460
    negation: Verify the total outstanding is not £2,340
    holds: 'document.querySelector(''body'').innerText.includes(''Total outstanding: £2,340'')'

Sending statements:
  setup: |-
    page.goto(base + "#rent")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: Three tenants have the status Overdue
    twin: Four tenants have the status Overdue
    negation: The number of tenants with the status Overdue is not three
    holds: >-
      [...document.querySelectorAll('.mantine-Badge-root')].filter(e => e.textContent === 'Overdue').length === 3
  - do: Tick the checkbox in Felix Ombury's row
    by: page.get_by_role("row", name="Felix").get_by_role("checkbox").check()
    then: >-
      [...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(3)')].map(e => e.textContent).join() === 'A2'
  - do: Also select the row for unit M3
    by: page.get_by_role("row", name="Hattie").get_by_role("checkbox").check()
    then: >-
      [...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(3)')].map(e => e.textContent).join() === 'A2,M3'
  - check: The page says "2 selected"
    twin: The page says "3 selected"
    negation: The page does not say "2 selected"
    holds: document.querySelector('body').innerText.includes('2 selected')
  - do: Deselect Felix Ombury
    by: page.get_by_role("row", name="Felix").get_by_role("checkbox").uncheck()
    then: >-
      [...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(3)')].map(e => e.textContent).join() === 'M3'
  - check: Hattie Quillon's row is ticked
    twin: Felix Ombury's row is ticked
    negation: Hattie Quillon's row is not ticked
    holds: >-
      [...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(3)')].map(e => e.textContent).join() === 'M3'
  - do: Send the statements
    by: page.get_by_role("button", name="Send statements", exact=True).click()
    then: document.querySelector('.mantine-Notification-root').innerText.includes('Statements sent')
  - check: A notification reports that 1 of 9 tenants was emailed
    twin: A notification reports that 2 of 9 tenants were emailed
    negation: No notification reports that 1 of 9 tenants was emailed
    holds: document.querySelector('.mantine-Notification-root').innerText.includes('1 of 9')
  - check: None of the rows is selected any more
    twin: One of the rows is still selected
    negation: At least one row is selected
    holds: >-
      [...document.querySelectorAll('tbody tr:has(input:checked) td:nth-child(3)')].map(e => e.textContent).join() === '' && document.querySelector('body').innerText.includes('0 selected')

Logging a repair:
  setup: |-
    page.goto(base + "#repairs")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Click "Log a repair"
    by: page.get_by_role("button", name="Log a repair", exact=True).click()
    then: document.querySelector('[role=dialog]').innerText.includes('New repair')
  - check: A dialog titled "New repair" is open
    twin: A dialog titled "Edit repair" is open
    negation: No dialog titled "New repair" is open
    holds: document.querySelector('[role=dialog]').innerText.includes('New repair')
  - do: Type "Hall light flickers" into Summary
    by: page.get_by_role("textbox", name="Summary").fill("Hall light flickers")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Summary').control.value === 'Hall light flickers'
  - do: Try to save it
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: document.querySelector('[role=dialog]').innerText.includes('Choose a unit')
  - check: The form shows the error "Choose a unit"
    twin: The form shows the error "Describe the problem"
    negation: The form does not show the error "Choose a unit"
    holds: document.querySelector('[role=dialog]').innerText.includes('Choose a unit') && !document.querySelector('body').innerText.includes('Describe the problem')
  - do: In the Unit list, pick M4
    by: |-
      page.get_by_role("textbox", name="Unit").click()
      page.get_by_role("option", name="M4").click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Unit').control.value === 'M4'
  - do: Set the priority to Urgent
    by: page.get_by_label("Priority").select_option("Urgent")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Priority').control.value === 'Urgent'
  - do: Write "Key is with the caretaker" in the access notes
    by: page.get_by_role("textbox", name="Access notes").fill("Key is with the caretaker")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Access notes').control.value === 'Key is with the caretaker'
  - do: Hit Save
    by: page.get_by_role("button", name="Save", exact=True).click()
    then: >-
      !document.querySelector('[role=dialog]') && [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Open')).parentElement.textContent.includes('Hall light flickers')
  - check: The Open column now has five cards
    twin: The Open column now has four cards
    negation: The Open column does not have five cards
    holds: >-
      [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Open')).parentElement.querySelectorAll('.mantine-Card-root').length === 5
  - check: The "Hall light flickers" card is marked Urgent
    twin: The "Hall light flickers" card is marked Normal
    negation: The "Hall light flickers" card is not marked Urgent
    holds: >-
      [...document.querySelectorAll('.mantine-Card-root')].find(e => e.textContent.includes('Hall light')).textContent.includes('Urgent')
  - check: The badge beside Repairs in the sidebar shows 5
    twin: The badge beside Repairs in the sidebar shows 4
    negation: The badge beside Repairs in the sidebar does not show 5
    holds: >-
      [...document.querySelectorAll('nav .mantine-Badge-root')].map(e => e.textContent).join() === '5'

Moving and deleting repairs:
  setup: |-
    page.goto(base + "#repairs")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Open the three-dot menu on "Front door lock sticks"
    by: page.locator(".mantine-Card-root", has_text="Front door").get_by_role("button").click()
    then: >-
      [...document.querySelectorAll('.mantine-Card-root')].find(e => e.textContent.includes('Front door')).querySelector('button').ariaExpanded === 'true'
  - check: The menu offers "Move to Scheduled"
    twin: The menu offers "Move to Open"
    negation: The menu does not offer "Move to Scheduled"
    holds: document.querySelector('[role=menu]').innerText.includes('Move to Scheduled')
  - do: Click Move to Done
    by: page.get_by_role("menuitem", name="Move to Done").click()
    then: >-
      [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Done')).parentElement.textContent.includes('Front door')
  - check: '"Front door lock sticks" is in the Done column'
    twin: '"Front door lock sticks" is in the Scheduled column'
    negation: '"Front door lock sticks" is not in the Done column'
    holds: >-
      [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Done')).parentElement.textContent.includes('Front door')
  - do: Click the ... button on the Gutter overflows card
    by: page.locator(".mantine-Card-root", has_text="Gutter").get_by_role("button").click()
    then: >-
      [...document.querySelectorAll('.mantine-Card-root')].find(e => e.textContent.includes('Gutter')).querySelector('button').ariaExpanded === 'true'
  - do: Select Delete from the menu
    by: page.get_by_role("menuitem", name="Delete").click()
    then: document.querySelector('[role=dialog]').innerText.includes('Gutter overflows')
  - check: I am asked to confirm deleting "Gutter overflows"
    twin: I am asked to confirm deleting "Cracked kitchen window"
    negation: I am not asked to confirm deleting "Gutter overflows"
    holds: document.querySelector('[role=dialog]').innerText.includes('Gutter overflows')
  - do: Confirm the deletion
    by: page.get_by_role("button", name="Delete repair", exact=True).click()
    then: >-
      !document.querySelector('[role=dialog]') && [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Repairs' && !document.querySelector('body').innerText.includes('Gutter overflows')
  - check: '"Gutter overflows" is no longer on the board'
    twin: '"Oven element failed" is no longer on the board'
    negation: '"Gutter overflows" is still on the board'
    holds: >-
      !document.querySelector('body').innerText.includes('Gutter overflows')
  - check: The Scheduled column has exactly one card
    twin: The Done column has exactly one card
    negation: The Scheduled column does not have exactly one card
    holds: >-
      [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Scheduled')).parentElement.querySelectorAll('.mantine-Card-root').length === 1

Finding a contractor:
  setup: |-
    page.goto(base + "#contractors")
    page.get_by_role("heading").first.wait_for()
  steps:
  - do: Select Plumbing in the Trades filter
    by: |-
      page.locator("#trades").click()
      page.get_by_role("option", name="Plumbing").click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#trades) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Plumbing'
  - check: Clearflow Services is in the table
    twin: Brightwire Ltd is in the table
    negation: Clearflow Services is not in the table
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Copperbend & Sons,Clearflow Services'
  - do: Add Locks as a second trade
    by: |-
      page.locator("#trades").click()
      page.get_by_role("option", name="Locks").click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#trades) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Plumbing,Locks'
  - check: Three contractors are listed
    twin: Two contractors are listed
    negation: The number of contractors listed is not three
    holds: >-
      [...document.querySelectorAll('tbody tr')].length === 3
  - do: Set Area to "Old Town"
    by: |-
      page.locator("#area").click()
      page.get_by_role("option", name="Old Town").click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#area) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Old Town'
  - check: Every contractor listed is in Old Town
    twin: Every contractor listed does Plumbing
    negation: Not every contractor listed is in Old Town
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(3)')].map(e => e.textContent).join() === 'Old Town,Old Town'
  - do: Remove Plumbing from the selected trades
    by: page.get_by_role("button", name="Remove Plumbing", exact=True).click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#trades) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Locks'
  - check: Latch and Pane is the only company left
    twin: Copperbend & Sons is the only company left
    negation: Latch and Pane is not the only company left
    holds: >-
      [...document.querySelectorAll('main .mantine-Table-td:nth-child(1)')].map(e => e.textContent).join() === 'Latch and Pane'
  - do: Clear the Area filter
    by: page.locator(".mantine-InputWrapper-root:has(#area) svg").first.click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#area) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === '' && [...document.querySelectorAll('.mantine-InputWrapper-root:has(#trades) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Locks'
  - check: Locks is still selected under Trades
    twin: Glazing is still selected under Trades
    negation: Locks is not selected under Trades
    holds: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#trades) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Locks'

Sending a work order:
  setup: |-
    page.goto(base + "#contractors")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: Emberline Gas charges a £90 call-out fee
    twin: Emberline Gas charges a £95 call-out fee
    negation: Emberline Gas does not charge a £90 call-out fee
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Emberline')).cells[3].textContent === '£90'
  - do: Under "Assign a repair", choose the repair "Boiler loses pressure"
    by: |-
      page.locator("#job").click()
      page.get_by_role("option", name="Boiler loses pressure").click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#job) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Boiler loses pressure'
  - do: Pick Emberline Gas from the Contractor dropdown
    by: |-
      page.locator("#firm").click()
      page.get_by_role("option", name="Emberline Gas").click()
    then: >-
      [...document.querySelectorAll('.mantine-InputWrapper-root:has(#firm) :is([class$=singleValue], [class$=multiValue])')].map(e => e.textContent).join() === 'Emberline Gas'
  - check: The Send work order button is enabled
    twin: The Send work order button is greyed out
    negation: The Send work order button is not enabled
    holds: >-
      ![...document.querySelectorAll('button')].find(e => e.textContent.includes('Send work order')).disabled
  - do: Send the work order
    by: page.get_by_role("button", name="Send work order", exact=True).click()
    then: document.querySelector('.mantine-Notification-root').innerText.includes('Emberline Gas will handle')
  - check: The Jobs column shows 1 for Emberline Gas
    twin: The Jobs column shows 1 for Clearflow Services
    negation: The Jobs column does not show 1 for Emberline Gas
    holds: >-
      [...document.querySelectorAll('tbody tr')].find(e => e.textContent.includes('Emberline')).cells[4].textContent === '1'
  - do: Navigate to Repairs
    by: page.get_by_role("link", name="Repairs").click()
    then: >-
      [...document.querySelectorAll('h2')].map(e => e.textContent).join() === 'Repairs'
  - check: The boiler repair now sits under Scheduled
    twin: The boiler repair now sits under Open
    negation: The boiler repair does not sit under Scheduled
    holds: >-
      [...document.querySelectorAll('h4')].find(e => e.textContent.includes('Scheduled')).parentElement.textContent.includes('Boiler')

Changing the settings:
  setup: |-
    page.goto(base + "#settings")
    page.get_by_role("heading").first.wait_for()
  steps:
  - check: The licence number cannot be edited
    twin: The office phone cannot be edited
    negation: The licence number can be edited
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Licence number').control.disabled
  - do: Change the trading name to "Larkfield Homes"
    by: page.get_by_role("textbox", name="Trading name").fill("Larkfield Homes")
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Trading name').control.value === 'Larkfield Homes'
  - do: Type "Pet owner" in Tenant labels and press Enter
    by: |-
      page.get_by_role("textbox", name="Tenant labels").fill("Pet owner")
      page.keyboard.press("Enter")
    then: >-
      [...document.querySelectorAll('.mantine-Pill-label')].map(e => e.textContent).join() === 'Student,Guarantor,Pet owner'
  - do: Remove the Student label
    by: page.locator(".mantine-Pill-root", has_text="Student").locator("button").click()
    then: >-
      [...document.querySelectorAll('.mantine-Pill-label')].map(e => e.textContent).join() === 'Guarantor,Pet owner'
  - check: The tenant labels are Guarantor and Pet owner
    twin: The tenant labels are Student and Pet owner
    negation: The tenant labels are not Guarantor and Pet owner
    holds: >-
      [...document.querySelectorAll('.mantine-Pill-label')].map(e => e.textContent).join() === 'Guarantor,Pet owner'
  - do: Switch to the Alerts tab
    by: page.get_by_role("tab", name="Alerts").click()
    then: >-
      [...document.querySelectorAll('[role=tab][aria-selected=true]')].map(e => e.textContent).join() === 'Alerts'
  - do: Turn off emails about late rent
    by: page.locator("label").get_by_text("Late rent", exact=True).click()
    then: >-
      ![...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Late rent').control.checked && [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'New repair requests').control.checked
  - check: The "New repair requests" switch is on
    twin: The "Expiring leases" switch is on
    negation: The "New repair requests" switch is off
    holds: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'New repair requests').control.checked
  - do: Make the summary email daily
    by: page.locator("label").get_by_text("Daily", exact=True).click()
    then: >-
      [...document.querySelectorAll('label')].find(e => e.textContent.replace(' *', '') === 'Daily').control.checked
  - do: Save the changes
    by: page.get_by_role("button", name="Save changes", exact=True).click()
    then: document.querySelector('.mantine-Notification-root').innerText.includes('Settings saved')
  - check: Expect a "Settings saved" message
    twin: Expect a "Settings reset" message
    negation: Expect no "Settings saved" message
    holds: document.querySelector('.mantine-Notification-root').innerText.includes('Settings saved')
  - check: The top bar now reads "Larkfield Homes"
    twin: The top bar now reads "Larkfield Lettings"
    negation: The top bar does not read "Larkfield Homes"
    holds: document.querySelector('header').innerText.includes('Larkfield Homes')
