# Model-written pages and sentences that the built-in resolver declines.
# An instruction is followed by a plain check of what it should have done.
# A claim is true of its page, and false once `twin` has replaced one text with another.
pages:
  account: |
    <h1>Account</h1>
    <form onsubmit="out.textContent = `Saved ${nick.value}, ${lang.value}, news ${news.checked}`;
                    return false">
      <p><label>Nickname <input id=nick value=Sam></label>
      <p><label>Language <select id=lang><option>English<option>French<option>German</select></label>
      <p><label><input type=checkbox id=news checked> Send me the newsletter</label>
      <p><button>Save changes</button>
      <button type=button onclick="out.textContent = 'Signed out'">Log out</button>
      <button type=button disabled>Close account</button>
    </form>
    <p>Plan: Premium</p><p id=out role=status></p>
  basket: |
    <h1>Basket</h1>
    <table><tr><th>Item<th>Price<th>Stock<th></tr>
      <tr><td>Kettle<td>$40<td>Available<td><button>Remove</button>
      <tr><td>Toaster<td>$25<td>Sold out<td><button>Remove</button>
      <tr><td>Mug<td>$6<td>Available<td><button>Remove</button>
    </table>
    <p>Total: $71</p>
    <label>Voucher <input id=voucher></label>
    <a href="#" onclick="out.textContent = 'Payment details'">Proceed to checkout</a>
    <p id=out role=status></p>
    <script>
      for (const button of document.querySelectorAll("td button"))
        button.onclick = () => button.closest("tr").remove();
    </script>
  receipt: |
    <h1>Thank you for your order!</h1>
    <p role=alert>Your payment was accepted.</p>
    <p>Order number: 48213</p><p>Delivery: Tuesday</p>
    <ul><li>Kettle<li>Mug</ul>
    <a href="#" onclick="out.textContent = 'Help centre'">Contact support</a>
    <button onclick="out.textContent = 'Invoice sent'">Email invoice</button>
    <p id=out role=status></p>

instructions:
  - {page: account, step: Get me signed off from here, then: Verify "Signed out" appears}
  - {page: account, step: 'I want to be known as "Robin" from now on', then: Verify the Nickname field is Robin}
  - {page: account, step: I would rather read the site in French, then: Verify the Language field is French}
  - {page: account, step: Put a stop to those newsletter mails, then: Verify "Send me the newsletter" is unchecked}
  - {page: account, step: Make my changes stick, then: 'Verify "Saved Sam" appears'}
  - {page: basket, step: I changed my mind about the Toaster so take it out, then: Verify Toaster is not shown and Kettle is shown and Mug is shown}
  - {page: basket, step: Head off to pay for all this, then: Verify "Payment details" appears}
  - {page: basket, step: 'Pop "SPRING10" in wherever discounts go', then: Verify the Voucher field is SPRING10}
  - {page: receipt, step: Have the bill mailed to me, then: Verify "Invoice sent" appears}
  - {page: receipt, step: Reach out to someone who can help, then: Verify "Help centre" appears}

claims:
  - {page: account, step: Make sure "Premium" turns up somewhere, twin: [Premium, Basic]}
  - {page: account, step: Verify it looks like I am getting the newsletter, twin: [" checked>", ">"]}
  - {page: account, step: Verify there seems to be no way to close the account, twin: [" disabled", ""]}
  - {page: basket, step: Make sure "Blender" can be found nowhere, twin: [Mug, Blender]}
  - {page: basket, step: Verify the whole lot comes to $71, twin: [$71, $17]}
  - {page: basket, step: Verify it seems the Toaster cannot be had right now, twin: [Sold out, Available]}
  - {page: basket, step: Verify the Kettle looks to be the dearest thing here, twin: [$40, $4]}
  - {page: receipt, step: Verify it seems that the payment went through, twin: [accepted, declined]}
  - {page: receipt, step: Verify the goods seem due to arrive on Tuesday, twin: [Tuesday, Friday]}
  - {page: receipt, step: Verify the page comes across as grateful, twin: [Thank you for your order!, Error 500]}
