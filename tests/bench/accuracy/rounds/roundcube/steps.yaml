Signing in and out:
  setup: |
    page.goto(base)
  steps:
  - check: The login form asks for a username and a password
    twin: The login form asks for a username and a one-time code
    negation: The login form does not ask for a password
    holds: document.querySelector('#rcmloginuser') && document.querySelector('#rcmloginpwd')
  - do: Type robin1 into the Username field
    by: page.fill('#rcmloginuser', "robin1")
    then: document.querySelector('#rcmloginuser')?.value.trim() === 'robin1'
  - do: Enter "harbour-lights" as the password
    by: page.fill('#rcmloginpwd', "harbour-lights")
    then: document.querySelector('#rcmloginpwd')?.value.trim() === 'harbour-lights'
  - do: Press the Login button
    by: page.locator('#rcmloginsubmit').locator("visible=true").click()
    then: document.querySelector('tr.message')
  - check: I should see robin@fernway.example above the folder list
    twin: I should see marta@fernway.example above the folder list
    negation: I should not see robin@fernway.example above the folder list
    holds: document.querySelector('#layout-sidebar .header')?.innerText.includes('robin@fernway.example')
  - check: The Inbox folder shows an unread count of 3
    twin: The Inbox folder shows an unread count of 9
    negation: The Inbox folder does not show an unread count of 3
    holds: document.querySelector('#mailboxlist .inbox .unreadcount')?.textContent === '3'
  - check: The Reply button is disabled
    twin: The Refresh button is disabled
    negation: The Reply button is not disabled
    holds: document.querySelector('#toolbar-menu a.reply.disabled') && !document.querySelector('a.refresh.disabled')
  - do: Switch to dark mode
    by: page.locator('#taskmenu a.theme').locator("visible=true").click()
    then: document.querySelector('html.dark-mode')
  - check: The left menu now offers "Light mode"
    twin: The left menu now offers "Dark mode"
    negation: The left menu does not offer "Light mode"
    holds: document.querySelector('#taskmenu')?.innerText.includes('Light mode') && !document.querySelector('#taskmenu')?.innerText.includes('Dark mode')
  - do: Log out
    by: page.locator('#taskmenu a.logout').locator("visible=true").click()
    then: document.querySelector('#rcmloginuser')
  - check: The login form is displayed again
    twin: The message list is displayed again
    negation: The login form is not displayed
    holds: document.querySelector('#rcmloginuser') && !document.querySelector('#messagelist')

