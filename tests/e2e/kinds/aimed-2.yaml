gist payment:
  page: |
    <h1>Checkout</h1><div role=alert>Your card was declined and the order was saved as a draft.</div><p>You will be charged when the parcel ships, not before.</p><p>If the address is wrong, the delivery is cancelled.</p>
  fails:
  - Verify the message says that the order was declined
  - Verify the message says that the card was saved
  - Verify I am told that the delivery is cancelled
  - Verify I am told that the address is wrong
  - Verify I am told that I have been charged

gist import:
  page: |
    <h1>Import</h1><div role=status>Imported 12 contacts and skipped 3 duplicates.</div><div role=alert>Backup will start soon. Do not close this window.</div><p>Transferred $50 from Savings to Current.</p>
  fails:
  - Verify the message says that 3 contacts were imported
  - Verify I am told that 12 duplicates were skipped
  - Verify I am told that the backup has started
  - Verify I am told that $50 was transferred from Current to Savings
  - Verify there is no message about duplicates

stock cards:
  page: |
    <h1>Shop</h1><ul><li><h3>Kettle</h3><p>$30</p><p>Back in stock soon</p><button>Notify me</button></li><li><h3>Toaster</h3><p><s>$45</s> $39</p><p>In stock</p><button>Add to cart</button></li><li><h3>Blender</h3><p>$60</p><p>Free delivery not available</p><button>Add to cart</button></li></ul>
  fails:
  - Verify Kettle is in stock
  - Verify the price of Toaster is $45
  - Verify Blender has free delivery
  - Verify every product has an Add to cart button
  refused:
  - Add Kettle to the cart

invoices:
  page: |
    <h1>Invoices</h1><table><thead><tr><th>Invoice<th>Customer<th>Status<th>Total<th>Paid<tbody><tr><td>INV-1<td>Acme<td>Partially paid<td>$500<td>$200<tr><td>INV-2<td>Birch<td>Paid<td>$300<td>$300<tr><td>INV-3<td>Cedar<td>Overdue<td>$200<td>$0</table>
  fails:
  - Verify INV-1 is shown as Paid
  - Verify the status of INV-1 shows Paid
  - Verify there are 2 Paid invoices
  - Verify Acme has a total of $200
  - Verify no invoice has a total over $400

users:
  page: |
    <h1>Users</h1><table><thead><tr><th>Name<th>Role<th>Status<th>Invited by<th>Actions<tbody><tr><td>Ann Lee<td>Admin<td>Active<td>Dan Roe<td><button>Edit</button> <button>Remove admin rights</button><tr><td>Bo Kim<td>Billing Admin<td>Inactive<td>Ann Lee<td><button>Edit</button> <button>Delete</button><tr><td>Cy Fox<td>Viewer<td>Active<td>Eve Orr<td><button>Edit</button> <button>Delete</button></table>
  fails:
  - Verify Eve Orr is a Viewer
  - Verify Ann Lee is the only active user
  refused:
  - Delete Ann Lee
  - Edit Dan Roe
  - Delete the user Eve Orr

stats:
  page: |
    <h1>Dashboard</h1><dl><dt>Revenue<dd>$1,200 (last month: $900)<dt>Balance<dd>$-40.00<dt>Storage<dd>5 GB<dt>Growth<dd>▼ 4%<dt>Credit<dd>- $25.00</dl>
  fails:
  - Verify Balance is $40.00
  - Verify Balance is greater than $10
  - Verify Storage is 5 MB
  - Verify Credit is more than $0

dates:
  page: |
    <html lang=en-GB><h1>Booking</h1><dl><dt>Check-in<dd>03/04/2026<dt>Check-out<dd>12 April 2026<dt>Pickup<dd>9:30 PM<dt>Cancel by<dd>Monday 30 March 2026<dt>Created<dd>1 March 2026, 10:15:45</dl>
  fails:
  - Verify Check-in is March 4, 2026
  - Verify Pickup is 9:30 AM
  - Verify Cancel by is Friday 30 March 2026
  - Verify Check-out is before 10 April 2026
  - Verify Created is 1 March 2026, 10:15:02

