Browse the catalogue:
  setup: |
    page.goto(base + "#/shop")
  steps:
  - check: 8 product cards are shown
    twin: 6 product cards are shown
    negation: The number of product cards shown is not 8
    holds: '[...document.querySelectorAll(".card")].length === 8'
  - check: Brass Compass is marked Sold out
    twin: Pocket Stove is marked Sold out
    negation: Brass Compass is not marked Sold out
    holds: document.querySelector("#cards .col:nth-child(4)").innerText.includes("Sold out")
  - check: Add to basket is disabled for the Brass Compass
    twin: Add to basket is disabled for the Enamel Mug
    negation: Add to basket is not disabled for the Brass Compass
    holds: document.querySelector("#cards .col:nth-child(4) .add").disabled
  - do: Pick Kitchen under Categories
    by: page.click("#categories >> text=Kitchen")
    then: document.querySelector("#categories .active").innerText.trim() === "Kitchen"
  - check: Only Enamel Mug and Pocket Stove are listed
    twin: Only Enamel Mug and Storm Lantern are listed
    negation: Enamel Mug and Pocket Stove are not the only products listed
    holds: '[...document.querySelectorAll(".card-title")].map(e => e.innerText.trim()).join() === "Enamel Mug,Pocket Stove"'
  - do: Go back to All products
    by: page.click("#categories >> text=All products")
    then: document.querySelector("#categories .active").innerText.trim() === "All products"
  - do: Sort by price, highest first
    by: 'page.select_option("#sort", label="Price: high to low")'
    then: 'document.querySelector("#sort").value === "Price: high to low"'
  - check: The first product is Field Binoculars
    twin: The first product is Ridge Backpack
    negation: The first product is not Field Binoculars
    holds: document.querySelector(".card-title").innerText.trim() === "Field Binoculars"
  - do: Drag the Maximum price slider to 40
    by: page.fill("#max-price", "40")
    then: document.querySelector("#max-price").value === "40"
  - check: Canvas Duffel is no longer listed
    twin: Storm Lantern is no longer listed
    negation: Canvas Duffel is still listed
    holds: '!document.querySelector("#cards").innerText.includes("Canvas Duffel")'
  - do: Turn on In stock only
    by: page.click("#in-stock")
    then: document.querySelector("#in-stock").checked
  - check: The count next to the heading reads 3 products
    twin: The count next to the heading reads 4 products
    negation: The count next to the heading does not read 3 products
    holds: document.querySelector("#found").innerText.trim() === "3 products"
  - do: Search for hammock
    by: page.fill("#search", "hammock")
    then: document.querySelector("#search").value === "hammock"
  - check: Page says nothing matches your filters
    twin: Page says the search is unavailable
    negation: Page does not say nothing matches your filters
    holds: document.querySelector("#cards").innerText.includes("Nothing matches")

Fill the basket:
  setup: |
    page.goto(base + "#/shop")
  steps:
  - check: I should see a "Sale" badge on the Ridge Backpack card
    twin: I should see a "Sale" badge on the Canvas Duffel card
    negation: I should not see a "Sale" badge on the Ridge Backpack card
    holds: document.querySelector("#cards .col:nth-child(3) .badge").innerText.trim() === "Sale"
  - do: I click the heart on the Storm Lantern card
    by: page.click("#cards .col:nth-child(1) .like")
    then: document.querySelector("#cards .col:nth-child(1) .bi-heart-fill") && [...document.querySelectorAll(".bi-heart-fill")].length === 1
  - do: I add the Pocket Stove to my basket
    by: page.click(".card:has-text('Pocket Stove') .add")
    then: document.querySelector("#alerts").innerText.includes("Pocket Stove") && document.querySelector("#count").innerText.trim() === "1"
  - check: I should see a message that the Pocket Stove was added
    twin: I should see a message that the Trail Map Set was added
    negation: I should not see a message that the Pocket Stove was added
    holds: document.querySelector("#alerts").innerText.includes("Pocket Stove was added")
  - do: I close the green alert
    by: page.click("#alerts .btn-close")
    then: '!document.querySelector(".alert")'
  - do: I click "Add to basket" under Enamel Mug
    by: page.click(".card:has-text('Enamel Mug') .add")
    then: document.querySelector("#alerts").innerText.includes("Enamel Mug") && document.querySelector("#count").innerText.trim() === "2"
  - check: The basket badge in the top bar should show 2
    twin: The basket badge in the top bar should show 3
    negation: The basket badge in the top bar should not show 2
    holds: document.querySelector("#count").innerText.trim() === "2"
  - do: I open my basket
    by: page.click(".navbar >> text=Basket")
    then: location.hash === "#/basket"
  - check: I should be on the Your basket page
    twin: I should be on the Checkout page
    negation: I should not be on the Your basket page
    holds: document.querySelector("h1").innerText.trim() === "Your basket"
  - check: I should see both Pocket Stove and Enamel Mug in the basket
    twin: I should see both Pocket Stove and Storm Lantern in the basket
    negation: I should see neither Pocket Stove nor Enamel Mug in the basket
    holds: '[...document.querySelectorAll("#lines td:first-child")].map(e => e.innerText.trim()).join() === "Pocket Stove,Enamel Mug"'
  - check: The total should be £53.50
    twin: The total should be £45.00
    negation: The total should not be £53.50
    holds: document.querySelector("#totals li:last-child span:last-child").innerText.trim() === "£53.50"
  - do: I click the shop name in the top left corner
    by: page.click(".navbar-brand")
    then: location.hash === "#/shop"