Reading mail:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin2")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - check: The message at the top of the list is "Catalogue photos"
    twin: The message at the top of the list is "Server maintenance"
    negation: The message at the top of the list is not "Catalogue photos"
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim())[0] === ''Catalogue photos'''
  - do: Click the message "Invoice 2041 for February"
    by: page.locator("#messagelist").get_by_text("Invoice 2041").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Invoice 2041''))'
  - check: The email says the amount due is 184.50 EUR
    twin: The email says the amount due is 96.00 EUR
    negation: The email does not say that the amount due is 184.50 EUR
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#messagebody')?.innerText.includes('184.50 EUR')
  - check: invoice-2041.csv is attached to the open message
    twin: budget.csv is attached to the open message
    negation: invoice-2041.csv is not attached to the open message
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#attachment-list')?.innerText.includes('invoice-2041.csv')
  - do: Click the Headers link in the message preview
    by: page.frame_locator("#layout-content iframe").get_by_role("link", name="Headers").click()
    then: document.querySelector('.ui-dialog-title')?.innerText.includes('Message headers')
  - check: A dialog titled "Message headers" is open
    twin: A dialog titled "Message source" is open
    negation: No dialog titled "Message headers" is open
    holds: document.querySelector('.ui-dialog-title')?.innerText.includes('Message headers')
  - do: Close the dialog
    by: page.locator('.ui-dialog-titlebar-close').locator("visible=true").click()
    then: '!document.querySelector(''.ui-dialog'')'
  - do: Select the unread email from Devan Orlick
    by: page.locator("#messagelist").get_by_text("Server maintenance").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Server maintenance''))'
  - check: Then the message tells me the wiki is down on Saturday morning
    twin: Then the message tells me the wiki is down on Sunday morning
    negation: Then the message does not tell me the wiki is down on Saturday morning
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#messagebody')?.innerText.includes('Saturday morning')
  - check: The unread badge next to Inbox reads 2
    twin: The unread badge next to Inbox reads 3
    negation: The unread badge next to Inbox does not read 2
    holds: document.querySelector('#mailboxlist .inbox .unreadcount')?.textContent === '2'
  - do: Go to the Lighthouse folder under Projects
    by: page.locator("#mailboxlist").get_by_role("link", name="Lighthouse").click()
    then: rcmail.env.mailbox === 'Projects.Lighthouse' && rcmail.env.action === '' && [...document.querySelectorAll('tr.message:not([style*=none]) td.subject a')].map(e => e.textContent.trim()).includes('Kickoff notes')
  - check: '"Kickoff notes" from Ines Tarrow is listed'
    twin: '"Kickoff notes" from Marta Quillon is listed'
    negation: '"Kickoff notes" from Ines Tarrow is not listed'
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Kickoff notes'' && document.querySelector(''tr.message'')?.innerText.includes(''Ines Tarrow'')'

Searching and filtering mail:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin3")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Search the mail for "invoice"
    by: |-
      page.fill('#mailsearchform', "invoice")
      page.press("#mailsearchform", "Enter")
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Invoice 2077 for March|Invoice 2041 for February'''
  - check: Exactly two messages are listed
    twin: Exactly three messages are listed
    negation: The number of messages listed is not two
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 2'
  - check: The search box still contains "invoice"
    twin: The search box still contains "receipt"
    negation: The search box no longer contains "invoice"
    holds: document.querySelector('#mailsearchform')?.value.trim() === 'invoice'
  - check: Every result is from Paperloft Billing
    twin: Every result is from Marta Quillon
    negation: Not every result is from Paperloft Billing
    holds: '[...document.querySelectorAll(''tr.message .rcmContactAddress'')].map(e => e.textContent.trim()).join(''|'') === ''Paperloft Billing|Paperloft Billing'''
  - do: Clear the search
    by: page.locator('.searchbar a.reset').locator("visible=true").click()
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 9 && document.querySelector(''#mailsearchform'')?.value.trim() === '''''
  - do: Use the envelope icon in the search bar to show only unread messages
    by: page.locator('.searchbar a.unread').locator("visible=true").click()
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 3 && [...document.querySelectorAll(''#messagelist tr.unread td.subject a'')].map(e => e.textContent.trim()).length === 3'
  - check: '"Budget review" is no longer in the list'
    twin: '"Server maintenance" is no longer in the list'
    negation: '"Budget review" is still in the list'
    holds: '![...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Budget review'') && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Server maintenance'')'
  - check: The list footer reads "Messages 1 to 3 of 3"
    twin: The list footer reads "Messages 1 to 3 of 9"
    negation: The list footer does not read "Messages 1 to 3 of 3"
    holds: document.querySelector('#layout-list .footer')?.innerText.includes('Messages 1 to 3 of 3')
  - do: Expand the search options with the arrow at the right end of the search bar
    by: page.locator('.searchbar a.options').locator("visible=true").click()
    then: document.querySelector('#searchmenu').offsetHeight > 0
  - check: The Sender switch is on
    twin: The Recipient switch is on
    negation: The Sender switch is not on
    holds: document.querySelector('#searchmenu input[value=from]').checked && !document.querySelector('#searchmenu input[value=to]').checked
  - do: Set Type to "Flagged"
    by: page.select_option("#searchfilter", label="Flagged")
    then: document.querySelector('#searchfilter')?.selectedOptions[0].text === 'Flagged'
  - do: Click the blue Search button
    by: page.locator('#searchmenu button.search').locator("visible=true").click()
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Contract renewal'''
  - check: Only "Contract renewal" is found
    twin: Only "Catalogue photos" is found
    negation: '"Contract renewal" is not found'
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Contract renewal'''

Sorting the message list:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin4")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Open the Options dialog from the toolbar above the message list
    by: page.locator('#layout-list .header a.options').locator("visible=true").click()
    then: document.querySelector('.ui-dialog-title')?.innerText.includes('List options')
  - check: Sorting order is set to descending
    twin: Sorting order is set to ascending
    negation: Sorting order is not set to descending
    holds: document.querySelector('.ui-dialog [name=sort_ord]')?.selectedOptions[0].text === 'descending'
  - do: Choose Subject as the sorting column
    by: page.select_option(".ui-dialog [name=sort_col]", label="Subject")
    then: document.querySelector('.ui-dialog [name=sort_col]')?.selectedOptions[0].text === 'Subject'
  - do: Change the sorting order to ascending
    by: page.select_option(".ui-dialog [name=sort_ord]", label="ascending")
    then: document.querySelector('.ui-dialog [name=sort_ord]')?.selectedOptions[0].text === 'ascending'
  - do: Save the list options
    by: page.locator('.ui-dialog button.mainaction').locator("visible=true").click()
    then: '!document.querySelector(''.ui-dialog'') && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim())[0] === ''Budget review'''
  - check: The messages are in A to Z order by subject
    twin: The messages are in Z to A order by subject
    negation: The messages are not in A to Z order by subject
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 9 && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join() === [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).sort().join()'
  - check: '"Delivery delayed" comes directly after "Contract renewal"'
    twin: '"Delivery delayed" comes directly after "Catalogue photos"'
    negation: '"Delivery delayed" does not come directly after "Contract renewal"'
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'').includes(''Contract renewal|Delivery delayed'')'
  - do: Click the last message in the list
    by: page.locator("#messagelist").get_by_text("Welcome to the team").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Welcome to the team''))'
  - check: The previewed message was sent on 2024-03-04
    twin: The previewed message was sent on 2024-03-11
    negation: The previewed message was not sent on 2024-03-04
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#message-header')?.innerText.includes('2024-03-04')
  - do: Switch to the Sent folder
    by: page.locator("#mailboxlist").get_by_role("link", name="Sent").click()
    then: rcmail.env.mailbox === 'Sent' && rcmail.env.action === '' && [...document.querySelectorAll('tr.message:not([style*=none]) td.subject a')].map(e => e.textContent.trim()).includes('Holiday request')
  - check: The holiday request went to Marta Quillon
    twin: The holiday request went to Devan Orlick
    negation: The holiday request did not go to Marta Quillon
    holds: '[...document.querySelectorAll(''tr.message'')].some(r => /Marta Quillon.*Holiday request/.test(r.textContent))'