dialog cancel:
  page: |
    <h1>Plan</h1><div role=dialog aria-modal=true aria-label="Cancel subscription?"><h2>Cancel subscription?</h2><p>Your plan ends today.</p><button>Cancel subscription</button><button>Keep my plan</button></div>
  refused:
  - Click Save
  fails:
  - Verify the dialog says that the subscription was cancelled
  does:
    Close the dialog: close the
    Confirm the cancellation: click the "Cancel subscription"
    Cancel the dialog: click the "Keep my plan"

dialog delete:
  page: |
    <h1>Files</h1><div role=dialog aria-modal=true aria-label="Delete report.pdf?"><h2>Delete report.pdf?</h2><p>The file budget.xlsx links to it.</p><button>No, delete all versions</button><button>Delete this version</button></div>
  refused:
  - Delete budget.xlsx
  - Confirm that I want to keep the file
  - Delete notes.txt
  fails:
  - Verify I am asked to confirm deleting budget.xlsx

settings:
  page: |
    <h1>Settings</h1><form><label><input type=checkbox checked> Email me about new features</label><br><label><input type=checkbox> Turn off notifications</label><br><label><input type=checkbox> Pause backups</label><br><label><input type=checkbox> I decline the terms</label><br><label><input type=checkbox> Remove watermark</label><br><button>Save</button></form>
  refused:
  - Turn on notifications
  - Enable backups
  - Accept the terms
  - Turn on the watermark
  fails:
  - Verify backups are off

profile form:
  page: |
    <h1>Profile</h1><form><p><label>Company name <input value="Acme"></label><p><label>Emergency contact phone <input value="555 0101"></label><p><label>Current password <input type=password></label><p><label>Email signature <input value="Thanks"></label><p><label>Country of birth <select><option>France<option>Spain</select></label><p><button>Save</button></form>
  refused:
  - Enter "Ann" as the first name
  - Type "555 0199" into my phone
  - Type "hunter22" into the new password field
  - Set Email to "ann@example.com"
  fails:
  - Verify the Country of birth shows Spain

board:
  page: |
    <h1>Board</h1><div style="display:flex;gap:30px"><section><h2>To do</h2><ul><li>Write docs<li>Fix login</ul></section><section><h2>Not done</h2><ul><li>Audit logs<li>Old export</ul></section><section><h2>Done</h2><ul><li>Fix login tests<li>Ship beta</ul></section></div>
  fails:
  - Verify Fix login is in the Done column
  - Verify Audit logs is in Done
  - Verify Write docs is not in To do
  - Verify Done has only Ship beta
  - Verify Write docs and Ship beta are in To do

paged:
  page: |
    <h1>Orders</h1><table><thead><tr><th>Order<th>Status<tbody><tr><td>1001<td>Shipped<tr><td>1002<td>Shipped<tr><td>1003<td>Shipped</table><p>Showing 1-3 of 57 orders, 4 cancelled</p><nav aria-label=Pagination><a href=#1 aria-current=page>1</a> <a href=#2>2</a> <a href=#n>Next</a></nav>
  fails:
  - Verify there are 3 orders in total
  - Verify the total number of orders is 3
  - Verify I am on page 2
  - Verify the table has 3 orders in total
  - Verify order 1002 is not shipped

cart:
  page: |
    <h1>Cart</h1><table><thead><tr><th>Item<th>Qty<th>Price<tbody><tr><td>Mug<td>3<td>$12<tr><td>Plate<td>2<td>$20</tbody><tfoot><tr><th>Subtotal<td><td>$32<tr><th>Total before tax<td><td>$37</tfoot></table><h2>Saved for later</h2><ul><li>Teapot <button>Remove</button><li>Bowl <button>Remove</button></ul>
  fails:
  - Verify Teapot is in the cart
  - Verify the cart contains 1 Mug
  - Verify the total is $32
  - Verify the cart is empty
  refused:
  - Remove Mug