Change quantities and use a promo code:
  setup: |
    page.goto(base + "#/shop")
    page.click(".card:has-text('Storm Lantern') .add")
    page.click(".card:has-text('Enamel Mug') .add")
    page.click(".card:has-text('Canvas Duffel') .add")
    page.click(".navbar >> text=Basket")
    page.wait_for_selector("#lines tr")
  steps:
  - do: hit the plus on the enamel mug line
    by: page.click("#lines tr:nth-child(2) .bi-plus")
    then: '[...document.querySelectorAll("#lines input")].map(e => e.value).join() === "1,2,1"'
  - check: enamel mug quantity is now 2
    twin: storm lantern quantity is now 2
    negation: enamel mug quantity isn't 2
    holds: '[...document.querySelectorAll("#lines input")].map(e => e.value).join() === "1,2,1"'
  - check: line total for the mug is £17.00
    twin: line total for the mug is £8.50
    negation: line total for the mug is not £17.00
    holds: document.querySelector("#lines tr:nth-child(2) td:nth-child(4)").innerText.trim() === "£17.00"
  - do: change the storm lantern quantity to 4
    by: page.fill("#lines tr:nth-child(1) input", "4")
    then: '[...document.querySelectorAll("#lines input")].map(e => e.value).join() === "4,2,1"'
  - do: click the minus button for storm lantern once
    by: page.click("#lines tr:nth-child(1) .bi-dash")
    then: '[...document.querySelectorAll("#lines input")].map(e => e.value).join() === "3,2,1"'
  - check: the minus button on the canvas duffel row is disabled
    twin: the plus button on the canvas duffel row is disabled
    negation: the minus button on the canvas duffel row is enabled
    holds: document.querySelector("#lines tr:nth-child(3) button").disabled
  - do: remove the canvas duffel with the bin icon
    by: page.click("#lines tr:nth-child(3) .bi-trash")
    then: '[...document.querySelectorAll("#lines td:first-child")].map(e => e.innerText.trim()).join() === "Storm Lantern,Enamel Mug"'
  - check: two rows left in the basket
    twin: three rows left in the basket
    negation: the basket doesn't have two rows
    holds: '[...document.querySelectorAll("#lines tr")].length === 2'
  - do: type FREEBIE as the promo code and apply it
    by: |
      page.fill("#promo", "FREEBIE")
      page.click("#promo-form button")
    then: document.querySelector("#promo").value === "FREEBIE" && document.querySelector("#promo.is-invalid")
  - check: there's an error saying the code isn't recognised
    twin: there's an error saying the code has expired
    negation: there's no error saying the code isn't recognised
    holds: 'document.querySelector("#promo-form .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - do: replace the code with CAMP10 and press enter
    by: |
      page.fill("#promo", "CAMP10")
      page.press("#promo", "Enter")
    then: document.querySelector("#totals").innerText.includes("Discount")
  - check: summary shows a 10% discount
    twin: summary shows a 20% discount
    negation: summary doesn't show a 10% discount
    holds: document.querySelector("#totals").innerText.includes("Discount (10%)")
  - check: subtotal is £89.00 and total is £80.10
    twin: subtotal is £80.10 and total is £89.00
    negation: subtotal isn't £89.00 and total isn't £80.10
    holds: document.querySelector("#totals li").innerText.includes("£89.00") && document.querySelector("#totals li:last-child span:last-child").innerText.trim() === "£80.10"
  - do: proceed to checkout
    by: page.click("text=Proceed to checkout")
    then: location.hash === "#/checkout"