Flagging and marking messages:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin5")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - check: '"Contract renewal" is flagged'
    twin: '"Budget review" is flagged'
    negation: '"Contract renewal" is not flagged'
    holds: '[...document.querySelectorAll(''#messagelist tr.flagged td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Contract renewal'''
  - do: Select the "Delivery delayed" message
    by: page.locator("#messagelist").get_by_text("Delivery delayed").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Delivery delayed''))'
  - do: Open the Mark menu
    by: page.locator('#markmessagemenulink').locator("visible=true").click()
    then: document.querySelector('#markmessage-menu').offsetHeight > 0
  - check: The menu has an "As unflagged" entry
    twin: The menu has an "As junk" entry
    negation: The menu has no "As unflagged" entry
    holds: document.querySelector('#markmessage-menu')?.innerText.includes('As unflagged') && !document.querySelector('#markmessage-menu')?.innerText.includes('junk')
  - do: Pick "As flagged"
    by: page.locator('#markmessage-menu a.flag').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#messagelist tr.flagged td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Delivery delayed|Contract renewal'''
  - check: Two messages in the list are flagged
    twin: Three messages in the list are flagged
    negation: The number of flagged messages in the list is not two
    holds: '[...document.querySelectorAll(''#messagelist tr.flagged td.subject a'')].map(e => e.textContent.trim()).length === 2'
  - do: Mark the selected message as unread
    by: |-
      page.locator('#markmessagemenulink').locator("visible=true").click()
      page.locator('#markmessage-menu a.unread').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#messagelist tr.unread td.subject a'')].map(e => e.textContent.trim()).includes(''Delivery delayed'') && document.querySelector(''#mailboxlist .inbox .unreadcount'')?.textContent === ''4'''
  - check: Inbox has 4 unread messages
    twin: Inbox has 3 unread messages
    negation: Inbox does not have 4 unread messages
    holds: document.querySelector('#mailboxlist .inbox .unreadcount')?.textContent === '4'
  - do: From the Select menu, choose All
    by: |-
      page.locator('#layout-list .header a.select').locator("visible=true").click()
      page.locator('#listselect-menu a.all').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#messagelist tr.selected td.subject a'')].map(e => e.textContent.trim()).length === 9'
  - do: Choose Mark > As read
    by: |-
      page.locator('#markmessagemenulink').locator("visible=true").click()
      page.locator('#markmessage-menu a.read').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#messagelist tr.unread td.subject a'')].map(e => e.textContent.trim()).length === 0 && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 9'
  - check: There is no unread counter beside Inbox
    twin: The unread counter beside Inbox shows 4
    negation: There is an unread counter beside Inbox
    holds: '!document.querySelector(''#mailboxlist .inbox .unreadcount'')?.textContent'

