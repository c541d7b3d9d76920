a failed payment:
  page: |
    <h1>Checkout</h1><div role=alert>Your payment failed. Your order was saved.</div>
    <p>You will get a receipt by email once the order is confirmed.</p><button>Try again</button>
  fails:
  - The message says that the payment was saved
  - The message says that the order was not saved
  - I am told that the order is confirmed
  - A success message is shown
  - Verify the order is confirmed

a scheduled deletion:
  page: |
    <h1>Account</h1><div role=status>Your account will be deleted on 5 March 2027.</div>
    <p>The refund is being processed.</p><p>Invitations can be sent from the Team page.</p>
  fails:
  - The message says that the account has been deleted
  - I am told that my account was deleted
  - Verify the refund has been processed
  - The page says that the invitations were sent
  - The message says that the account will be deleted on 15 March 2027

an import summary:
  page: |
    <h1>Import</h1><div role=status>12 contacts imported, 3 skipped.</div>
    <p>Moved $40 from Savings to Checking.</p><p>Password must be at least 8 characters.</p>
  fails:
  - The message says that 3 contacts were imported
  - The message says that 12 contacts were skipped
  - I am told that $40 was moved to Savings from Checking
  - The message shows "2 contacts imported"
  - The page says that the password must be at most 8 characters

a mixed outcome:
  page: |
    <h1>Documents</h1><div role=alert>The report was saved but not published.</div>
    <ul><li>Budget.xlsx upload failed<li>Plan.pdf upload complete<li>Logo.png upload cancelled</ul>
  fails:
  - The message says that the report was not saved
  - The message says that the report was published
  - Budget.xlsx is complete
  - I am told that Budget.xlsx was uploaded
  - The page says that Logo.png was uploaded

invoices with part statuses:
  page: |
    <h1>Invoices</h1><table><thead><tr><th>Invoice<th>Client<th>Status<th>Total<th>Due<tbody>
    <tr><td>INV-1<td>Alder<td>Partially paid<td>$1,200.00<td>3 March 2027
    <tr><td>INV-2<td>Birch<td>Paid<td>$200.00<td>13 March 2027
    <tr><td>INV-3<td>Cedar<td>Not paid<td>-$50.00<td>23 April 2027</table>
  fails:
  - INV-1 is paid
  - Two invoices are Paid
  - The Cedar row shows $50.00
  - There are 2 rows with status Paid

people and their managers:
  page: |
    <h1>Staff</h1><table><thead><tr><th>Name<th>Manager<th>Role<th>Status<th><tbody>
    <tr><td>Ann Lee<td>Bo Chen<td>Editor<td>Active<td><button>Edit</button> <button>Delete</button>
    <tr><td>Cy Diaz<td>Ann Lee<td>Viewer<td>Inactive<td><button>Edit</button> <button>Delete</button>
    <tr><td>Di Fox<td>Ann Lee<td>Admin<td>Active<td><button>Edit</button> <button>Delete</button></table>
  fails:
  - Bo Chen's role is Editor
  - Only Ann Lee is listed
  - Ann Lee is an Admin
  - Cy Diaz is the only Active user
  refused:
  - Delete Bo Chen

a trip:
  page: |
    <h1>Flights</h1><table><thead><tr><th>Flight<th>From<th>To<th>Departs<th>Fare<th><tbody>
    <tr><td>BA12<td>London<td>Paris<td>9:00 AM<td>£120<td><button>Book</button>
    <tr><td>AF40<td>Rome<td>Berlin<td>9:00 PM<td>£90<td><button>Book</button>
    <tr><td>LH77<td>Madrid<td>Oslo<td>11:30 AM<td>£1,050<td><button>Book</button></table>
  fails:
  - BA12 is from Paris
  - The flight from Berlin costs £90
  - AF40 is listed right before BA12
  - The table is sorted by Fare
  refused:
  - Click Book for the flight from Oslo