Checkout validation:
  setup: |
    page.goto(base + "#/shop")
    page.click(".card:has-text('Ridge Backpack') .add")
    page.goto(base + "#/checkout")
    page.wait_for_selector(".ts-control")
  steps:
  - check: No validation errors are displayed
    twin: A validation error is displayed under Email
    negation: Validation errors are displayed
    holds: '![...document.querySelectorAll(".invalid-feedback")].some(e => e.checkVisibility())'
  - do: User clicks Place order without filling in the form
    by: page.click("text=Place order")
    then: document.querySelector("#checkout.was-validated")
  - check: '"First name is required." is displayed under the First name field'
    twin: '"First name is too short." is displayed under the First name field'
    negation: '"First name is required." is not displayed under the First name field'
    holds: 'document.querySelector("#first ~ .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - check: The Country field is flagged as invalid
    twin: The Delivery date field is flagged as invalid
    negation: The Country field is not flagged as invalid
    holds: 'document.querySelector("#country ~ .invalid-feedback").checkVisibility({visibilityProperty: true}) && document.querySelector("#country:invalid")'
  - do: User enters Petra in First name
    by: page.fill("#first", "Petra")
    then: document.querySelector("#first").value === "Petra"
  - check: The error for First name is no longer displayed
    twin: The error for Last name is no longer displayed
    negation: The error for First name is still displayed
    holds: '!document.querySelector("#first ~ .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - do: User enters petra.example.com as the email address
    by: page.fill("#email", "petra.example.com")
    then: document.querySelector("#email").value === "petra.example.com"
  - check: The Email field still shows an error
    twin: The First name field still shows an error
    negation: The Email field shows no error
    holds: 'document.querySelector("#email ~ .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - do: User corrects the email to petra@example.com
    by: page.fill("#email", "petra@example.com")
    then: document.querySelector("#email").value === "petra@example.com"
  - do: User agrees to the terms of sale
    by: page.click("#terms")
    then: document.querySelector("#terms").checked
  - check: The message "You must agree before ordering." is hidden
    twin: The message "Tell us where to deliver." is hidden
    negation: The message "You must agree before ordering." is visible
    holds: '!document.querySelector("#terms ~ .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - do: User types Ice in the Country box and picks Iceland from the suggestions
    by: |
      page.click(".ts-control")
      page.keyboard.type("Ice")
      page.wait_for_timeout(600)
      page.click(".ts-dropdown [data-value=Iceland]")
    then: document.querySelector("#country").value === "Iceland"
  - check: Iceland is shown as the selected country
    twin: Ireland is shown as the selected country
    negation: Iceland is not shown as the selected country
    holds: document.querySelector(".ts-control .item").innerText.trim() === "Iceland"
  - do: User clears the First name field
    by: page.fill("#first", "")
    then: document.querySelector("#first").value === ""

Place an order:
  setup: |
    page.goto(base + "#/shop")
    page.click(".card:has-text('Ridge Backpack') .add")
    page.goto(base + "#/checkout")
    page.wait_for_selector(".ts-control")
  steps:
  - do: Enter "Jonas" in "First name" and "Fennimark" in "Last name".
    by: |
      page.fill("#first", "Jonas")
      page.fill("#last", "Fennimark")
    then: document.querySelector("#first").value === "Jonas" && document.querySelector("#last").value === "Fennimark"
  - do: Fill in "Email" with "jonas@example.com".
    by: page.fill("#email", "jonas@example.com")
    then: document.querySelector("#email").value === "jonas@example.com"
  - do: Type "12 Alder Row" into the "Street address" field.
    by: page.fill("#address", "12 Alder Row")
    then: document.querySelector("#address").value === "12 Alder Row"
  - do: Select "Norway" from the "Country" dropdown.
    by: |
      page.click(".ts-control")
      page.click(".ts-dropdown [data-value=Norway]")
    then: document.querySelector("#country").value === "Norway"
  - do: Open the "Delivery date" calendar and pick 16 May 2030.
    by: |
      page.click("#day")
      page.click("[aria-label='May 16, 2030']")
    then: document.querySelector("#day").value === "16/05/2030"
  - check: Verify that the delivery date reads "16/05/2030".
    twin: Verify that the delivery date reads "17/05/2030".
    negation: Verify that the delivery date does not read "16/05/2030".
    holds: document.querySelector("#day").value === "16/05/2030"
  - check: Verify that "Standard (free)" is the selected delivery method.
    twin: Verify that "Express (£7.50)" is the selected delivery method.
    negation: Verify that "Standard (free)" is not the selected delivery method.
    holds: document.querySelector("#standard").checked
  - do: Choose express delivery.
    by: page.click("#express")
    then: document.querySelector("#express").checked
  - check: The "Total" in the order summary should be "£86.50".
    twin: The "Total" in the order summary should be "£79.00".
    negation: The "Total" in the order summary should not be "£86.50".
    holds: document.querySelector("#totals li:last-child span:last-child").innerText.trim() === "£86.50"
  - do: Tick "This order is a gift".
    by: page.click("#gift")
    then: document.querySelector("#gift").checked
  - check: An empty "Gift message" box should appear.
    twin: An empty "Recipient name" box should appear.
    negation: No "Gift message" box should appear.
    holds: 'document.querySelector("#message").checkVisibility({visibilityProperty: true}) && document.querySelector("#message").value === ""'
  - do: Write "Happy trails!" as the gift message.
    by: page.fill("#message", "Happy trails!")
    then: document.querySelector("#message").value === "Happy trails!"
  - do: Accept the terms, then click "Place order".
    by: |
      page.click("#terms")
      page.click("text=Place order")
    then: location.hash === "#/thanks"
  - check: The confirmation should give the order number 1028.
    twin: The confirmation should give the order number 1082.
    negation: The confirmation should not give the order number 1028.
    holds: document.querySelector(".alert").innerText.includes("1028")
  - check: '"Amount paid" should be "£86.50".'
    twin: '"Amount paid" should be "£7.50".'
    negation: '"Amount paid" should not be "£86.50".'
    holds: document.querySelector("#receipt dd:last-child").innerText.trim() === "£86.50"
  - check: The count beside "Basket" should be back to 0.
    twin: The count beside "Basket" should still be 1.
    negation: The count beside "Basket" should not be 0.
    holds: document.querySelector("#count").innerText.trim() === "0"

