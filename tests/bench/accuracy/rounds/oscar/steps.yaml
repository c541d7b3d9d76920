Browse the catalogue:
  setup: |
    page.goto(base + 'catalogue/')
  steps:
  - check: The catalogue reports 11 results
    twin: The catalogue reports 14 results
    negation: The catalogue does not report 11 results
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("11 results")
  - check: Oak Bread Board is marked as unavailable
    twin: Linen Apron is marked as unavailable
    negation: Oak Bread Board is not marked as unavailable
    holds: '[...document.querySelectorAll(".product_pod")].some(e => ["Oak Bread Board", "Unavailable"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Go to the next page of products
    by: page.locator("li.next a, a:text-is(\"next\")").locator('visible=true').first.click()
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Page 2 of 2")
  - check: The pager says this is page 2 of 2
    twin: The pager says this is page 2 of 3
    negation: The pager does not say page 2 of 2
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Page 2 of 2")
  - check: Three products are shown on this page
    twin: Eight products are shown on this page
    negation: The number of products shown on this page is not three
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 3'
  - do: Pick Garden from the categories on the left
    by: page.locator("aside a:has-text('Garden')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Garden"'
  - check: I can see the Watering Can but not the Enamel Mug
    twin: I can see both the Watering Can and the Enamel Mug
    negation: The Watering Can is not listed
    holds: '[...document.querySelectorAll(".product_pod h3")].some(e => ["Watering Can"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t))) && !(document.querySelector("body").innerText.replace(/\s+/g, '' '').trim().includes("Enamel Mug"))'
  - do: Sort by price, most expensive first
    by: |-
      page.wait_for_load_state()
      page.select_option("#id_sort_by", label="Price high to low", force=True)
    then: location.search.includes('price-desc')
  - check: Pruning Shears comes first
    twin: Watering Can comes first
    negation: Pruning Shears is not the first product
    holds: document.querySelector(".product_pod h3").innerText.replace(/\s+/g, ' ').trim().includes("Pruning Shears")
  - check: Everything listed costs less than £30
    twin: Everything listed costs less than £20
    negation: At least one listed product costs £30 or more
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 4 && [...document.querySelectorAll(".product_pod .price_color")].every(e => parseFloat(e.innerText.slice(1)) < 30)'
  - do: Open the cheapest product
    by: page.locator(".product_pod h3 a:has-text('Copper Plant Tags')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Copper Plant Tags"'
  - check: The stock line says 60 are available
    twin: The stock line says 6 are available
    negation: The stock line does not say that 60 are available
    holds: document.querySelector(".product_main").innerText.replace(/\s+/g, ' ').trim().includes("60 available")
  - check: '"Add to wish list" is disabled'
    twin: '"Add to basket" is disabled'
    negation: '"Add to wish list" is enabled'
    holds: document.querySelector(".btn-wishlist").disabled
  - do: Use the breadcrumb to get back to Garden
    by: page.locator(".breadcrumb a:has-text('Garden')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Garden"'
  - check: None of the products here is unavailable
    twin: One of the products here is unavailable
    negation: At least one product here is unavailable
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 4 && !(document.querySelector("body").innerText.replace(/\s+/g, '' '').trim().includes("Unavailable"))'

Search and refine:
  setup: |
    page.goto(base + 'catalogue/')
  steps:
  - do: When I type "copper" into the search box
    by: page.fill("#id_q", "copper")
    then: document.querySelector("#id_q").value.trim() === "copper"
  - do: And I press Enter
    by: page.press('#id_q', 'Enter')
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Products matching \"copper\"")
  - check: Then the results are Copper Kettle and Copper Plant Tags
    twin: Then the results are Copper Kettle and Enamel Mug
    negation: Then Copper Kettle is missing from the results
    holds: '[...document.querySelectorAll(".product_pod h3")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Copper Kettle|Copper Plant Tags"'
  - do: When I tick "tool" under Type
    by: |-
      page.wait_for_load_state()
      page.locator("input[name=tool]").locator('visible=true').first.click()
    then: location.search.includes('selected_facets')
  - check: Then only one product is left
    twin: Then two products are left
    negation: Then the number of products left is not one
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 1'
  - check: And the kettle is no longer listed
    twin: And the plant tags are no longer listed
    negation: And the kettle is still listed
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 1 && !(document.querySelector("body").innerText.replace(/\s+/g, '' '').trim().includes("Copper Kettle"))'
  - do: When I add that remaining product to my basket
    by: page.locator(".product_pod button:has-text('Add to basket')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("has been added")
  - check: Then the basket total in the header is £6.00
    twin: Then the basket total in the header is £54.00
    negation: Then the basket total in the header is not £6.00
    holds: document.querySelector(".basket-mini").innerText.replace(/\s+/g, ' ').trim().includes("£6.00")
  - do: When I search for "hammock"
    by: |-
      page.fill('#id_q', 'hammock')
      page.press('#id_q', 'Enter')
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Products matching \"hammock\"")
  - check: Then no products are found
    twin: Then exactly one product is found
    negation: Then some products are found
    holds: '[...document.querySelectorAll(".product_pod h3")].length === 0 && document.querySelector("body").innerText.replace(/\s+/g, '' '').trim().includes("Found 0 results")'
  - do: When I open the "Browse store" menu
    by: |-
      page.wait_for_load_state()
      page.locator("text=Browse store").locator('visible=true').first.click()
    then: '[...document.querySelectorAll(".dropdown-menu.show")].some(e => e.checkVisibility())'
  - do: And I choose Kitchen
    by: page.locator(".dropdown-menu.show a:has-text('Kitchen')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Kitchen"'
  - check: Then the Copper Kettle is priced at £54.00
    twin: Then the Linen Apron is priced at £54.00
    negation: Then the Copper Kettle is not priced at £54.00
    holds: '[...document.querySelectorAll(".product_pod")].some(e => ["Copper Kettle", "£54.00"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'

Change the basket:
  setup: |
    page.goto(base + 'catalogue/')
  steps:
  - do: Add the Copper Kettle to the basket
    by: page.locator(".product_pod:has-text('Copper Kettle') button:has-text('Add to basket')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Copper Kettle has been added")
  - check: A message confirms the kettle was added
    twin: A message confirms the mug was added
    negation: There is no message about the kettle being added
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Copper Kettle has been added")
  - do: add a hand trowel too
    by: page.locator(".product_pod:has-text('Hand Trowel') button:has-text('Add to basket')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Hand Trowel has been added")
  - check: header shows a basket total of £65.25
    twin: header shows a basket total of £54.00
    negation: header does not show a basket total of £65.25
    holds: document.querySelector(".basket-mini").innerText.replace(/\s+/g, ' ').trim().includes("£65.25")
  - do: Click "View basket" in the header, next to the basket total
    by: page.locator(".basket-mini >> text=View basket").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Basket"'
  - check: basket has two lines
    twin: basket has three lines
    negation: basket does not have two lines
    holds: '[...document.querySelectorAll("#basket_formset .basket-items")].length === 2'
  - check: 'Order total: £65.25'
    twin: 'Order total: £62.25'
    negation: The order total is not £65.25
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £65.25")
  - do: Set the trowel quantity to 4
    by: page.fill("#id_form-1-quantity", "4")
    then: document.querySelector("#id_form-1-quantity").value.trim() === "4"
  - do: Press Update on the trowel line
    by: |-
      page.wait_for_load_state()
      page.locator("#basket_formset .basket-items:has-text('Hand Trowel') button:has-text('Update')").locator('visible=true').first.click()
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £99.00")
  - check: The Hand Trowel line now comes to £45.00
    twin: The Copper Kettle line now comes to £45.00
    negation: The Hand Trowel line does not come to £45.00
    holds: '[...document.querySelectorAll("#basket_formset .basket-items")].some(e => ["Hand Trowel", "£45.00"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: There is still just one kettle in the basket
    twin: There are now four kettles in the basket
    negation: The kettle quantity is no longer 1
    holds: document.querySelector("#id_form-0-quantity").value.trim() === "1"
  - do: Remove the Hand Trowel
    by: page.locator("#basket_formset .basket-items:has-text('Hand Trowel') a:has-text('Remove')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#basket_formset .basket-items")].length === 1'
  - check: Order total is down to £54.00
    twin: Order total is still £99.00
    negation: Order total is not £54.00
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £54.00")
  - check: The kettle is the only thing in the basket
    twin: The trowel is the only thing in the basket
    negation: The kettle is not the only thing in the basket
    holds: '[...document.querySelectorAll("#basket_formset .basket-items h3")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Copper Kettle"'

Voucher codes:
  setup: |
    page.goto(base + 'catalogue/linen-apron_3/')
    page.click('#add_to_basket_form button')
    page.wait_for_selector('#messages .alert')
    page.goto(base + 'catalogue/everyday-bread_10/')
    page.click('#add_to_basket_form button')
    page.wait_for_selector('#messages .alert')
    page.goto(base + 'basket/')
  steps:
  - check: Before any discount, the order total is £40.00
    twin: Before any discount, the order total is £22.00
    negation: The order total is something other than £40.00
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £40.00")
  - do: Please click "I have a voucher code..."
    by: page.locator("#voucher_form_link a").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#id_code")].some(e => e.checkVisibility())'
  - check: An empty box for the code should have appeared
    twin: The box for the code should already contain WELCOME10
    negation: There should be no box for the code
    holds: '[...document.querySelectorAll("#id_code")].some(e => e.checkVisibility()) && document.querySelector("#id_code").value.trim() === ""'
  - do: Please enter SPRING24 as the code
    by: page.fill("#id_code", "SPRING24")
    then: document.querySelector("#id_code").value.trim() === "SPRING24"
  - do: Now add the voucher
    by: page.locator("button:has-text('Add voucher')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("expired")
  - check: The shop should say that this voucher has expired
    twin: The shop should say that this voucher has already been used
    negation: The shop should not say that this voucher has expired
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("expired")
  - check: The order total should be unchanged at £40.00
    twin: The order total should now be £36.00
    negation: The order total should no longer be £40.00
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £40.00")
  - do: Could you open the voucher code box again and type WELCOME10 in it?
    by: |-
      page.wait_for_load_state()
      page.wait_for_timeout(500)
      if not page.is_visible('#id_code'):
          page.click('#voucher_form_link a')
      page.fill('#id_code', 'WELCOME10')
    then: document.querySelector("#id_code").value.trim() === "WELCOME10"
  - do: Click on Add voucher
    by: page.locator("button:has-text('Add voucher')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("added to basket")
  - check: The totals should show a discount of £4.00
    twin: The totals should show a discount of £10.00
    negation: The totals should show no discount
    holds: document.querySelector("#basket_totals").innerText.replace(/\s+/g, ' ').trim().includes("£4.00")
  - check: The order total should have dropped to £36.00
    twin: The order total should have dropped to £30.00
    negation: The order total should not be £36.00
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £36.00")
  - do: Please take the Welcome gift voucher off again
    by: page.locator("#basket_totals form [type=submit]").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("removed")
  - check: We should be back to an order total of £40.00
    twin: We should still have an order total of £36.00
    negation: We should not be back to an order total of £40.00
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £40.00")

Guest checkout:
  setup: |
    page.goto(base + 'catalogue/watering-can_5/')
    page.click('#add_to_basket_form button')
    page.wait_for_selector('#messages .alert')
    page.goto(base + 'basket/')
  steps:
  - do: Proceed to checkout
    by: page.locator("a:has-text('Proceed to checkout')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Who are you?"'
  - check: The guest option is selected by default
    twin: The returning customer option is selected by default
    negation: The guest option is not selected
    holds: document.querySelector("#id_options_0").checked
  - check: The password box is greyed out
    twin: The email box is greyed out
    negation: The password box is enabled
    holds: document.querySelector("#id_password").disabled
  - do: Give sam@mail.example as the email address
    by: page.fill("#id_username", "sam@mail.example")
    then: document.querySelector("#id_username").value.trim() === "sam@mail.example"
  - do: Continue
    by: page.locator("button:has-text('Continue')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Shipping address"'
  - check: The form asks for a phone number
    twin: The form asks for a date of birth
    negation: The form does not ask for a phone number
    holds: '[...document.querySelectorAll("#id_phone_number")].some(e => e.checkVisibility())'
  - do: 'Fill in the name: first name Sam, last name Okafor'
    by: |-
      page.fill('#id_first_name', 'Sam')
      page.fill('#id_last_name', 'Okafor')
    then: document.querySelector("#id_first_name").value.trim() === "Sam" && document.querySelector("#id_last_name").value.trim() === "Okafor"
  - do: 'First line of address: 7 Orchard Row'
    by: page.fill("#id_line1", "7 Orchard Row")
    then: document.querySelector("#id_line1").value.trim() === "7 Orchard Row"
  - do: Enter Bath for the city
    by: page.fill("#id_line4", "Bath")
    then: document.querySelector("#id_line4").value.trim() === "Bath"
  - do: Type 12345 as the postcode
    by: page.fill("#id_postcode", "12345")
    then: document.querySelector("#id_postcode").value.trim() === "12345"
  - do: Choose United Kingdom as the country
    by: page.select_option("#id_country", label="United Kingdom", force=True)
    then: document.querySelector("#id_country").value.trim() === "GB"
  - do: Hit Continue
    by: page.locator("button:has-text('Continue')").locator('visible=true').first.click()
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("not valid")
  - check: The postcode is rejected as not valid
    twin: The phone number is rejected as not valid
    negation: There is no complaint about the postcode
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("postcode '12345' is not valid")
  - check: The City field has kept the value Bath
    twin: The State/County field has the value Bath
    negation: The City field no longer says Bath
    holds: document.querySelector("#id_line4").value.trim() === "Bath"
  - do: Correct the postcode to BA1 5LR
    by: page.fill("#id_postcode", "BA1 5LR")
    then: document.querySelector("#id_postcode").value.trim() === "BA1 5LR"
  - do: Submit the address with Continue
    by: page.locator("button:has-text('Continue')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Enter payment details"'
  - check: We have reached the payment step
    twin: We have reached the confirmation step
    negation: We are not on the payment step
    holds: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Enter payment details"'
  - do: Carry on to the preview
    by: page.locator("#view_preview").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Preview order"'
  - check: The order is going to Sam Okafor in Bath
    twin: The order is going to Sam Okafor in Bristol
    negation: The order is not addressed to Sam Okafor
    holds: document.querySelector("address").innerText.replace(/\s+/g, ' ').trim().includes("Sam Okafor") && document.querySelector("address").innerText.replace(/\s+/g, ' ').trim().includes("Bath")
  - check: Shipping is free
    twin: Shipping costs £4.95
    negation: Shipping is not free
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Free shipping £0.00")
  - check: A "Place order" button is on offer
    twin: A "Pay with PayPal" button is on offer
    negation: There is no "Place order" button
    holds: '[...document.querySelectorAll("#place-order")].some(e => e.checkVisibility())'
  - do: Place the order
    by: page.locator("#place-order").locator('visible=true').first.click()
    then: location.pathname === "/checkout/thank-you/"
  - check: A confirmation page with an order number is displayed
    twin: A page saying the payment was declined is displayed
    negation: No order number is displayed
    holds: '/Order \d{6}: confirmation/.test(document.body.innerText)'
  - check: The confirmed order is for a Watering Can, £19.00
    twin: The confirmed order is for a Watering Can, £29.00
    negation: The confirmed order has no Watering Can in it
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Watering Can") && document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Order total £19.00")
  - check: It says no payment was required
    twin: It says payment was taken by card
    negation: It does not say that no payment was required
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("No payment was required")

Register and edit the profile:
  setup: |
    page.goto(base + 'catalogue/')
  steps:
  - do: I click Login or register
    by: page.locator("a:has-text('Login or register')").locator('visible=true').first.click()
    then: location.pathname === "/accounts/login/"
  - check: I see a Log In form next to a Register form
    twin: I see a Log In form next to a newsletter form
    negation: I do not see a Register form
    holds: '[...document.querySelectorAll("#login_form")].some(e => e.checkVisibility()) && [...document.querySelectorAll("#register_form")].some(e => e.checkVisibility())'
  - do: In the Register form I enter tom@mail.example as my email
    by: page.fill("#id_registration-email", "tom@mail.example")
    then: document.querySelector("#id_registration-email").value.trim() === "tom@mail.example"
  - do: I type quiet-harbour-7 in both password boxes of the Register form
    by: |-
      page.fill('#id_registration-password1', 'quiet-harbour-7')
      page.fill('#id_registration-password2', 'quiet-harbour-7')
    then: document.querySelector("#id_registration-password1").value.trim() === "quiet-harbour-7" && document.querySelector("#id_registration-password2").value.trim() === "quiet-harbour-7"
  - do: I press the Register button
    by: page.locator("[name=registration_submit]").locator('visible=true').first.click()
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("already exists")
  - check: I'm told a user with that email already exists
    twin: I'm told the two passwords don't match
    negation: I'm not told that the email is already taken
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("email address already exists")
  - do: I change the registration email to nell@mail.example
    by: page.fill("#id_registration-email", "nell@mail.example")
    then: document.querySelector("#id_registration-email").value.trim() === "nell@mail.example"
  - do: I enter quiet-harbour-7 as the registration password again, and in Confirm password
    by: |-
      page.fill('#id_registration-password1', 'quiet-harbour-7')
      page.fill('#id_registration-password2', 'quiet-harbour-7')
    then: document.querySelector("#id_registration-password1").value.trim() === "quiet-harbour-7" && document.querySelector("#id_registration-password2").value.trim() === "quiet-harbour-7"
  - do: I submit the registration
    by: page.locator("[name=registration_submit]").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#logout_link")].some(e => e.checkVisibility())'
  - check: The top bar now offers me Logout
    twin: The top bar now offers me Dashboard
    negation: The top bar does not offer Logout
    holds: '[...document.querySelectorAll("#logout_link")].some(e => e.checkVisibility())'
  - check: My profile shows nell@mail.example
    twin: My profile shows tom@mail.example
    negation: My profile does not show nell@mail.example
    holds: '[...document.querySelectorAll("tr")].some(e => ["Email address", "nell@mail.example"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: I go to Edit profile
    by: page.locator("a:has-text('Edit profile')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#id_first_name")].some(e => e.checkVisibility())'
  - check: My first name is blank so far
    twin: My email address is blank so far
    negation: My first name is already filled in
    holds: document.querySelector("#id_first_name").value.trim() === ""
  - do: I put Nell as my first name
    by: page.fill("#id_first_name", "Nell")
    then: document.querySelector("#id_first_name").value.trim() === "Nell"
  - do: I save
    by: page.locator("button:has-text('Save')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Profile updated")
  - check: I get a "Profile updated" message
    twin: I get a "Password updated" message
    negation: I get no "Profile updated" message
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Profile updated")
  - check: My name is given as Nell
    twin: My name is given as Maya
    negation: My name is not given as Nell
    holds: '[...document.querySelectorAll("tr")].some(e => ["Name Nell"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: I log out
    by: page.locator("#logout_link").locator('visible=true').first.click()
    then: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Login or register")
  - check: The "Login or register" link is back
    twin: The "Account" link is still in the top bar
    negation: There is no "Login or register" link
    holds: '[...document.querySelectorAll("#login_link")].some(e => e.checkVisibility())'

Order history and addresses:
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'maya@mail.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'accounts/profile/')
  steps:
  - do: Open Order History
    by: page.locator("a:has-text('Order History')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Order History"'
  - check: Two orders are listed, 100004 above 100001
    twin: Two orders are listed, 100001 above 100004
    negation: Order 100004 is not listed above 100001
    holds: '[...document.querySelectorAll("td:first-child a")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "100004|100001"'
  - check: Order 100001 was submitted on 4 March 2025
    twin: Order 100004 was submitted on 4 March 2025
    negation: Order 100001 was not submitted on 4 March 2025
    holds: '[...document.querySelectorAll("tr")].some(e => ["100001", " 4 Mar 2025"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Open the order that came to £39.00
    by: page.locator("a:has-text('100001')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Order #100001"'
  - check: Its status is Complete
    twin: Its status is Pending
    negation: Its status is not Complete
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Status Complete")
  - check: The order has 2 of the Enamel Mug
    twin: The order has 2 of the Linen Apron
    negation: The Enamel Mug quantity is not 2
    holds: '[...document.querySelectorAll("tr")].some(e => ["Enamel Mug", " 2 £17.00"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Re-order just the apron
    by: page.locator("tr:has-text('Linen Apron') button:has-text('Re-order')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Basket"'
  - check: The basket holds the apron and nothing else
    twin: The basket holds the apron and the mug
    negation: The apron is not in the basket
    holds: '[...document.querySelectorAll("#basket_formset .basket-items h3")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Linen Apron"'
  - do: Click Account in the top bar
    by: page.locator("a:has-text('Account')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Profile"'
  - do: Switch to the Address Book
    by: page.locator("a:has-text('Address Book')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Address Book"'
  - check: The saved address is in Leeds
    twin: The saved address is in York
    negation: The saved address is not in Leeds
    holds: document.querySelector("address").innerText.replace(/\s+/g, ' ').trim().includes("Leeds")
  - do: Open the little arrow next to Edit
    by: |-
      page.wait_for_load_state()
      page.locator("td .dropdown-toggle").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("td .dropdown-menu.show")].some(e => e.checkVisibility())'
  - check: The menu includes Delete
    twin: The menu includes Duplicate
    negation: The menu has no Delete option
    holds: document.querySelector("td .dropdown-menu.show").innerText.replace(/\s+/g, ' ').trim().includes("Delete")
  - do: Make it the default billing address
    by: page.locator("a:has-text('Set as default billing address')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll(".badge-info")].some(e => e.checkVisibility())'
  - check: The address carries a "Default billing address" badge
    twin: The address carries a "Default shipping address" badge
    negation: The address has no badge
    holds: '[...document.querySelectorAll("td .badge")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Default billing address"'

Review and wish list:
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'maya@mail.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'catalogue/enamel-mug_1/')
  steps:
  - check: The average rating next to the reviews link is four stars out of five
    twin: The average rating next to the reviews link is two stars out of five
    negation: The average rating next to the reviews link is not four stars
    holds: '[...document.querySelectorAll(".product_main .star-rating.Four")].some(e => e.checkVisibility())'
  - check: '"Rim gets hot" was written by Priya Nair'
    twin: '"Rim gets hot" was written by Tom Reyes'
    negation: '"Rim gets hot" was not written by Priya Nair'
    holds: '[...document.querySelectorAll(".review")].some(e => ["Rim gets hot", "Priya Nair"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Click Write a review
    by: page.locator("a:has-text('Write a review')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#add_review_form")].some(e => e.checkVisibility())'
  - do: Title it "Good for soup"
    by: page.fill("#id_title", "Good for soup")
    then: document.querySelector("#id_title").value.trim() === "Good for soup"
  - do: Give it a score of one star
    by: |-
      page.wait_for_load_state()
      page.locator("#add_review_form .star-rating i").locator('visible=true').first.click()
    then: document.querySelector("#id_score").value.trim() === "1"
  - do: 'In the body, write: Mine arrived with a dent.'
    by: page.fill("#id_body", "Mine arrived with a dent.")
    then: document.querySelector("#id_body").value.trim() === "Mine arrived with a dent."
  - do: Save review
    by: page.locator("button:has-text('Save review')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Thank you")
  - check: A thank-you for the review appears
    twin: A notice that the review awaits moderation appears
    negation: No thank-you message appears
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Thank you for reviewing")
  - check: The mug now has 3 customer reviews
    twin: The mug now has 4 customer reviews
    negation: The mug does not have 3 customer reviews
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("3 customer reviews")
  - check: Its average has fallen to three stars
    twin: Its average has risen to five stars
    negation: Its average is not three stars
    holds: '[...document.querySelectorAll(".product_main .star-rating.Three")].some(e => e.checkVisibility())'
  - do: Put the mug on the wish list
    by: page.locator("button:has-text('Add to wish list')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("wish list")
  - check: The page says the product is in the Default wishlist
    twin: The page says the product is in the Birthday wishlist
    negation: The page does not say the product is in a wishlist
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Product is in 'Default' wishlist")
  - do: Follow the link to that wish list
    by: page.locator(".product_main a:has-text('Default')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Default"'
  - check: Enamel Mug is on the list with a quantity of 1
    twin: Enamel Mug is on the list with a quantity of 3
    negation: Enamel Mug is not on the list
    holds: '[...document.querySelectorAll("tr")].some(e => ["Enamel Mug"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t))) && document.querySelector("[name=lines-0-quantity]").value.trim() === "1"'

'Dashboard: process an order':
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'olive@fernleigh.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'dashboard/')
  steps:
  - check: All-time revenue is £178.00
    twin: Revenue for the last 24 hours is £178.00
    negation: All-time revenue is not £178.00
    holds: '[...document.querySelectorAll("table")].some(e => ["All Time", "Total revenue £178.00"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Expand the Fulfilment menu
    by: page.locator("a:has-text('Fulfilment')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll(".dropdown-menu.show")].some(e => e.checkVisibility())'
  - do: Select Orders
    by: page.locator(".dropdown-menu.show a:has-text('Orders')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Orders"'
  - check: Two of the orders are Pending
    twin: Three of the orders are Pending
    negation: The number of Pending orders is not two
    holds: '[...document.querySelectorAll("tbody tr")].filter(e => e.innerText.includes(''Pending'')).length === 2'
  - check: Priya Nair's order is being processed
    twin: Priya Nair's order is cancelled
    negation: Priya Nair's order is not being processed
    holds: '[...document.querySelectorAll("tr")].some(e => ["Priya Nair", "Being processed"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: View Tom Reyes's pending order
    by: page.locator("tr:has-text('100002') a:has-text('View')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Order #100002"'
  - check: The items ordered are a Watering Can and Hand Trowels
    twin: The items ordered are a Watering Can and Pruning Shears
    negation: No Watering Can is among the items ordered
    holds: '[...document.querySelectorAll("tr")].some(e => ["Watering Can"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t))) && [...document.querySelectorAll("tr")].some(e => ["Hand Trowel"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: The customer's email is tom@mail.example
    twin: The customer's email is maya@mail.example
    negation: The customer's email is not tom@mail.example
    holds: '[...document.querySelectorAll("tr")].some(e => ["Tom Reyes", "tom@mail.example"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Under "Change order status", pick Cancelled
    by: |-
      page.wait_for_load_state()
      page.select_option("#id_new_status", label="Cancelled", force=True)
    then: document.querySelector("#id_new_status").value.trim() === "Cancelled"
  - do: Click Change status
    by: page.locator("button:has-text('Change status')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("status changed")
  - check: The banner says the status went from Pending to Cancelled
    twin: The banner says the status went from Pending to Complete
    negation: No banner reports a status change
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("from 'Pending' to 'Cancelled'")
  - do: Go to the Shipping tab
    by: |-
      page.wait_for_load_state()
      page.locator("a[href=\"#shipping\"]").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#shipping")].some(e => e.checkVisibility())'
  - check: The delivery address is on Quay Street
    twin: The delivery address is on Mill Lane
    negation: The delivery address is not on Quay Street
    holds: document.querySelector("#shipping").innerText.replace(/\s+/g, ' ').trim().includes("3 Quay Street")
  - do: Notes tab
    by: page.locator(".nav-link[href=\"#notes\"]").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#id_message")].some(e => e.checkVisibility())'
  - do: Write "Leave with the neighbour" as the note message
    by: page.fill("#id_message", "Leave with the neighbour")
    then: document.querySelector("#id_message").value.trim() === "Leave with the neighbour"
  - do: Save the note
    by: page.locator("#order_note_form [type=submit]").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Note saved")
  - check: '"Note saved" is displayed'
    twin: '"Note deleted" is displayed'
    negation: '"Note saved" is not displayed'
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Note saved")

'Dashboard: restock a product':
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'olive@fernleigh.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'dashboard/catalogue/')
  steps:
  - do: Type bread in the Product title filter
    by: page.fill("#id_title", "bread")
    then: document.querySelector("#id_title").value.trim() === "bread"
  - do: Run the search
    by: page.locator("button:has-text('Search')").locator('visible=true').first.click()
    then: location.search.includes('bread')
  - check: Just two products match
    twin: Just one product matches
    negation: The number of matching products is not two
    holds: '[...document.querySelectorAll("tbody tr")].length === 2'
  - check: Everyday Bread has the product type Book
    twin: Oak Bread Board has the product type Book
    negation: Everyday Bread is not of type Book
    holds: '[...document.querySelectorAll("tr")].some(e => ["Everyday Bread", "Book"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Open the Actions menu for Oak Bread Board
    by: |-
      page.wait_for_load_state()
      page.locator("tr:has-text('Oak Bread Board') button:has-text('Actions')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("tr")].some(e => ["Oak Bread Board", "Delete"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Choose Edit
    by: page.locator(".dropdown-menu.show a:has-text('Edit')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Oak Bread Board"'
  - check: UPC reads 501004
    twin: UPC reads 501010
    negation: UPC does not read 501004
    holds: document.querySelector("#id_upc").value.trim() === "501004"
  - check: '"Is public" is ticked'
    twin: '"Is discountable?" is unticked'
    negation: '"Is public" is not ticked'
    holds: document.querySelector("#id_is_public").checked && document.querySelector("#id_is_discountable").checked
  - do: Go to the Stock and pricing section
    by: |-
      page.wait_for_load_state()
      page.locator("a:has-text('Stock and pricing')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#id_stockrecords-0-price")].some(e => e.checkVisibility())'
  - check: SKU FL-04 has 0 in stock
    twin: SKU FL-04 has 31 in stock
    negation: The number in stock for SKU FL-04 is not 0
    holds: document.querySelector("#id_stockrecords-0-num_in_stock").value.trim() === "0"
  - check: The partner for FL-04 is Fernleigh Warehouse
    twin: The partner for FL-04 is Northern Books
    negation: The partner for FL-04 is not Fernleigh Warehouse
    holds: document.querySelector("#id_stockrecords-0-partner").selectedOptions[0].text.trim() === "Fernleigh Warehouse"
  - do: Set the number in stock for FL-04 to 18
    by: page.fill("#id_stockrecords-0-num_in_stock", "18")
    then: document.querySelector("#id_stockrecords-0-num_in_stock").value.trim() === "18"
  - do: On the same row, drop the price to 28.50
    by: page.fill("#id_stockrecords-0-price", "28.50")
    then: document.querySelector("#id_stockrecords-0-price").value.trim() === "28.50"
  - do: Click "Save and continue editing"
    by: page.locator("button:has-text('Save and continue editing')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Updated product")
  - check: A success message names Oak Bread Board
    twin: A success message names Everyday Bread
    negation: There is no success message
    holds: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("Oak Bread Board")
  - do: View the product on the site, using the green button at the bottom
    by: page.locator("a.btn-success:has-text('View on site')").locator('visible=true').first.click()
    then: location.pathname === "/catalogue/oak-bread-board_4/"
  - check: Shoppers see it in stock at £28.50
    twin: Shoppers see it in stock at £31.00
    negation: Shoppers do not see it as in stock
    holds: document.querySelector(".product_main").innerText.replace(/\s+/g, ' ').trim().includes("£28.50") && document.querySelector(".product_main").innerText.replace(/\s+/g, ' ').trim().includes("In stock (18")

'Dashboard: moderate reviews and customers':
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'olive@fernleigh.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'dashboard/reviews/')
  steps:
  - check: Given all three reviews are approved
    twin: Given one of the three reviews is rejected
    negation: Given not all of the reviews are approved
    holds: '[...document.querySelectorAll("td .badge")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Approved|Approved|Approved"'
  - do: When I tick the review with the lowest score
    by: page.locator("tr:has-text('Rim gets hot') input").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("td input:checked")].map(e => e.closest(''tr'').innerText.includes("Rim gets hot")).join() === ''true'''
  - do: And I set "Update status of selected reviews" to Rejected
    by: page.select_option("caption select", label="Rejected", force=True)
    then: document.querySelector("caption select").selectedOptions[0].text.trim() === "Rejected"
  - do: And I click Update
    by: page.locator("button:has-text('Update')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("tr")].some(e => ["Rim gets hot", "Rejected"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: Then "Rim gets hot" is Rejected
    twin: Then "Pours gently" is Rejected
    negation: Then "Rim gets hot" is not Rejected
    holds: '[...document.querySelectorAll("tr")].some(e => ["Rim gets hot", "Rejected"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: And "Survives camping" is still Approved
    twin: And "Survives camping" now requires moderation
    negation: And "Survives camping" is no longer Approved
    holds: '[...document.querySelectorAll("tr")].some(e => ["Survives camping", "Approved"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: When I go to Customers > Customers in the top menu
    by: |-
      page.wait_for_load_state()
      page.locator("a:has-text('Customers')").locator('visible=true').first.click()
      page.locator(".dropdown-menu.show a:has-text('Customers')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("h1")].map(e => e.innerText.replace(/\s+/g, '' '').trim()).join(''|'') === "Customers"'
  - check: Then Olive Grant is the only one with staff status
    twin: Then Maya Holt is the only one with staff status
    negation: Then Olive Grant does not have staff status
    holds: '[...document.querySelectorAll("tr")].some(e => ["Olive Grant True True"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t))) && [...document.querySelectorAll("tbody tr")].filter(e => e.cells[4].innerText.trim() === ''True'').length === 1'
  - check: And Maya has placed more orders than Priya
    twin: And Priya has placed more orders than Tom
    negation: And Maya has not placed more orders than Priya
    holds: '[...document.querySelectorAll("tr")].some(e => ["Maya Holt", " 2 View"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t))) && [...document.querySelectorAll("tr")].some(e => ["Priya Nair", " 1 View"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: When I select Tom's row with its checkbox
    by: page.locator("tr:has-text('Tom Reyes') input").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("td input:checked")].map(e => e.closest(''tr'').innerText.includes("Tom Reyes")).join() === ''true'''
  - do: And I choose the "Make inactive" bulk action
    by: page.locator("#make_inactive_check").locator('visible=true').first.click()
    then: document.querySelector("#make_inactive_check").checked
  - do: And I press Go!
    by: page.locator("input[value=\"Go!\"]").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("tr")].some(e => ["Tom Reyes False"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: Then the Active column says False for Tom Reyes
    twin: Then the Active column says False for Priya Nair
    negation: Then Tom Reyes is still active
    holds: '[...document.querySelectorAll("tr")].some(e => ["Tom Reyes False"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'

'Dashboard: categories and a new offer':
  setup: |
    page.goto(base + 'accounts/login/')
    page.fill('#id_login-username', 'olive@fernleigh.example')
    page.fill('#id_login-password', 'lantern42')
    page.click('[name=login_submit]')
    page.wait_for_selector('text=/Log ?out/')
    page.goto(base + 'dashboard/catalogue/categories/')
  steps:
  - check: Books has 2 child categories
    twin: Garden has 2 child categories
    negation: Books does not have 2 child categories
    holds: '[...document.querySelectorAll("tr")].some(e => ["Books 2"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Start a new category
    by: page.locator("a:has-text('Create new category')").locator('visible=true').first.click()
    then: '[...document.querySelectorAll("#id_name")].some(e => e.checkVisibility())'
  - do: Name it Stationery
    by: page.fill("#id_name", "Stationery")
    then: document.querySelector("#id_name").value.trim() === "Stationery"
  - do: Save it
    by: page.locator("button:text-is('Save')").locator('visible=true').first.click()
    then: document.querySelector("#messages").innerText.replace(/\s+/g, ' ').trim().includes("created")
  - check: Stationery appears in the categories table
    twin: Lighting appears in the categories table
    negation: Stationery is absent from the categories table
    holds: '[...document.querySelectorAll("tr")].some(e => ["Stationery"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - check: There are now 4 categories in the table
    twin: There are now 5 categories in the table
    negation: The table does not have 4 categories
    holds: '[...document.querySelectorAll("tbody tr")].length === 4'
  - do: From the Offers menu, open Offers
    by: |-
      page.wait_for_load_state()
      page.locator("a:has-text('Offers')").locator('visible=true').first.click()
      page.locator(".dropdown-menu.show a:has-text('Offers')").locator('visible=true').first.click()
    then: location.pathname === "/dashboard/offers/"
  - check: An offer called Ten percent off exists
    twin: An offer called Free delivery exists
    negation: There is no offer called Ten percent off
    holds: '[...document.querySelectorAll("tr")].some(e => ["Ten percent off"].every(t => e.innerText.replace(/\s+/g, '' '').trim().includes(t)))'
  - do: Click "Create new offer"
    by: page.locator("a:has-text('Create new offer')").locator('visible=true').first.click()
    then: location.pathname === "/dashboard/offers/new/metadata/"
  - check: The wizard has four steps
    twin: The wizard has five steps
    negation: The wizard does not have four steps
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("4. Restrictions") && !(document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("5. "))
  - do: Call the offer Autumn treat
    by: page.fill("#id_name", "Autumn treat")
    then: document.querySelector("#id_name").value.trim() === "Autumn treat"
  - do: For Type, choose the site offer that is available to all users
    by: page.select_option("#id_offer_type", label="Site offer - available to all users", force=True)
    then: document.querySelector("#id_offer_type").value.trim() === "Site"
  - do: Continue to step 2
    by: page.locator("button:has-text('Continue to step 2')").locator('visible=true').first.click()
    then: location.pathname === "/dashboard/offers/new/incentive/"
  - check: The Incentive step is the current one
    twin: The Condition step is the current one
    negation: The Incentive step is not the current one
    holds: location.pathname === "/dashboard/offers/new/incentive/"
  - check: The offer summary gives the name as Autumn treat
    twin: The offer summary gives the name as Ten percent off
    negation: The offer summary does not mention Autumn treat
    holds: document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Offer summary") && document.querySelector("body").innerText.replace(/\s+/g, ' ').trim().includes("Autumn treat")