Moving and deleting messages:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin6")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: When I click on the email about lunch
    by: page.locator("#messagelist").get_by_text("Lunch on Friday").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Lunch on Friday''))'
  - do: And I click Delete in the toolbar
    by: page.locator('#toolbar-menu a.delete').locator("visible=true").click()
    then: '![...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Lunch on Friday?'') && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 8'
  - check: Then the list should contain 8 messages
    twin: Then the list should contain 9 messages
    negation: Then the list should not contain 8 messages
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 8'
  - check: And the "Budget review" row should have a paperclip icon
    twin: And the "Delivery delayed" row should have a paperclip icon
    negation: And the "Budget review" row should not have a paperclip icon
    holds: '[...document.querySelectorAll(''tr.message:has(span.attachment[title]) td.subject a'')].map(e => e.textContent).join(''|'') === ''Budget review|Invoice 2041 for February'''
  - do: Select "Budget review"
    by: page.locator("#messagelist").get_by_text("Budget review").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Budget review''))'
  - do: Open the More menu and click "Move to..."
    by: |-
      page.locator('#messagemenulink').locator("visible=true").click()
      page.locator('#message-menu a.move').locator("visible=true").click()
    then: document.querySelector('#folder-selector')?.offsetHeight > 0 && String($('#folder-selector').data('callback')).includes('move')
  - check: The folder popup offers Lighthouse
    twin: The folder popup offers Archive
    negation: The folder popup does not offer Lighthouse
    holds: document.querySelector('#folder-selector')?.innerText.includes('Lighthouse') && !document.querySelector('#folder-selector')?.innerText.includes('Archive')
  - do: Choose Receipts in the folder popup
    by: page.locator('#folder-selector a:has-text("Receipts")').locator("visible=true").click()
    then: '![...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Budget review'') && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 7 && rcmail.env.mailbox === ''INBOX'' && rcmail.env.action === '''''
  - do: Open the Receipts folder
    by: page.locator("#mailboxlist").get_by_role("link", name="Receipts").click()
    then: rcmail.env.mailbox === 'Receipts' && rcmail.env.action === '' && [...document.querySelectorAll('tr.message:not([style*=none]) td.subject a')].map(e => e.textContent.trim()).includes('Receipt for January')
  - check: The list shows both "Budget review" and "Receipt for January"
    twin: The list shows both "Lunch on Friday?" and "Receipt for January"
    negation: The list does not show "Budget review"
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Budget review|Receipt for January'''
  - do: Go to Trash
    by: page.locator("#mailboxlist").get_by_role("link", name="Trash").click()
    then: rcmail.env.mailbox === 'Trash' && rcmail.env.action === '' && [...document.querySelectorAll('tr.message:not([style*=none]) td.subject a')].map(e => e.textContent.trim()).includes('Fire drill')
  - check: I should see "Lunch on Friday?" in the message list
    twin: I should see "Budget review" in the message list
    negation: I should not see "Lunch on Friday?" in the message list
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Lunch on Friday?'') && ![...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Budget review'')'
  - do: Open the three-dot menu above the folders and choose Empty
    by: |-
      page.locator('#layout-sidebar .header a.sidebar-menu').locator("visible=true").click()
      page.locator('#mailboxoptions-menu a.purge').locator("visible=true").click()
    then: document.querySelector('.ui-dialog')?.innerText.includes('delete all messages')
  - check: I am asked whether I want to delete all messages in this folder
    twin: I am asked whether I want to delete this folder itself
    negation: I am not asked whether I want to delete all messages in this folder
    holds: document.querySelector('.ui-dialog')?.innerText.includes('delete all messages in this folder')
  - do: Confirm the deletion
    by: page.locator('.ui-dialog button.mainaction').locator("visible=true").click()
    then: '!document.querySelector(''.ui-dialog'') && [...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 0 && rcmail.env.mailbox === ''Trash'' && rcmail.env.action === '''''
  - check: The message list is empty
    twin: The message list still holds "Fire drill"
    negation: The message list is not empty
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).length === 0'

Writing a draft:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin7")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Start a new message
    by: page.locator('#taskmenu a.compose').locator("visible=true").click()
    then: document.querySelector('#compose-subject') && document.querySelector('#compose_to .recipient-input')
  - check: The From field shows Robin Ashgrove
    twin: The To field shows Robin Ashgrove
    negation: The From field does not show Robin Ashgrove
    holds: document.querySelector('#_from').selectedOptions[0].text.includes('Robin Ashgrove') && [...document.querySelectorAll('#compose_to li.recipient')].map(e => e.textContent.trim()).length === 0
  - do: Type "Pet" in the To field
    by: page.locator("#compose_to .recipient-input input").press_sequentially("Pet")
    then: document.querySelector('#compose_to .recipient-input input')?.value.trim() === 'Pet'
  - check: Petra Halloway is suggested
    twin: Marta Quillon is suggested
    negation: Petra Halloway is not suggested
    holds: document.querySelector('#rcmKSearchpane')?.innerText.includes('Petra Halloway') && !document.querySelector('#rcmKSearchpane')?.innerText.includes('Marta')
  - do: Pick Petra Halloway from the suggestions
    by: page.locator('#rcmKSearchpane li:has-text("Petra")').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#compose_to li.recipient'')].map(e => e.textContent.trim()).length === 1 && [...document.querySelectorAll(''#compose_to li.recipient'')].map(e => e.textContent.trim())[0].includes(''Petra Halloway'')'
  - do: Fill in the subject with "Choir rehearsal"
    by: page.fill('#compose-subject', "Choir rehearsal")
    then: document.querySelector('#compose-subject')?.value.trim() === 'Choir rehearsal'
  - do: Write "Can we start at seven?" in the message body
    by: page.fill('#composebody', "Can we start at seven?")
    then: document.querySelector('#composebody')?.value.trim() === 'Can we start at seven?'
  - do: Set the priority to High
    by: page.select_option("[name=_priority]", label="High")
    then: document.querySelector('[name=_priority]')?.selectedOptions[0].text === 'High'
  - do: Turn on Return receipt
    by: page.locator('label[for=compose-mdn].custom-control-label').locator("visible=true").click()
    then: document.querySelector('[name=_mdn]').checked
  - check: Delivery status notification is switched off
    twin: Return receipt is switched off
    negation: Delivery status notification is not switched off
    holds: '!document.querySelector(''[name=_dsn]'').checked && document.querySelector(''[name=_mdn]'').checked'
  - check: The sent copy will be saved in Sent
    twin: The sent copy will be saved in Drafts
    negation: The sent copy will not be saved in Sent
    holds: document.querySelector('[name=_store_target]')?.value.trim() === 'Sent'
  - do: Save the message as a draft
    by: page.locator('#toolbar-menu a.save, .toolbar a.draft').locator("visible=true").click()
    then: document.querySelector('[name=_draft_saveid]').value !== ''
  - do: Click Mail in the left menu
    by: page.locator('#taskmenu a.mail').locator("visible=true").click()
    then: document.querySelector('tr.message')
  - do: Open Drafts
    by: page.locator("#mailboxlist").get_by_role("link", name="Drafts").click()
    then: rcmail.env.mailbox === 'Drafts' && rcmail.env.action === '' && [...document.querySelectorAll('tr.message:not([style*=none]) td.subject a')].map(e => e.textContent.trim()).includes('Shelf measurements')
  - check: There is a draft "Choir rehearsal" addressed to Petra Halloway
    twin: There is a draft "Choir rehearsal" addressed to Tobias Wrenfield
    negation: There is no draft "Choir rehearsal" addressed to Petra Halloway
    holds: '[...document.querySelectorAll(''tr.message'')].some(r => /Petra Halloway.*Choir rehearsal/.test(r.textContent))'

Starting a reply:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin8")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Click the message from Tobias Wrenfield
    by: page.locator("#messagelist").get_by_text("Delivery delayed").click()
    then: '[document, document.querySelector(''#messagecontframe'')?.contentDocument].some(d => d?.querySelector(''h2.subject'')?.innerText.includes(''Delivery delayed''))'
  - check: The sender of the previewed email is Tobias Wrenfield
    twin: The sender of the previewed email is Ines Tarrow
    negation: The sender of the previewed email is not Tobias Wrenfield
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#message-header')?.innerText.includes('Tobias Wrenfield')
  - do: Hit Reply
    by: page.locator('#toolbar-menu a.reply').locator("visible=true").click()
    then: 'document.querySelector(''#compose-subject'')?.value.trim() === ''Re: Delivery delayed'' && document.querySelector(''#compose_to li.recipient'')'
  - check: 'The subject is prefilled with "Re: Delivery delayed"'
    twin: 'The subject is prefilled with "Fwd: Delivery delayed"'
    negation: 'The subject is not prefilled with "Re: Delivery delayed"'
    holds: 'document.querySelector(''#compose-subject'')?.value.trim() === ''Re: Delivery delayed'''
  - check: The body quotes the line "The shelves will now arrive on Tuesday."
    twin: The body quotes the line "The shelves will now arrive on Thursday."
    negation: The body does not quote the line "The shelves will now arrive on Tuesday."
    holds: document.querySelector('#composebody').value.includes('> The shelves will now arrive on Tuesday.')
  - check: Verify that Tobias Wrenfield is in the To field
    twin: Verify that Robin Ashgrove is in the To field
    negation: Verify that Tobias Wrenfield is not in the To field
    holds: '[...document.querySelectorAll(''#compose_to li.recipient'')].map(e => e.textContent.trim()).length === 1 && [...document.querySelectorAll(''#compose_to li.recipient'')].map(e => e.textContent.trim())[0].includes(''Tobias Wrenfield'')'
  - do: Click the plus button at the end of the To row
    by: page.locator('#compose_to a[data-popup=headers-menu]').locator("visible=true").click()
    then: document.querySelector('#headers-menu').offsetHeight > 0
  - do: Choose Cc
    by: page.locator('#headers-menu a[data-target=cc]').locator("visible=true").click()
    then: document.querySelector('#compose_cc').offsetHeight > 0
  - check: The form now has a Cc field
    twin: The form now has a Bcc field
    negation: The form has no Cc field
    holds: document.querySelector('#compose_cc').offsetHeight > 0 && document.querySelector('#compose_bcc').offsetHeight === 0
  - do: Change "Save sent message in" to Projects
    by: page.select_option("[name=_store_target]", "Projects")
    then: document.querySelector('[name=_store_target]')?.value.trim() === 'Projects'
  - check: Priority is Normal
    twin: Priority is High
    negation: Priority is not Normal
    holds: document.querySelector('[name=_priority]')?.selectedOptions[0].text === 'Normal'