Read the help page:
  setup: |
    page.goto(base + "#/shop")
  steps:
  - do: When I follow the Help link
    by: page.click(".navbar >> text=Help")
    then: location.hash === "#/help"
  - check: Then I see three questions
    twin: Then I see five questions
    negation: Then I do not see three questions
    holds: '[...document.querySelectorAll(".accordion-item")].length === 3'
  - check: And "How long does delivery take?" is expanded
    twin: And "Do you offer repairs?" is expanded
    negation: And "How long does delivery take?" is not expanded
    holds: 'document.querySelector("#faq-time").checkVisibility({visibilityProperty: true})'
  - do: When I expand "Can I return an item?"
    by: page.click("text=Can I return an item?")
    then: document.querySelector("#faq-returns.show")
  - check: Then I read that unused items can be returned within 30 days
    twin: Then I read that unused items can be returned within 14 days
    negation: Then I do not read that unused items can be returned within 30 days
    holds: document.querySelector("#faq").innerText.includes("within 30 days")
  - check: And the answer about three to five working days is hidden
    twin: And the answer about returning unused items is hidden
    negation: And the answer about three to five working days is showing
    holds: '!document.querySelector("#faq-time").checkVisibility({visibilityProperty: true})'
  - do: When I open the last question
    by: page.click("text=Do you offer repairs?")
    then: document.querySelector("#faq-repairs.show")
  - do: And I collapse the repairs question again
    by: page.click("text=Do you offer repairs?")
    then: '!document.querySelector("#faq .show, #faq .collapsing")'
  - check: Then all the questions are collapsed
    twin: Then exactly one question is expanded
    negation: Then not all the questions are collapsed
    holds: '[...document.querySelectorAll(".accordion-button.collapsed")].length === 3'