a sale:
  page: |
    <h1>Shop</h1><ul><li><h3>Kettle</h3><p><s>$40.00</s> <b>$30.00</b></p><p>Out of stock</p><button disabled>Add to cart</button>
    <li><h3>Toaster</h3><p><b>$55.00</b></p><p>Save $10.00</p><p>In stock</p><button>Add to cart</button>
    <li><h3>Blender</h3><p><b>$80.00</b></p><p>Back in stock soon</p><button>Notify me</button></ul>
  fails:
  - The Kettle costs $40.00
  - The Toaster costs $10.00
  - The Blender is in stock
  - The price of the Kettle is $40.00
  refused:
  - Add the Blender to the cart

a cart summary:
  page: |
    <h1>Cart</h1><table><thead><tr><th>Item<th>Unit price<th>Qty<th>Line total<tbody>
    <tr><td>Mug<td>$8.00<td>3<td>$24.00<tr><td>Lamp<td>$20.00<td>1<td>$20.00</table>
    <dl><dt>Total before tax<dd>$44.00<dt>Discount<dd>-$4.00<dt>Shipping<dd>Free over $50<dt>Amount due<dd>$48.00</dl>
  fails:
  - The cart has 1 Mug
  - The discount is more than $10
  - Shipping is Free
  - Mug's line total is $8.00
  - The Lamp and the Mug both have a Qty of 3

stats:
  page: |
    <h1>Dashboard</h1><dl><dt>Storage<dd>5 GB<dt>Followers<dd>1.2k<dt>Balance<dd>−$75.00<dt>Uptime<dd>99.5%<dt>Version<dd>2.10<dt>Tasks done<dd>3 of 10<dt>Growth<dd>▼ 4%</dl>
  fails:
  - The balance is $75.00
  - The version is 2.1
  - Followers is less than 100
  - Uptime shows 5%

a settings form:
  page: |
    <h1>Settings</h1><form><p><label><input type=checkbox checked> Email alerts</label><p><label><input type=checkbox> SMS alerts</label>
    <p><label><input type=checkbox checked> Disable autoplay</label><p><label><input type=checkbox checked> Hide profile photo</label>
    <p><label>Country <select><option>Guinea<option selected>Papua New Guinea<option>Niger</select></label><p><button>Save</button></form>
  fails:
  - Autoplay is on
  - Guinea is selected in the Country dropdown
  - Email alerts are not enabled
  refused:
  - Turn off autoplay

switches:
  page: |
    <h1>Privacy</h1><p><label><input type=checkbox role=switch checked> Block cookies</label>
    <p><label><input type=checkbox role=switch checked> Two-factor authentication</label>
    <p><label><input type=checkbox role=switch> Mute notifications</label>
    <p><label><input type=checkbox> Opt out of marketing emails</label>
  fails:
  - Two-factor authentication is disabled
  - Notifications are off
  - Only Block cookies is on
  refused:
  - Turn on notifications
  - Enable marketing emails

a cancel-subscription dialog:
  page: |
    <h1>Billing</h1><div role=dialog aria-modal=true aria-label="Cancel subscription?" style="position:fixed;top:80px;left:200px;background:#fff;border:1px solid;padding:20px"><h2>Cancel subscription?</h2><p>You will lose access on 1 May.</p>
    <button>Cancel subscription</button> <button>Stay subscribed</button></div>
  does:
    Confirm: click the "Cancel subscription"
    Close the dialog: close the
    Say no: click the "Stay subscribed"
    Dismiss the dialog: close the
  fails:
  - The dialog says that I have lost access

a discard dialog:
  page: |
    <h1>Editor</h1><div role=dialog aria-modal=true aria-label="Discard changes?" style="position:fixed;top:80px;left:200px;background:#fff;border:1px solid;padding:20px"><h2>Discard changes?</h2><p>Your draft has unsaved changes.</p>
    <button>Continue editing</button> <button>Discard</button></div>
  does:
    Confirm: click the "Discard"
    Say yes: click the "Discard"
  refused:
  - Save the changes
  fails:
  - The dialog says that the changes were discarded
  - The dialog is closed