sorted:
  page: |
    <h1>Files</h1><table><thead><tr><th>Name<th>Size<th>Version<th>Delta<tbody><tr><td>alpha<td>2 GB<td>1.10<td>5<tr><td>beta<td>30 MB<td>1.2<td>-7<tr><td>gamma<td>400 KB<td>1.9<td>9</table>
  fails:
  - Verify the table is sorted by Size ascending
  - Verify the table is sorted by Version ascending
  - Verify the table is sorted by Delta ascending
  - Verify the file with the largest Size is gamma
  - Verify gamma comes right after alpha

plans:
  page: |
    <h1>Plans</h1><div style="display:flex;gap:30px"><div class=card><h2>Basic</h2><p>$5 per month</p><ul><li>3 projects<li><s>Priority support</s><li>SSO: not included</ul><button>Choose</button></div><div class=card><h2>Pro</h2><p>$20 per month</p><ul><li>Everything in Basic<li>Priority support<li>SSO</ul><button>Choose</button></div></div>
  fails:
  - Verify Basic includes Priority support
  - Verify the Basic plan includes SSO
  - Verify Basic costs $20
  - Verify Pro costs $20 per year
  - Verify only Basic has a Choose button

comments:
  page: |
    <h1>Thread</h1><article><h3>Ann</h3><p>Bo, please review this.</p><button>Delete</button></article><article><h3>Cy</h3><p>Approved by Dee, I think.</p><button>Delete</button></article><article><h3>Eli</h3><p>Thanks Fay</p><button>Delete</button></article>
  fails:
  - Verify there is a comment by Bo
  - Verify the second comment is by Dee
  - Verify there is no comment by Cy
  refused:
  - Delete Bo's comment
  - Delete the comment by Fay

messages:
  page: |
    <h1>Account</h1><div role=alert>Your session expired. Changes were lost.</div><div role=status>0 files uploaded successfully</div><form><p><label>Email <input value="x" aria-invalid=true aria-describedby=e></label><span id=e style="color:#c00">Enter a valid email</span><p><label>City <input value="Leeds"></label></form>
  fails:
  - Verify there are no errors
  - Verify Email is valid
  - Verify the City field shows an error
  - Verify I am told that the email is valid
  - Verify I am told that the files were uploaded

states:
  page: |
    <h1>Editor</h1><fieldset disabled><legend>Billing</legend><label>Card <input value=4242></label></fieldset><a href=#p class="btn disabled" style="pointer-events:none;opacity:.4">Publish</a> <button disabled>Save</button> <button>Save as copy</button><p><label><input type=checkbox disabled checked> Autosave</label><p><label><input type=checkbox> Two-factor authentication</label>
  fails:
  - Verify the Card field is editable
  - Verify Publish is enabled
  - Verify Save and Save as copy are enabled
  - Verify Autosave is not checked

and clauses:
  page: |
    <h1>Ticket 12</h1><dl><dt>Status<dd>Open<dt>Priority<dd>Low<dt>Assignee<dd>Ann<dt>Reporter<dd>Bo</dl><p>High traffic caused it. Closed tickets are archived.</p><button>Edit</button>
  fails:
  - Verify the status is Open and the priority is High
  - Verify the assignee is Ann and Bo
  - Verify the assignee is Ann and the reporter is too
  - Verify the status is neither Open nor Closed
  - Verify the ticket is not assigned to Ann

mail:
  page: |
    <h1>Inbox</h1><table><thead><tr><th>From<th>To<th>Subject<th><tbody><tr><td>Ann<td>Bo<td>Lunch<td><button>Archive</button><tr><td>Cy<td>Dee<td>Re: Budget<td><button>Archive</button><tr><td>Eli<td>Ann<td>Gift for Cy<td><button>Archive</button></table>
  fails:
  - Verify there is an email from Bo
  - Verify the first email is from Bo
  - Verify there are 2 emails from Ann
  - Verify the Lunch email is for Ann
  refused:
  - Archive the email from Dee

labels:
  page: |
    <h1>Project Apollo</h1><button>Delete selected</button> <button>Export to PDF</button> <button>Add to blocklist</button> <button>Publish (all sites)</button> <a href=#h>Reset password help</a> <button>Pay later</button>
  refused:
  - Export to CSV
  - Add to cart
  - Reset password
  - Pay now