Dashboard:
  setup: |
    page.goto(base + "#/shop")
  steps:
  - do: Open the Back office menu
    by: page.click("text=Back office")
    then: document.querySelector("#office-menu.show")
  - check: The menu offers Dashboard, Orders and Inventory
    twin: The menu offers Dashboard, Orders and Customers
    negation: The menu does not offer Dashboard, Orders and Inventory
    holds: 'document.querySelector("#office-menu").checkVisibility({visibilityProperty: true}) && [...document.querySelectorAll("#office-menu a")].map(e => e.innerText.trim()).join() === "Dashboard,Orders,Inventory"'
  - do: Choose Dashboard
    by: page.click("#office-menu >> text=Dashboard")
    then: location.hash === "#/dashboard"
  - check: Awaiting payment shows 4
    twin: Awaiting payment shows 11
    negation: Awaiting payment does not show 4
    holds: document.querySelector("#pending-count").innerText.trim() === "4"
  - check: A warning banner mentions the stocktake on Friday
    twin: A warning banner mentions the stocktake on Monday
    negation: No warning banner mentions the stocktake on Friday
    holds: document.querySelector(".alert-warning").innerText.includes("Stocktake on Friday")
  - do: Dismiss the stocktake banner
    by: page.click(".alert .btn-close")
    then: '!document.querySelector(".alert")'
  - check: The banner is gone
    twin: The Running low list is gone
    negation: The banner is still there
    holds: '!document.querySelector(".alert")'
  - check: The Store setup progress bar is at 25%
    twin: The Store setup progress bar is at 50%
    negation: The Store setup progress bar is not at 25%
    holds: document.querySelector(".progress-bar").innerText.trim() === "25%"
  - do: Check off Connect a bank account and Invite your team
    by: |
      page.click("#task-bank")
      page.click("#task-team")
    then: document.querySelector("#task-bank").checked && document.querySelector("#task-team").checked && !document.querySelector("#task-policy").checked
  - check: Progress has gone up to 75%
    twin: Progress has gone up to 100%
    negation: Progress is not at 75%
    holds: document.querySelector(".progress-bar").innerText.trim() === "75%"
  - check: Write a returns policy is still unticked
    twin: Add your products is still unticked
    negation: Write a returns policy is ticked
    holds: '!document.querySelector("#task-policy").checked'
  - check: In Running low, the badge beside Pocket Stove says 3
    twin: In Running low, the badge beside Pocket Stove says 4
    negation: In Running low, the badge beside Pocket Stove does not say 3
    holds: document.querySelector("#low li:nth-child(2) .badge").innerText.trim() === "3"
  - do: Click Manage stock
    by: page.click("text=Manage stock")
    then: location.hash === "#/stock"

Sort and page through orders:
  setup: |
    page.goto(base + "#/dashboard")
  steps:
  - do: Tester navigates to Back office > Orders
    by: |
      page.click("text=Back office")
      page.click("#office-menu >> text=Orders")
    then: location.hash === "#/orders"
  - check: The table has the columns Order, Customer, Date, Status and Total
    twin: The table has the columns Order, Customer, Country, Status and Total
    negation: The table does not have the columns Order, Customer, Date, Status and Total
    holds: '[...document.querySelectorAll("#orders th")].map(e => e.innerText.trim()).join() === "Order,Customer,Date,Status,Total,"'
  - check: 10 orders are displayed on the page
    twin: 12 orders are displayed on the page
    negation: The number of orders displayed on the page is not 10
    holds: '[...document.querySelectorAll("#orders tbody tr")].length === 10'
  - do: Tester clicks the next page arrow
    by: page.click(".page-link.next")
    then: document.querySelector(".page-item.active").innerText.trim() === "2"
  - check: Page 2 is highlighted in the pager
    twin: Page 1 is highlighted in the pager
    negation: Page 2 is not highlighted in the pager
    holds: document.querySelector(".page-item.active").innerText.trim() === "2"
  - do: Tester goes to page 3
    by: page.click(".page-link:text-is('3')")
    then: document.querySelector(".page-item.active").innerText.trim() === "3"
  - check: '"Showing 21 to 27 of 27 entries" is displayed below the table'
    twin: '"Showing 11 to 20 of 27 entries" is displayed below the table'
    negation: '"Showing 21 to 27 of 27 entries" is not displayed below the table'
    holds: document.querySelector(".dt-info").innerText.includes("21 to 27 of 27")
  - check: The next page arrow is disabled
    twin: The previous page arrow is disabled
    negation: The next page arrow is enabled
    holds: document.querySelector(".disabled > .next")
  - do: Tester sorts the table by Customer, A to Z
    by: page.click("th >> text=Customer")
    then: document.querySelector("#orders th:nth-child(2)").ariaSort === "ascending"
  - check: The customer in the first row is Anton Brackwell
    twin: The customer in the first row is Bram Elderwick
    negation: The customer in the first row is not Anton Brackwell
    holds: document.querySelector("#orders tbody tr:nth-child(1) td:nth-child(2)").innerText.trim() === "Anton Brackwell"
  - do: Tester clicks the Total column header
    by: page.click("th >> text=Total")
    then: document.querySelector("#orders th:nth-child(5)").ariaSort === "ascending"
  - check: Orders are sorted by total from lowest to highest
    twin: Orders are sorted by total from highest to lowest
    negation: Orders are not sorted by total from lowest to highest
    holds: document.querySelector("#orders th:nth-child(5)").ariaSort === "ascending" && document.querySelector("#orders tbody tr:nth-child(1) td:nth-child(5)").innerText.trim() === "£14.00" && document.querySelector("#orders tbody tr:nth-child(2) td:nth-child(5)").innerText.trim() === "£17.00"
  - do: Tester changes entries per page to 25
    by: page.select_option(".dt-length select", label="25")
    then: '[...document.querySelectorAll("#orders tbody tr")].length === 25'
  - check: The table contains more than 20 rows
    twin: The table contains fewer than 15 rows
    negation: The table contains no more than 20 rows
    holds: '[...document.querySelectorAll("#orders tbody tr")].length === 25'

