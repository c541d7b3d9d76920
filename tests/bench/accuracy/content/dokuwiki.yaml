# Page ID: wiki text. DokuWiki adds its own pages under wiki: and playground:.
start: |
  ====== Allotment Society ======
  Welcome to the members' handbook.

    * [[garden:plots|Plot register]]
    * [[garden:compost|Making compost]]
    * [[garden:watering|Watering rota]]
    * [[events:harvest|Harvest supper]]
    * [[seed_swap|Seed swap]]
garden:plots: |
  ====== Plot register ======
  ^ Plot ^ Crop ^ Area ^ Rent ^ Status ^ Notes ^
  | North | Potatoes | 120 | £45.00 | Paid | [[garden:compost|Read more]] |
  | South | Runner beans | 85 | £32.50 | Unpaid | [[garden:watering|Read more]] |
  | East | Rhubarb | 20 | £12.00 | Paid | [[events:harvest|Read more]] |
  | West | Sweet peas | 185 | £60.00 | Not paid | [[start|Read more]] |
garden:compost: |
  ====== Making compost ======
  A heap takes about six months.

  ===== What to add =====
    * Grass clippings
    * Coffee grounds
    * Cardboard

  ===== What to avoid =====
    * Cooked food
    * Bindweed roots

  ===== Turning the heap =====
  Turn it every three weeks with a fork.
garden:watering: |
  ====== Watering rota ======
  Fill the cans from the rain barrel. Hosepipes are not allowed.
events:harvest: |
  ====== Harvest supper ======
  Bring a dish to the shed on 20 September. Leftovers go in the compost.