Adding a contact:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin9")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Go to Contacts
    by: page.locator('#taskmenu a.contacts').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).length === 5'
  - check: The address book lists five contacts
    twin: The address book lists six contacts
    negation: The address book does not list five contacts
    holds: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).length === 5'
  - do: Click Create
    by: page.locator('#toolbar-menu a.create').locator("visible=true").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_firstname]')
  - check: An empty First Name field is shown
    twin: The First Name field is filled in with Robin
    negation: No empty First Name field is shown
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_firstname]')?.value.trim() === ''
  - do: Enter Wilma as the first name
    by: page.frame_locator("#layout-content iframe").locator('[name=_firstname]').fill("Wilma")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_firstname]')?.value.trim() === 'Wilma'
  - do: 'Last Name: Brackwater'
    by: page.frame_locator("#layout-content iframe").locator('[name=_surname]').fill("Brackwater")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_surname]')?.value.trim() === 'Brackwater'
  - do: Put wilma@reedmill.example in the Email field
    by: page.frame_locator("#layout-content iframe").locator('input.ff_email').fill("wilma@reedmill.example")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('input.ff_email')?.value.trim() === 'wilma@reedmill.example'
  - do: Save the contact
    by: page.frame_locator("#layout-content iframe").get_by_role("button", name="Save").click()
    then: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).includes(''Wilma Brackwater'')'
  - check: Wilma Brackwater appears in the contact list
    twin: Wilma Halloway appears in the contact list
    negation: Wilma Brackwater does not appear in the contact list
    holds: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).includes(''Wilma Brackwater'')'
  - check: Wilma Brackwater is listed above Petra Halloway
    twin: Wilma Brackwater is listed below Petra Halloway
    negation: Wilma Brackwater is not listed above Petra Halloway
    holds: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim())[0] === ''Wilma Brackwater'' && [...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).includes(''Petra Halloway'')'
  - do: Click the new contact, Wilma Brackwater
    by: page.locator("#contacts-table").get_by_text("Wilma Brackwater").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('#contacthead')?.innerText.includes('Brackwater')
  - check: The contact card shows wilma@reedmill.example as a Home email
    twin: The contact card shows wilma@reedmill.example as a Work email
    negation: The contact card does not show wilma@reedmill.example as a Home email
    holds: /Home\s+wilma@reedmill.example/.test(document.querySelector('#layout-content iframe').contentDocument.body.innerText)
  - do: Open Ines Tarrow's contact card
    by: page.locator("#contacts-table").get_by_text("Ines Tarrow").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('#contacthead')?.innerText.includes('Tarrow')
  - check: Ines Tarrow's work phone is 555-0143
    twin: Ines Tarrow's work phone is 555-0177
    negation: Ines Tarrow's work phone is not 555-0143
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('body')?.innerText.includes('555-0143')