Filter orders:
  setup: |
    page.goto(base + "#/orders")
  steps:
  - do: filter the orders by status Refunded
    by: page.select_option("#status", label="Refunded")
    then: document.querySelector("#status").value === "Refunded"
  - check: every row has a Refunded badge
    twin: every row has a Paid badge
    negation: not every row has a Refunded badge
    holds: '[...document.querySelectorAll("#orders tbody .badge")].map(e => e.innerText.trim()).join() === "Refunded,Refunded,Refunded,Refunded"'
  - check: there are 4 orders in the list
    twin: there are 5 orders in the list
    negation: there aren't 4 orders in the list
    holds: '[...document.querySelectorAll("#orders tbody tr")].length === 4'
  - do: put the status filter back to All
    by: page.select_option("#status", label="All")
    then: document.querySelector("#status").value === ""
  - do: search for farrowby
    by: page.fill(".dt-search input", "farrowby")
    then: document.querySelector(".dt-search input").value === "farrowby"
  - check: all the results belong to Lena Farrowby
    twin: all the results belong to Mira Oakhollow
    negation: some of the results don't belong to Lena Farrowby
    holds: '[...document.querySelectorAll("#orders tbody td:nth-child(2)")].map(e => e.innerText.trim()).join() === "Lena Farrowby,Lena Farrowby,Lena Farrowby"'
  - check: order 1014 has a total of £480.00
    twin: order 1003 has a total of £480.00
    negation: order 1014 doesn't have a total of £480.00
    holds: document.querySelector("#orders tbody tr:nth-child(2) td:nth-child(1)").innerText.trim() === "1014" && document.querySelector("#orders tbody tr:nth-child(2) td:nth-child(5)").innerText.trim() === "£480.00"
  - do: now search for zzz instead
    by: page.fill(".dt-search input", "zzz")
    then: document.querySelector(".dt-search input").value === "zzz"
  - check: table says no matching records found
    twin: table says loading records
    negation: table doesn't say no matching records found
    holds: document.querySelector("#orders tbody").innerText.includes("No matching records found")
  - do: clear the search box
    by: page.fill(".dt-search input", "")
    then: document.querySelector(".dt-search input").value === ""
  - check: order 1027 is back at the top
    twin: order 1018 is back at the top
    negation: order 1027 isn't at the top
    holds: document.querySelector("#orders tbody tr:nth-child(1) td:nth-child(1)").innerText.trim() === "1027"

Act on an order:
  setup: |
    page.goto(base + "#/orders")
  steps:
  - do: I click the three dots on order 1023
    by: page.click("tr:has-text('1023') .dropdown > button")
    then: document.querySelector("#orders tbody tr:nth-child(5) .dropdown-menu.show")
  - do: I choose View details
    by: |
      page.click(".show .view")
      page.wait_for_timeout(600)
    then: document.querySelector("#details.show") && document.querySelector("#details-title").innerText.trim() === "Order 1023"
  - check: A side panel titled "Order 1023" should be open
    twin: A side panel titled "Order 1024" should be open
    negation: A side panel titled "Order 1023" should not be open
    holds: 'document.querySelector("#details").checkVisibility({visibilityProperty: true}) && document.querySelector("#details-title").innerText.trim() === "Order 1023"'
  - check: The customer in the panel should be Odile Marchbank
    twin: The customer in the panel should be Ravi Thornmere
    negation: The customer in the panel should not be Odile Marchbank
    holds: document.querySelector("#details dd").innerText.trim() === "Odile Marchbank"
  - do: I close the side panel
    by: page.click("#details .btn-close")
    then: '!document.querySelector("#details").checkVisibility({visibilityProperty: true})'
  - do: I mark order 1026 as shipped from its row menu
    by: |
      page.click("tr:has-text('1026') .dropdown > button")
      page.click(".show .ship")
    then: document.querySelector("#alerts").innerText.includes("1026 was marked")
  - check: The status of order 1026 should be Shipped
    twin: The status of order 1023 should be Shipped
    negation: The status of order 1026 should not be Shipped
    holds: document.querySelector("#orders tbody tr:nth-child(2) td:nth-child(4)").innerText.trim() === "Shipped"
  - do: I open the menu on Caspar Windlow's order and click Delete
    by: |
      page.click("tr:has-text('1024') .dropdown > button")
      page.click(".show .delete")
      page.wait_for_timeout(600)
    then: document.querySelector("#confirm.show") && document.querySelector("#confirm").innerText.includes("1024")
  - check: I should be asked to confirm deleting order 1024
    twin: I should be asked to confirm deleting order 1025
    negation: I should not be asked to confirm deleting order 1024
    holds: document.querySelector("#confirm-title").innerText.trim() === "Delete order 1024?"
  - do: I cancel the dialog
    by: page.click("#confirm >> text=Cancel")
    then: '!document.querySelector("#confirm").checkVisibility({visibilityProperty: true}) && document.querySelector("#orders tbody").innerText.includes("1024")'
  - check: Order 1024 should still be in the table
    twin: Order 1042 should still be in the table
    negation: Order 1024 should not be in the table
    holds: document.querySelector("#orders tbody").innerText.includes("1024")
  - do: I pick Delete from the three-dot menu of order 1022
    by: |
      page.click("tr:has-text('1022') .dropdown > button")
      page.click(".show .delete")
      page.wait_for_timeout(600)
    then: document.querySelector("#confirm.show") && document.querySelector("#confirm").innerText.includes("1022")
  - do: I confirm the deletion
    by: |
      page.click("#confirm .btn-danger")
      page.wait_for_timeout(600)
    then: document.querySelector("#alerts").innerText.includes("1022 was deleted")
  - check: I should not see Ravi Thornmere in the table
    twin: I should not see Ines Coldbrook in the table
    negation: I should see Ravi Thornmere in the table
    holds: '!document.querySelector("#orders tbody").innerText.includes("Ravi Thornmere")'

