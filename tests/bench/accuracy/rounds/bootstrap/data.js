export const products = [
  ["Storm Lantern", "Lighting", 24, 18, "lightbulb", "Forty hours on one charge."],
  ["Enamel Mug", "Kitchen", 8.5, 64, "cup-hot", "Holds 350 ml, safe on a flame."],
  ["Ridge Backpack", "Bags", 79, 12, "backpack2", "Thirty litres with a rain cover.", 95],
  ["Brass Compass", "Navigation", 32, 0, "compass", "Liquid damped, with a lid."],
  ["Pocket Stove", "Kitchen", 45, 3, "fire", "Boils a litre in four minutes."],
  ["Canvas Duffel", "Bags", 58, 21, "duffle", "Waxed cotton, leather handles."],
  ["Trail Map Set", "Navigation", 14, 40, "map", "Six waterproof sheets."],
  ["Field Binoculars", "Navigation", 120, 4, "binoculars", "Light and fog proof.", 140],
].map(([name, category, price, stock, icon, text, was]) => (
  { name, category, price, stock, icon, text, was, listed: true }));

const customers = [
  "Mira Oakhollow", "Tobin Ashgrave", "Lena Farrowby", "Caspar Windlow", "Odile Marchbank",
  "Ravi Thornmere", "Ines Coldbrook", "Bram Elderwick", "Yuna Pellgrove", "Anton Brackwell",
  "Zara Quillfeather",
];
const statuses = ["Pending", "Paid", "Shipped", "Shipped", "Paid", "Refunded", "Shipped"];

export const orders = Array.from({ length: 27 }, (_, index) => {
  const product = products[(index * 3) % 8];
  const quantity = 1 + (index % 5);
  return {
    number: 1027 - index,
    customer: customers[index % 11],
    date: `2025-03-${String(28 - index).padStart(2, "0")}`,
    status: statuses[index % 7],
    item: `${quantity} × ${product.name}`,
    total: quantity * product.price,
  };
});