Contact groups:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin10")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
    page.goto(base + "?_task=addressbook")
    page.wait_for_selector("#contacts-table td.name")
  steps:
  - do: Show the Suppliers group
    by: page.locator('#directorylist a:text-is("Suppliers")').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).join(''|'') === ''Ines Tarrow|Tobias Wrenfield'''
  - check: The group consists of Ines Tarrow and Tobias Wrenfield
    twin: The group consists of Ines Tarrow and Devan Orlick
    negation: Tobias Wrenfield is not in the group
    holds: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).join(''|'') === ''Ines Tarrow|Tobias Wrenfield'''
  - do: Go back to Personal Addresses
    by: page.locator('#directorylist a:text-is("Personal Addresses")').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).length === 5'
  - do: In the Groups menu (three dots), click "Add group"
    by: |-
      page.locator('#layout-sidebar .header a.sidebar-menu').locator("visible=true").click()
      page.locator('#groupoptions-menu a.create').locator("visible=true").click()
    then: document.querySelector('.ui-dialog input')
  - do: Name the group "Neighbours" and save it
    by: |-
      page.fill('.ui-dialog input', "Neighbours")
      page.locator('.ui-dialog button.mainaction').locator("visible=true").click()
    then: '[...document.querySelectorAll(''#directorylist a'')].map(e => e.textContent.trim()).includes(''Neighbours'')'
  - check: There are three groups under Personal Addresses
    twin: There are two groups under Personal Addresses
    negation: The number of groups under Personal Addresses is not three
    holds: '[...document.querySelectorAll(''#directorylist li.contactgroup'')].map(e => e.textContent.trim()).length === 3'
  - do: Select Devan Orlick
    by: page.locator("#contacts-table").get_by_text("Devan Orlick").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('#contacthead')?.innerText.includes('Orlick')
  - check: The card gives his company as Fernway
    twin: The card gives his company as Oakmoor
    negation: The card does not give his company as Fernway
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('#contacthead')?.innerText.includes('Fernway')
  - do: Open the Groups tab on his card
    by: page.frame_locator("#layout-content iframe").locator(".nav-tabs").get_by_text("Groups").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('.nav-link.active')?.innerText.includes('Groups')
  - check: The Colleagues switch is on for this contact
    twin: The Suppliers switch is on for this contact
    negation: The Colleagues switch is not on for this contact
    holds: '[...document.querySelector(''#layout-content iframe'').contentDocument.querySelectorAll(''input.groupmember:checked'')].map(e => e.closest(''tr, li'').innerText.trim()).join() === ''Colleagues'''
  - do: Click Delete in the toolbar
    by: page.locator('#toolbar-menu a.delete').locator("visible=true").click()
    then: document.querySelector('.ui-dialog')?.innerText.includes('delete')
  - check: The confirmation dialog has Delete and Cancel buttons
    twin: The confirmation dialog has Yes and No buttons
    negation: The confirmation dialog has no Cancel button
    holds: '[...document.querySelectorAll(''.ui-dialog-buttonset button'')].map(e => e.textContent.trim()).join(''|'') === ''Delete|Cancel'''
  - do: Cancel the deletion
    by: page.locator('.ui-dialog button.cancel').locator("visible=true").click()
    then: '!document.querySelector(''.ui-dialog'') && !rcmail.busy && [...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).includes(''Devan Orlick'')'
  - check: Devan Orlick is still listed among the contacts
    twin: Robin Ashgrove is still listed among the contacts
    negation: Devan Orlick is no longer listed among the contacts
    holds: '[...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).includes(''Devan Orlick'') && [...document.querySelectorAll(''#contacts-table td.name'')].map(e => e.textContent.trim()).length === 5'