Edit the inventory:
  setup: |
    page.goto(base + "#/stock")
  steps:
  - check: Availability for Pocket Stove is Low
    twin: Availability for Canvas Duffel is Low
    negation: Availability for Pocket Stove is not Low
    holds: document.querySelector("#stock tr:nth-child(5) td:nth-child(5)").innerText.trim() === "Low"
  - do: Click the pencil next to Brass Compass
    by: |
      page.click("#stock tr:nth-child(4) td:nth-child(7) button")
      page.wait_for_timeout(600)
    then: document.querySelector("#editor.show") && document.querySelector("#editor-title").innerText.includes("Brass Compass")
  - check: Edit Brass Compass dialog opens with Price prefilled as 32.00
    twin: Edit Brass Compass dialog opens with Price prefilled as 45.00
    negation: Price in the Edit Brass Compass dialog is not prefilled as 32.00
    holds: document.querySelector("#price").value === "32.00"
  - do: Set Price to 0 and save
    by: |
      page.fill("#price", "0")
      page.click("text=Save changes")
    then: document.querySelector("#price").value === "0" && document.querySelector("#editor .was-validated")
  - check: 'Error: The price must be above zero'
    twin: 'Error: Enter a whole number, zero or more'
    negation: There is no error that the price must be above zero
    holds: 'document.querySelector("#price ~ .invalid-feedback").checkVisibility({visibilityProperty: true})'
  - do: Change the price to 29.50
    by: page.fill("#price", "29.50")
    then: document.querySelector("#price").valueAsNumber === 29.5
  - do: 'Units in stock: enter 15'
    by: page.fill("#units", "15")
    then: document.querySelector("#units").value === "15"
  - do: Save changes
    by: |
      page.click("text=Save changes")
      page.wait_for_timeout(600)
    then: document.querySelector("#alerts").innerText.includes("Brass Compass was updated")
  - check: Dialog is closed
    twin: Dialog shows a price error
    negation: Dialog is still open
    holds: '!document.querySelector("#editor").checkVisibility({visibilityProperty: true})'
  - check: Brass Compass row shows £29.50 and 15 units
    twin: Brass Compass row shows £32.00 and 15 units
    negation: Brass Compass row does not show £29.50 and 15 units
    holds: document.querySelector("#stock tr:nth-child(4) td:nth-child(3)").innerText.trim() === "£29.50" && document.querySelector("#stock tr:nth-child(4) td:nth-child(4)").innerText.trim() === "15"
  - check: No product is Sold out
    twin: No product is Low
    negation: At least one product is Sold out
    holds: '!document.querySelector("#stock").innerText.includes("Sold out")'
  - do: Switch off Listed for Trail Map Set
    by: page.click("#stock tr:nth-child(7) td:nth-child(6) input")
    then: '!document.querySelector("#stock tr:nth-child(7) td:nth-child(6) input").checked && [...document.querySelectorAll("#stock :checked")].length === 7'
  - check: Listed toggle is off for Trail Map Set
    twin: Listed toggle is off for Field Binoculars
    negation: Listed toggle is on for Trail Map Set
    holds: '!document.querySelector("#stock tr:nth-child(7) td:nth-child(6) input").checked'
  - do: Go to the Shop
    by: page.click(".navbar-nav >> text=Shop")
    then: location.hash === "#/shop"
  - check: There is no card for Trail Map Set
    twin: There is no card for Canvas Duffel
    negation: There is a card for Trail Map Set
    holds: '!document.querySelector("#cards").innerText.includes("Trail Map Set")'

