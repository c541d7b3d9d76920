fields:
  page: |
    <form id=customer><h2>Customer</h2>
      <label>Name <input name=name></label> <label>Email address <input name=email></label>
      <table><tr><td>Street<td><input name=street><tr><td>Town:<td><input name=town></table>
      <div>Postcode</div><input name=postcode><br>
      <label>Reply to <input name=reply></label> <label>Code <input name=code maxlength=3></label>
      <h3>Notes</h3><textarea name=notes></textarea>
      <div contenteditable aria-label=Story onblur="did('story=' + this.innerText)"></div>
      <button>Save</button></form>
  steps:
    - In the customer name field, enter exactly "Noor".
    - Fill Email with noor@example.com
    - Enter street 4 Mill Road, town Leeds and postcode LS1 4AB.
    - Type salt and pepper into the field below Notes
    - Set Reply to to Ann
    - Type "{{env:ODD}}" into Name
    - Verify Name is "{{env:ODD}}"
    - Type Noor into Name
    - Append " Khan" to Name
    - Fill Story with Once upon a time
    - Submit the form.
    - Verify the script "events.splice(0, 99).slice(1).join('|').replace(/name=S[^|]*./, '')" returns "email=noor@example.com|street=4 Mill Road|town=Leeds|postcode=LS1 4AB|notes=salt and pepper|reply=Ann|name=Noor Khan|story=Once upon a time|submit customer"
  untrue:
    - Verify the Name field is empty
    - Verify Name is Noor
  refused:
    - Type 12345 into Code
    - Type Noor into Surname
    - Type Noor into the text field
    - Enter surname Khan

signing in:
  page: |
    <nav><a href=/l data-did=nav>Sign in</a></nav>
    <form id=login><input placeholder=Email name=email> <input type=password placeholder=Password name=pw>
      <button>Log in</button></form>
    <label>Account <input name=account></label> <button data-did=portal>Enter portal</button>
  steps:
    - Sign in with email noor@example.com and password "open sesame".
    - Sign in as Noor
  did: email=noor@example.com; pw=open sesame; submit login; account=Noor; portal
  untrue:
    - Verify the Password field is empty

searching:
  page: |
    <h1>Invoices</h1><form id=s onsubmit="out.hidden = false"><input type=search name=q aria-label=Search></form>
    <ol id=out hidden><li><a href=/1 data-did=one>Blue Kettle</a><li><a href=/2 data-did=two>Blue Mug</a></ol>
  steps:
    - Search for blue kettle and open the first result.
    - Search invoices for 1042.
    - Clear the search box
    - Verify there are 2 results
  did: q=blue kettle; submit s; one; q=1042; submit s; q=
  untrue:
    - Verify there are 3 results
    - Verify no results are shown