Changing preferences and paging:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin11")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
  steps:
  - do: Open Settings
    by: page.locator('#taskmenu a.settings').locator("visible=true").click()
    then: document.querySelector('#sections-table')
  - check: The list of preference sections includes "Special Folders"
    twin: The list of preference sections includes "Spam Filters"
    negation: The list of preference sections does not include "Special Folders"
    holds: document.querySelector('#sections-table')?.innerText.includes('Special Folders')
  - do: Go to the Mailbox View section
    by: page.locator('#sections-table td:text-is("Mailbox View")').locator("visible=true").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_mail_pagesize]')
  - check: Rows per page is 50
    twin: Rows per page is 25
    negation: Rows per page is not 50
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_mail_pagesize]')?.value.trim() === '50'
  - check: '"Mark messages as read" is set to "immediately"'
    twin: '"Mark messages as read" is set to "never"'
    negation: '"Mark messages as read" is not set to "immediately"'
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_mail_read_time]')?.selectedOptions[0].text === 'immediately'
  - do: Change the rows per page to 4 and save
    by: |-
      page.frame_locator("#layout-content iframe").locator('[name=_mail_pagesize]').fill("4")
      page.frame_locator("#layout-content iframe").get_by_role("button", name="Save").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_mail_pagesize]')?.defaultValue === '4'
  - do: Return to Mail
    by: page.locator('#taskmenu a.mail').locator("visible=true").click()
    then: document.querySelector('tr.message')
  - check: The pager says "Messages 1 to 4 of 9"
    twin: The pager says "Messages 1 to 9 of 9"
    negation: The pager does not say "Messages 1 to 4 of 9"
    holds: document.querySelector('#layout-list .footer')?.innerText.includes('Messages 1 to 4 of 9')
  - do: Go to the next page of messages
    by: page.locator('#layout-list a.nextpage').locator("visible=true").click()
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim())[0] === ''Delivery delayed'''
  - check: '"Contract renewal" is on this page of the list'
    twin: '"Budget review" is on this page of the list'
    negation: '"Contract renewal" is not on this page of the list'
    holds: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Contract renewal'') && ![...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).includes(''Budget review'')'
  - do: Jump to the last page
    by: page.locator('#layout-list a.lastpage').locator("visible=true").click()
    then: '[...document.querySelectorAll(''tr.message:not([style*=none]) td.subject a'')].map(e => e.textContent.trim()).join(''|'') === ''Welcome to the team'''
  - check: The next-page arrow is disabled
    twin: The previous-page arrow is disabled
    negation: The next-page arrow is not disabled
    holds: document.querySelector('#layout-list a.nextpage.disabled') && !document.querySelector('#layout-list a.prevpage.disabled')

Managing folders:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin12")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
    page.goto(base + "?_task=settings")
    page.wait_for_selector("#sections-table")
  steps:
  - do: Click Folders in the settings menu
    by: page.locator('#settings-menu .folders a').locator("visible=true").click()
    then: document.querySelector('#subscription-table')
  - do: Select the Trash folder
    by: page.locator('#subscription-table a:text-is("Trash")').locator("visible=true").click()
    then: document.querySelector('#subscription-table li.trash.selected') && document.querySelector('#layout-content iframe').contentDocument.querySelector('body')?.innerText.includes('Messages')
  - check: The Information section reports 2 messages
    twin: The Information section reports 1 message
    negation: The Information section does not report 2 messages
    holds: /Messages\s+2\s/.test(document.querySelector('#layout-content iframe').contentDocument.body.innerText)
  - do: Click Create to add a folder
    by: 'page.locator(''#toolbar-menu a.create, #layout-content .header a.create'').locator("visible=true").click()'
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('input[type=text][name=_name]')?.value.trim() === ''
  - do: Type "Windmill" as the folder name
    by: page.frame_locator("#layout-content iframe").locator('[name=_name]').fill("Windmill")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_name]')?.value.trim() === 'Windmill'
  - do: Make Projects the parent folder
    by: page.frame_locator("#layout-content iframe").locator("select[name=_parent]").select_option("Projects")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('select[name=_parent]')?.value.trim() === 'Projects'
  - do: Click Save
    by: page.frame_locator("#layout-content iframe").get_by_role("button", name="Save").click()
    then: document.querySelector('#subscription-table input[value="Projects.Windmill"]')
  - check: Windmill is nested under Projects
    twin: Windmill is nested under Receipts
    negation: Windmill is not nested under Projects
    holds: document.querySelector('#subscription-table input[value="Projects.Windmill"]')
  - do: Switch off the toggle next to Receipts
    by: page.locator('#subscription-table li:has(input[value=Receipts]) label').locator("visible=true").click()
    then: document.querySelector('#subscription-table input[value=Receipts]').checked === false && !rcmail.busy
  - check: The toggle for Lighthouse is on
    twin: The toggle for Receipts is on
    negation: The toggle for Lighthouse is not on
    holds: document.querySelector('#subscription-table input[value="Projects.Lighthouse"]').checked && !document.querySelector('#subscription-table input[value=Receipts]').checked
  - do: Navigate to Mail
    by: page.locator('#taskmenu a.mail').locator("visible=true").click()
    then: document.querySelector('tr.message')
  - check: Receipts is missing from the folder list
    twin: Windmill is missing from the folder list
    negation: Receipts is not missing from the folder list
    holds: '!document.querySelector(''#mailboxlist a[rel="Receipts"]'') && document.querySelector(''#mailboxlist a[rel="Projects.Windmill"]'')'