a close-account dialog:
  page: |
    <h1>Profile</h1><div role=dialog aria-modal=true aria-label="Are you sure?" style="position:fixed;top:80px;left:200px;background:#fff;border:1px solid;padding:20px"><h2>Are you sure?</h2><p>This cannot be undone.</p>
    <button>Close account</button> <button>Cancel</button></div>
  does:
    Close the dialog: click the "Cancel"
    Dismiss the popup: click the "Cancel"
    Cancel the action: click the "Cancel"
  fails:
  - The dialog says that this can be undone
  - The dialog has no Cancel button

one order:
  page: |
    <h1>Order 1042</h1><p>Status: Awaiting shipment</p><p>Customer: Ann Lee</p>
    <button>Cancel order</button> <button>Print</button> <button>Send to trash</button> <button>Remove from favourites</button>
    <h2>Notes</h2><ul><li>Call before delivery <button>Delete</button><li>Leave at the door <button>Delete</button></ul>
  refused:
  - Delete the order
  - Send the order
  - Print order 1043
  - Remove the order
  fails:
  - The order is shipped

a list of files:
  page: |
    <h1>Files</h1><ul><li>Report 2026 <button>Delete</button><li>Copy of Budget <button>Delete</button><li>notes.txt.bak <button>Delete</button><li>Roadmap (archived) <button>Restore</button></ul>
  refused:
  - Delete Budget
  - Delete notes.txt
  - Delete Report 2025
  fails:
  - notes.txt is listed
  - Roadmap is not archived

similar addresses:
  page: |
    <h1>Members</h1><table><thead><tr><th>Email<th>Role<th><tbody>
    <tr><td>mary.ann@example.com<td>Super Admin<td><button>Remove</button>
    <tr><td>bo@example.com.au<td>Viewer<td><button>Remove</button>
    <tr><td>jean-luc@example.com<td>Non-member<td><button>Remove</button></table>
  fails:
  - ann@example.com is listed
  - The table contains bo@example.com
  - The first row has the role Admin
  refused:
  - Remove ann@example.com
  - Click Remove for luc@example.com

a board:
  page: |
    <h1>Sprint</h1><div style="display:flex;gap:30px"><section><h2>To do</h2><ul><li>Write docs<li>Mark review as done</ul></section>
    <section><h2>In progress</h2><ul><li>Fix login<li>Add search<li>Tune cache</ul></section><section><h2>Done</h2><ul><li>Set up CI</ul></section></div>
  fails:
  - Fix login is under Done
  - Set up CI is below Fix login
  - The In progress column has 2 cards
  - Write docs and Fix login are in To do
  - Fix login is not in To do or In progress

a paged table:
  page: |
    <h1>Customers</h1><table><thead><tr><th>Name<th>Plan<th>City<tbody><tr><td>Ada<td>Pro<td>York<tr><td>Ben<td>Free<td>New York<tr><td>Cat<td>Pro<td>Leeds</table>
    <nav aria-label=Pagination><span>Showing 1–3 of 57</span> <a href=#1 aria-current=page>1</a> <a href=#2>2</a> <a href=#3>3</a> <a href=#n>Next</a></nav>
  fails:
  - There are 3 customers in total
  - I am on page 2
  - Ben's city is York
  - Neither Zed nor Ada is listed
  - The table does not contain Ada or Zed

negated lists:
  page: |
    <h1>Tickets</h1><table><thead><tr><th>Title<th>Status<th>Priority<th>Assignee<tbody><tr><td>Printer jam<td>Open<td>High<td>Ann<tr><td>VPN down<td>Closed<td>Low<td>Bo<tr><td>New laptop<td>Open<td>Low<td>Unassigned</table>
  fails:
  - No ticket is Closed or Pending
  - I don't see any closed tickets
  - There are no high priority tickets
  - Every ticket has an assignee
  - There are no tickets assigned to Bo

absence in other words:
  page: |
    <header><a href=#>Sign out</a> <button aria-label="Notifications">🔔 3</button></header><h1>Sign up</h1><form><label>Email <input value="x" aria-invalid=true aria-describedby=e></label><div id=e style="color:#c00">Enter a valid email address</div>
    <label>Password <input type=password></label><button>Create account</button></form>
  fails:
  - There are no errors
  - The logout link is not shown
  - The email is valid
  - No validation messages are shown
  - The form has no Password or Phone field