widgets:
  page: |
    <label>Status <select name=status><option>Open<option>Not paid<option>Paid</select></label>
    <label>Trees <select multiple name=trees><option>Oak<option>Ash<option>Elm<option>Yew</select></label>
    <fieldset><legend>Delivery</legend><label><input type=radio name=d value=slow>Standard</label>
      <label><input type=radio name=d value=fast>Express</label></fieldset>
    <label><input type=checkbox name=urgent style="display:none">Urgent</label>
    <button role=switch aria-checked=true data-did=flip onclick="this.ariaChecked = this.ariaChecked !== 'true'">Reminders</button>
    <button role=switch aria-checked=false>Stuck</button>
    <label>Due date <input type=date name=due></label> <label>Volume <input type=range name=volume></label>
    <div role=slider aria-label=Zoom tabindex=0 aria-valuenow=10
      onkeydown="this.ariaValueNow = +this.ariaValueNow + (event.key === 'ArrowRight' ? 5 : -5)">|</div>
    <p>Euro</p><span id=cl>Currency</span>
    <div role=combobox aria-labelledby=cl tabindex=0 id=cur onclick="setTimeout(() => pop.hidden = false, 150)">Pound</div>
    <ul role=listbox id=pop hidden onclick="did(cur.textContent = event.target.textContent); pop.hidden = true">
      <li role=option>Dollar<li role=option>Euro</ul>
    <label>City <input role=combobox id=city oninput="hits.hidden = false"></label>
    <ul role=listbox id=hits hidden onclick="did(city.value = event.target.textContent); hits.hidden = true">
      <li role=option>Leeds Dock<li role=option>Leeds</ul>
    <button data-did=submit>Submit</button>
  steps:
    - Set the status to "Paid".
    - Change currency to Euro
    - Choose Express from Delivery
    - Turn off Reminders
    - Turn off Reminders
    - Set the due date to March 3, 2027
    - Select Oak, Ash and Elm, then Submit
    - Select Urgent if not already selected.
    - Check Urgent
    - Uncheck Urgent
    - Set Volume to 80
    - Set Zoom to 35
    - Select Leeds from City
    - Choose a suggestion that starts with "Leeds D"
    - Verify Zoom is 35 and the due date is March 3, 2027
    - Verify Status shows Paid
    - Verify Express is checked
    - Verify Reminders is off
  did: status=Paid; Euro; d=fast; flip; due=2027-03-03; trees=Oak; trees=Oak+Ash; trees=Oak+Ash+Elm; submit; urgent=true; urgent=false; volume=80; Leeds; Leeds Dock
  untrue:
    - Verify Status is "Not paid"
    - Check Reminders is on
    - Verify Standard is selected
  refused:
    - Set the status to Overdue
    - Change currency to Yen
    - Turn on Stuck
    - Set the due date to whenever

shopping:
  page: |
    <div><div class=product><h3>Blue Kettle</h3><button data-did=kettle onclick="basket.hidden = false">Add to cart</button></div>
      <div class=product><h3>Red Mug</h3><button data-did=mug>Add to cart</button></div></div>
    <section id=basket hidden><h2>Summary</h2>
      <table><tr><th>Item<th>Quantity<tr><td>Tea<td><input type=number name=tea value=3>
        <tr><td>Blue Kettle<td><input type=number name=kettle value=1></table>
      <p>Total <b>$18.50</b></p></section>
  steps:
    - Add Blue Kettle to the basket
    - Verify the summary shows one Blue Kettle and a total of $18.50.
    - Increase the quantity of Tea by 2
    - Add Blue Kettle to the basket and increase its quantity to two.
  did: kettle; tea=5; kettle; kettle=2
  untrue:
    - Verify the summary shows one Blue Kettle and a total of $18.50.
    - Verify the summary shows two Blue Kettle and a total of $8.50.
    - Verify the summary shows Red Mug

referring back:
  page: |
    <form id=f onsubmit="list.insertRow().innerHTML = `<td>${t.value}<td>Paid<td><button onclick='this.closest(&quot;tr&quot;).remove()'>Delete</button>`">
      <h2>New invoice</h2><label>Title <input id=t></label><button>Create</button></form>
    <table id=list><tr><th>Invoice<th>Status<th><tr><td>May<td>Open<td><button>Delete</button></table>
  steps:
    - Type April into Title
    - Create it.
    - Verify its status is Paid.
    - Delete the invoice "April"
    - Verify the invoice is gone.
    - Set variable TREE to "Oak"
    - Remember the status of May as BEFORE.
    - Verify BEFORE is exactly "Open"
    - Verify BEFORE is exactly "Open"; the current value is "{{env:BEFORE}}".
    - Copy the status of May
    - Verify the clipboard contains "Open"
  untrue:
    - Verify BEFORE is exactly "open"; the current value is "{{env:BEFORE}}".

to-dos:
  page: |
    <form id=add><input name=todo placeholder="What needs doing?"></form>
    <ul><li><input type=checkbox name=milk> Buy milk<li><input type=checkbox name=call> Call home</ul>
    <button data-did=saved>Save changes</button>
  steps:
    - Type Pay rent and press Enter
    - Mark Buy milk as completed and save
  did: todo=Pay rent; submit add; milk=true; saved
