export const ORDERS = [
  ["Birch Cafe", "Pending", 12, 480, "2025-03-02"],
  ["Copper Kettle", "Shipped", 30, 1250, "2025-03-03"],
  ["Dune Bakery", "Delivered", 4, 96, "2025-03-04"],
  ["Elm Street Deli", "Pending", 18, 720, "2025-03-06"],
  ["Fable Bistro", "Cancelled", 7, 310, "2025-03-07"],
  ["Garnet Hotel", "Shipped", 64, 3400, "2025-03-09"],
  ["Birch Cafe", "Delivered", 9, 275, "2025-03-10"],
  ["Heron Canteen", "Pending", 22, 890, "2025-03-12"],
  ["Ivy Tearoom", "Delivered", 2, 58, "2025-03-13"],
  ["Juniper Bar", "Shipped", 15, 640, "2025-03-15"],
  ["Copper Kettle", "Pending", 41, 1900, "2025-03-17"],
  ["Kiln Pizzeria", "Delivered", 11, 415, "2025-03-18"],
].map(([customer, status, cases, total, placed], index) => (
  { key: `SO-${1001 + index}`, customer, status, cases, total, placed }));

export const STATUS_COLOURS = {
  Pending: "gold", Shipped: "blue", Delivered: "green", Cancelled: "red",
};

export const PRODUCTS = [
  ["House Espresso", "Coffee", 24, 140, true],
  ["Decaf Filter", "Coffee", 21, 0, false],
  ["Earl Grey", "Tea", 12, 85, true],
  ["Jasmine Pearls", "Tea", 19, 16, true],
  ["Paper Cups", "Cups", 8, 900, true],
  ["Kraft Boxes", "Boxes", 14, 320, false],
].map(([key, category, price, stock, listed]) => ({ key, category, price, stock, listed }));

const branch = (title, ...leaves) => (
  { title, key: title, children: leaves.map((leaf) => ({ title: leaf, key: leaf })) });

export const CATEGORIES = [
  branch("Beverages", "Coffee", "Tea"),
  branch("Packaging", "Cups", "Boxes"),
  branch("Cleaning", "Detergents", "Cloths"),
];

export const options = (...labels) => labels.map((label) => ({ label, value: label }));

const place = (label, children) => ({ label, value: label, children });

export const DESTINATIONS = [
  place("France", [place("Brittany", options("Brest", "Rennes")),
    place("Normandy", options("Caen", "Rouen"))]),
  place("Spain", [place("Andalusia", options("Malaga", "Seville")),
    place("Galicia", options("Lugo", "Vigo"))]),
];

export const money = (amount) => `$${amount.toLocaleString("en-US")}.00`;