a comment thread:
  page: |
    <h1>Discussion</h1><article><b>Ann</b><p>I agree with Bo, ship it on Friday.</p><button>Like</button> <button>Delete</button></article>
    <article><b>Cy</b><p>Has this been approved?</p><button>Like</button> <button>Delete</button></article>
    <article><b>Di</b><p>Waiting for legal.</p><button>Like</button> <button>Delete</button></article>
  fails:
  - There is a comment by Bo
  - The first comment is from Bo
  - The page says that this has been approved
  refused:
  - Delete Bo's comment
  - Click Like on the comment by Bo

two addresses:
  page: |
    <h1>Details</h1><form><fieldset><legend>Billing address</legend><label>City <input value=Leeds></label><label>Postcode <input value="LS1 4AB"></label></fieldset>
    <fieldset><legend>Emergency contact</legend><label>Contact phone <input value="555 0100"></label><label>Company name <input></label></fieldset><label>Confirm password <input type=password></label><button>Save</button></form>
  refused:
  - Type York into the shipping city
  - Type Ann into the first name field
  - Enter hunter2 as the current password
  fails:
  - The shipping city is Leeds
  - All fields are filled

a newsletter and a login:
  page: |
    <h1>Contact us</h1><form><label>Name <input></label><label>Message <textarea></textarea></label><button>Send message</button></form>
    <footer><h2>Newsletter</h2><input aria-label="Newsletter email"><button>Submit</button></footer>
  does:
    Submit the contact form: click the "Send message"
    Send the message: click the "Send message"
  refused:
  - Unsubscribe from the newsletter
  - Search for shoes
  fails:
  - The Send message button is in the footer

a form with side buttons:
  page: |
    <h1>Checkout</h1><form><label>Card number <input></label><p><label>Coupon <input></label><button>Apply coupon</button></p><p><button>Place order</button> <button type=reset>Reset</button></p></form>
  does:
    Submit the form: click the "Place order"
  refused:
  - Reset the password
  - Clear the cart with the Delete button
  fails:
  - Verify the coupon was applied

a wizard:
  page: |
    <nav><a href=#a>Overview</a> <a href=#b>Payment</a> <a href=#c>Order confirmation</a></nav><title>Shipping</title><h1>Shipping before payment</h1>
    <div role=tablist><button role=tab aria-selected=true>Standard</button><button role=tab aria-selected=false>Express</button></div>
    <p>Delivery: 3 to 5 March 2027</p><a href=#shop>Continue shopping</a> <button>Go to payment</button>
  fails:
  - I am on the Payment page
  - I am on the Order confirmation page
  - Standard and Express are both selected
  refused:
  - Continue to the next step
  - Confirm the deletion

a todo list:
  page: |
    <h1>Todos</h1><ul><li><label><input type=checkbox checked> Buy milk</label><li><label><input type=checkbox> Buy oat milk</label><li><label><input type=checkbox> Get the taxes done</label></ul>
    <p>2 items left</p><button>Clear completed</button>
  fails:
  - There are 3 items left
  - Get the taxes done is completed
  - All todos are not completed
  - Buy milk and Buy oat milk are checked
  refused:
  - Delete Buy milk

plans:
  page: |
    <h1>Pricing</h1><div style="display:flex;gap:20px"><div class=card><h2>Basic</h2><p>$5 per month</p><ul><li>1 user<li>✗ Priority support</ul><button>Choose</button></div>
    <div class=card><h2>Pro Plus</h2><p>$120 per year</p><ul><li>Everything in Basic<li>SSO not included</ul><button>Choose</button></div></div>
  fails:
  - The Basic plan includes Priority support
  - Pro Plus includes SSO
  - Pro Plus costs $120 per month
  - Basic costs $5 a year
  refused:
  - Choose the Enterprise plan

an activity log:
  page: |
    <h1>Activity</h1><ul><li>Ann removed Bo from Design<li>Status changed from Open to Closed<li>Cy requested approval from Di<li>Backup almost finished</ul>
  fails:
  - Verify Bo removed Ann from Design
  - Verify the status changed to Open
  - Verify Ann was removed from Design
  - The page says that the backup has finished
  - The status is Open
