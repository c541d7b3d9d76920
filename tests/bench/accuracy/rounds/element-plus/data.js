import { reactive } from "vue";

export const categories = ["Access", "Earthmoving", "Garden", "Power"];
export const depots = ["Ashby", "Brookend", "Carrow"];
export const customers = ["Alder Roofing", "Bramble Landscapes", "Copperleaf Events", "Dunlin Builders"];
export const statusTypes = { Available: "success", "On hire": "warning", "In repair": "danger" };

export const store = reactive({
  equipment: [
    ["Mini digger", "Earthmoving", "Ashby", 145, "Available"],
    ["Scissor lift", "Access", "Brookend", 120, "On hire"],
    ["Diesel generator", "Power", "Ashby", 85, "Available"],
    ["Wood chipper", "Garden", "Carrow", 95, "In repair"],
    ["Plate compactor", "Earthmoving", "Brookend", 40, "Available"],
    ["Tower scaffold", "Access", "Carrow", 55, "On hire"],
    ["Lighting tower", "Power", "Brookend", 70, "Available"],
    ["Turf cutter", "Garden", "Ashby", 48, "Available"],
    ["Boom lift", "Access", "Ashby", 210, "On hire"],
    ["Site dumper", "Earthmoving", "Carrow", 110, "In repair"],
    ["Hedge trimmer", "Garden", "Brookend", 18, "Available"],
    ["Petrol generator", "Power", "Carrow", 35, "On hire"],
    ["Stump grinder", "Garden", "Ashby", 88, "Available"],
    ["Trench roller", "Earthmoving", "Brookend", 130, "Available"],
  ].map(([name, category, depot, rate, status], index) => (
    { code: `EQ-${101 + index}`, name, category, depot, rate, status })),
  jobs: [
    { id: "WJ-31", item: "Wood chipper", fault: "Blunt blades", urgent: true, done: false },
    { id: "WJ-32", item: "Site dumper", fault: "Hydraulic leak", urgent: false, done: false },
    { id: "WJ-33", item: "Boom lift", fault: "Annual inspection", urgent: false, done: false },
    { id: "WJ-28", item: "Turf cutter", fault: "Worn belt", urgent: false, done: true, rating: 5 },
  ],
});

const branch = (label, children) => ({ label, value: label, children });
const leaves = (...labels) => labels.map((label) => branch(label));

export const areas = [
  branch("North", [branch("Ashby", leaves("Mill Quarter", "Old Town")),
    branch("Brookend", leaves("Riverside", "Station Park"))]),
  branch("South", [branch("Carrow", leaves("Harbour", "Westgate"))]),
];

export const permissions = [
  branch("Hires", leaves("View hires", "Extend hires", "Cancel hires")),
  branch("Billing", leaves("View invoices", "Issue refunds")),
  branch("Stock", leaves("Edit rates", "Transfer items")),
];