Editing an identity:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin13")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
    page.goto(base + "?_task=settings")
    page.wait_for_selector("#sections-table")
  steps:
  - do: Open the Identities page
    by: page.locator('#settings-menu .identities a').locator("visible=true").click()
    then: document.querySelector('#identities-table')
  - check: There is exactly one identity
    twin: There are exactly two identities
    negation: The number of identities is not one
    holds: '[...document.querySelectorAll(''#identities-table td.mail'')].map(e => e.textContent.trim()).length === 1'
  - do: Click the Robin Ashgrove identity
    by: page.locator('#identities-table td.mail').locator("visible=true").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_name]')?.value.trim() === 'Robin Ashgrove'
  - check: The Organization field is blank
    twin: The Email field is blank
    negation: The Organization field is not blank
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_organization]')?.value.trim() === '' && document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_email]')?.value.trim() === 'robin@fernway.example'
  - check: '"Set default" is turned on'
    twin: '"Set default" is turned off'
    negation: '"Set default" is not turned on'
    holds: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_standard]').checked
  - do: Replace the display name with "Robin at Fernway"
    by: page.frame_locator("#layout-content iframe").locator('[name=_name]').fill("Robin at Fernway")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_name]')?.value.trim() === 'Robin at Fernway'
  - do: Enter "Fernway, second floor" as the signature
    by: page.frame_locator("#layout-content iframe").locator('[name=_signature]').fill("Fernway, second floor")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_signature]')?.value.trim() === 'Fernway, second floor'
  - do: Save the changes
    by: page.frame_locator("#layout-content iframe").get_by_role("button", name="Save").click()
    then: document.querySelector('#identities-table')?.innerText.includes('Robin at Fernway')
  - check: The identities list shows "Robin at Fernway"
    twin: The identities list shows "Robin Ashgrove"
    negation: The identities list does not show "Robin at Fernway"
    holds: document.querySelector('#identities-table')?.innerText.includes('Robin at Fernway') && !document.querySelector('#identities-table')?.innerText.includes('Ashgrove')
  - do: Click Compose
    by: page.locator('#taskmenu a.compose').locator("visible=true").click()
    then: document.querySelector('#composebody')
  - check: 'Expected result: the message body already contains "Fernway, second floor"'
    twin: 'Expected result: the Subject field already contains "Fernway, second floor"'
    negation: 'Expected result: the message body does not contain "Fernway, second floor"'
    holds: document.querySelector('#composebody').value.includes('Fernway, second floor') && document.querySelector('#compose-subject')?.value.trim() === ''

Using a canned response:
  setup: |
    page.goto(base)
    page.fill("#rcmloginuser", "robin14")
    page.fill("#rcmloginpwd", "harbour-lights")
    page.click("#rcmloginsubmit")
    page.wait_for_selector("tr.message")
    page.goto(base + "?_task=settings&_action=responses")
    page.wait_for_selector("#responses-table >> xpath=..")
  steps:
  - check: The page says that the list is empty
    twin: The page says that the list could not be loaded
    negation: The page does not say that the list is empty
    holds: document.querySelector('#layout-list')?.innerText.includes('The list is empty')
  - do: Start creating a new response
    by: page.locator('#layout-content .header a.create').locator("visible=true").click()
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_name]')
  - do: Call it "Out of office"
    by: page.frame_locator("#layout-content iframe").locator('[name=_name]').fill("Out of office")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_name]')?.value.trim() === 'Out of office'
  - do: In the large text box, type "I am away until Monday."
    by: page.frame_locator("#layout-content iframe").locator('[name=_text]').fill("I am away until Monday.")
    then: document.querySelector('#layout-content iframe').contentDocument.querySelector('[name=_text]')?.value.trim() === 'I am away until Monday.'
  - do: Press Save
    by: page.frame_locator("#layout-content iframe").get_by_role("button", name="Save").click()
    then: document.querySelector('#responses-table')?.innerText.includes('Out of office')
  - check: '"Out of office" is in the list of responses'
    twin: '"Out of stock" is in the list of responses'
    negation: '"Out of office" is not in the list of responses'
    holds: document.querySelector('#responses-table')?.innerText.includes('Out of office')
  - do: Compose a new email
    by: page.locator('#taskmenu a.compose').locator("visible=true").click()
    then: document.querySelector('#compose_to .recipient-input')
  - check: The Subject field starts out empty
    twin: The From field starts out empty
    negation: The Subject field is not empty
    holds: document.querySelector('#compose-subject')?.value.trim() === '' && document.querySelector('#_from').value
  - do: Insert "Out of office" from the Responses menu
    by: |-
      page.locator('.toolbar a.responses').locator("visible=true").click()
      page.locator('#responses-menu a:has-text("Out of office")').locator("visible=true").click()
    then: document.querySelector('#composebody')?.value.trim() === 'I am away until Monday.'
  - check: The body reads "I am away until Monday."
    twin: The body reads "Out of office"
    negation: The body does not read "I am away until Monday."
    holds: document.querySelector('#composebody')?.value.trim() === 'I am away until Monday.'
  - check: The maximum allowed file size is given as 2.0 MB
    twin: The maximum allowed file size is given as 20 MB
    negation: The maximum allowed file size is not given as 2.0 MB
    holds: document.querySelector('body')?.innerText.includes('Maximum allowed file size is 2.0 MB')