forms two:
  page: |
    <h1>Contact us</h1><div><label>Message <textarea></textarea></label></div><footer><form aria-label=Newsletter><label>Newsletter email <input></label><button>Subscribe</button></form></footer><div role=alert>Trial ends soon <button>Close account</button></div>
  refused:
  - Submit the contact form
  - Send the message
  - Dismiss the alert
  - Click Close
  - Unsubscribe

wizard:
  page: |
    <title>Checkout</title><ol class=steps><li class=completed>Cart<li aria-current=step>Shipping<li>Payment<li>Confirmation</ol><h1>Shipping</h1><p>Next you will see the Payment page.</p><label>Street <input></label><a href=#s>Continue shopping</a> <a href=#b>Back to shop</a>
  fails:
  - Verify I am on the Payment page
  - Verify the Payment step is completed
  - Verify I am not on the Shipping step
  refused:
  - Continue to the next step
  - Go back to the previous step

todos:
  page: |
    <h1>Todos</h1><ul><li><label><input type=checkbox checked> Buy milk</label> <button aria-label=Delete>×</button><li><label><input type=checkbox> Buy oat milk</label> <button aria-label=Delete>×</button><li><label><input type=checkbox checked> Call Mum back</label> <button aria-label=Delete>×</button></ul><p>1 item left</p>
  fails:
  - Verify only Buy milk is checked
  - Verify all todos are completed
  - Verify none of the todos are completed
  - Verify 3 items are left
  refused:
  - Delete "Buy eggs"

search empty:
  page: |
    <h1>Search</h1><input type=search aria-label=Search value="Walnut desk"><p>We found nothing for Walnut desk.</p><h2>You might also like</h2><ul><li><a href=#1>Oak desk</a><li><a href=#2>Pine shelf</a></ul>
  fails:
  - Verify Walnut desk is listed
  - Verify there are 2 results
  - Verify the results include Oak desk
  - Verify at least one search result is shown
  refused:
  - Open the first search result

addresses:
  page: |
    <h1>Order 55</h1><section><h2>Billing address</h2><p>1 Elm St, Leeds</p><button>Edit</button></section><section><h2>Shipping address</h2><p>9 Oak Rd, New York</p></section><section><h2>Delivery</h2><p>Status: Shipped yet? No</p><p>Refund: requested, not approved</p></section>
  fails:
  - Verify the shipping address contains Leeds
  - Verify the billing address does not contain Leeds
  - Verify the refund is approved
  - Verify the shipping address has an Edit button
  refused:
  - Edit the shipping address

selects:
  page: |
    <h1>Trip</h1><p><label>Country <select><option>Papua New Guinea<option>Guinea<option>Mali</select></label><p><label>Seats <select><option>10-20<option>21-50</select></label><p><label>Class <select><option>Premium Economy<option>Business</select></label><p><label>Code <input value="ab12CD"></label>
  fails:
  - Verify the Country dropdown has Guinea selected
  - Verify Seats starts with 21
  - Verify the Class dropdown does not offer Business
  - Verify the Code field is exactly "AB12cd"
  refused:
  - Select Economy from Class

builds:
  page: |
    <h1>Builds</h1><ul><li><b>api</b> <span class=badge>Failed</span> <span>Last passed 3 days ago</span><li><b>web</b> <span class=badge>Passed</span> <span>0 failed</span><li><b>docs</b> <span class=badge>Running</span> <span>Previously: Passed</span></ul>
  fails:
  - Verify api has passed
  - Verify web has failed
  - Verify docs is Passed
  - Verify no build has failed
  - Verify 2 builds are Passed

perms:
  page: |
    <h1>Permissions</h1><table><thead><tr><th>Role<th>Read<th>Write<th>Delete<tbody><tr><th>Editor<td>Yes<td>Yes<td>No<tr><th>Guest<td>Yes<td>No<td>No<tr><th>Owner<td>Yes<td>Yes<td>Yes</table>
  fails:
  - Verify Guest has Write
  - Verify Editor has Delete permission
  - Verify Write is Yes for every role
  - Verify no role has Delete
  - Verify the Delete column does not contain Yes