Store and shipping settings:
  setup: |
    page.goto(base + "#/dashboard")
  steps:
  - do: Open "Settings" from the Nell Harrowgate menu
    by: |
      page.click("text=Nell Harrowgate")
      page.click("#user-menu a")
    then: location.hash === "#/settings"
  - check: The "General" tab is active
    twin: The "Shipping" tab is active
    negation: The "General" tab is not active
    holds: document.querySelector(".nav-tabs .active").innerText.trim() === "General"
  - check: Store ID cannot be edited
    twin: Store name cannot be edited
    negation: Store ID can be edited
    holds: document.querySelector("#store-id").disabled
  - do: Rename the store to "Fernhollow Camping"
    by: page.fill("#store", "Fernhollow Camping")
    then: document.querySelector("#store").value === "Fernhollow Camping"
  - do: Switch the weight unit to Pounds
    by: page.click("label[for=pounds]")
    then: document.querySelector("#pounds").checked
  - check: Pounds is the chosen weight unit
    twin: Kilograms is the chosen weight unit
    negation: Pounds is not the chosen weight unit
    holds: document.querySelector("#pounds").checked
  - do: Go to the "Shipping" tab
    by: page.click(".nav-tabs >> text=Shipping")
    then: 'document.querySelector("#shipping").checkVisibility({visibilityProperty: true})'
  - do: Move the free shipping threshold to £80
    by: page.fill("#threshold", "80")
    then: document.querySelector("#threshold").value === "80"
  - check: The slider's value is shown as £80
    twin: The slider's value is shown as £50
    negation: The slider's value is not shown as £80
    holds: document.querySelector("#threshold-shown").innerText.trim() === "£80"
  - do: Remove "Heron Post" from the carriers
    by: page.click(".item[data-value='Heron Post'] .remove")
    then: '[...document.querySelector("#carriers").selectedOptions].map(e => e.value).sort().join() === "Parcelwren"'
  - do: Add "Otter Express" to Carriers
    by: |
      page.click(".ts-control input")
      page.click(".option[data-value='Otter Express']")
      page.keyboard.press("Escape")
    then: '[...document.querySelector("#carriers").selectedOptions].map(e => e.value).sort().join() === "Otter Express,Parcelwren"'
  - check: The selected carriers are Parcelwren and Otter Express
    twin: The selected carriers are Parcelwren and Bluefell Freight
    negation: The selected carriers are not Parcelwren and Otter Express
    holds: '[...document.querySelector("#carriers").selectedOptions].map(e => e.value).sort().join() === "Otter Express,Parcelwren"'

Notification settings:
  setup: |
    page.goto(base + "#/settings")
  steps:
  - do: User switches to the Notifications tab
    by: page.click(".nav-tabs >> text=Notifications")
    then: 'document.querySelector("#notifications").checkVisibility({visibilityProperty: true})'
  - check: Email me about new orders is switched on
    twin: Weekly digest is switched on
    negation: Email me about new orders is switched off
    holds: document.querySelector("#new-orders").checked
  - check: The Send digest on dropdown is greyed out
    twin: The Save settings button is greyed out
    negation: The Send digest on dropdown is not greyed out
    holds: document.querySelector("#digest-day").disabled
  - do: User enables the weekly digest
    by: page.click("#digest")
    then: document.querySelector("#digest").checked
  - do: User selects Friday as the day to send the digest
    by: page.select_option("#digest-day", label="Friday")
    then: document.querySelector("#digest-day").value === "Friday"
  - do: User disables low stock warnings
    by: page.click("#low-stock")
    then: '!document.querySelector("#low-stock").checked'
  - do: User saves the settings
    by: page.click("text=Save settings")
    then: document.querySelector("#alerts").innerText.includes("saved")
  - check: A success message confirms that the settings were saved
    twin: An error message says that the settings could not be saved
    negation: No success message confirms that the settings were saved
    holds: document.querySelector(".alert-success").innerText.includes("have been saved")
  - check: Send digest on is set to Friday
    twin: Send digest on is set to Monday
    negation: Send digest on is not set to Friday
    holds: document.querySelector("#digest-day").value === "Friday"
