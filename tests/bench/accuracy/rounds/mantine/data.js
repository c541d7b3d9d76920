/** @type {(keys: string[], rows: unknown[][]) => object[]} */
const records = (keys, rows) => rows.map((row) => Object.fromEntries(keys.map((key, i) => [key, row[i]])));

/** @type {(amount: number) => string} */
export const pounds = (amount) => `£${amount.toLocaleString("en-GB")}`;

export const BUILDINGS = ["Alder Court", "Canal House", "Maltings", "Quarry View"];
export const TRADES = ["Carpentry", "Drainage", "Electrical", "Glazing", "Heating", "Locks", "Plumbing", "Roofing"];
export const AREAS = ["Canalside", "Eastgate", "Northfield", "Old Town"];

export const SEED = {
  units: records(["name", "building", "beds", "rent", "tenant", "parking", "deposit"], [
    ["A1", "Alder Court", 1, 780, "Imogen Tarrow", false, 900],
    ["A2", "Alder Court", 2, 960, "Felix Ombury", true, 1100],
    ["A3", "Alder Court", 2, 985, "", true, 1130],
    ["A4", "Alder Court", 3, 1240, "Noor Haldwick", true, 1430],
    ["C1", "Canal House", 1, 845, "Tobias Wrenn", false, 970],
    ["C2", "Canal House", 2, 1120, "Priya Lanmore", true, 1290],
    ["C3", "Canal House", 3, 1475, "", true, 1700],
    ["M1", "Maltings", 1, 695, "", false, 800],
    ["M2", "Maltings", 2, 910, "Oskar Delvane", false, 1050],
    ["M3", "Maltings", 2, 935, "Hattie Quillon", true, 1075],
    ["M4", "Maltings", 4, 1690, "Marek Sollis", true, 1950],
    ["Q1", "Quarry View", 1, 720, "", false, 830],
    ["Q2", "Quarry View", 3, 1310, "Yara Pembrook", true, 1510],
    ["Q3", "Quarry View", 2, 1045, "", true, 1200]]),
  repairs: records(["id", "summary", "unit", "priority", "state"], [
    [311, "Boiler loses pressure", "C2", "Urgent", "Open"],
    [312, "Bathroom fan rattles", "A1", "Low", "Open"],
    [313, "Front door lock sticks", "M2", "Normal", "Open"],
    [314, "Damp patch in bedroom", "Q2", "Normal", "Open"],
    [315, "Cracked kitchen window", "A4", "Urgent", "Scheduled"],
    [316, "Gutter overflows", "M4", "Low", "Scheduled"],
    [309, "Oven element failed", "C1", "Normal", "Done"]]),
  charges: records(["tenant", "unit", "due", "paid"], [
    ["Imogen Tarrow", "A1", 780, 780], ["Felix Ombury", "A2", 960, 0], ["Noor Haldwick", "A4", 1240, 1240],
    ["Tobias Wrenn", "C1", 845, 400], ["Priya Lanmore", "C2", 1120, 0], ["Oskar Delvane", "M2", 910, 910],
    ["Hattie Quillon", "M3", 935, 0], ["Marek Sollis", "M4", 1690, 1690], ["Yara Pembrook", "Q2", 1310, 1310]]),
  contractors: records(["name", "trades", "area", "fee"], [
    ["Brightwire Ltd", ["Electrical"], "Eastgate", 65],
    ["Copperbend & Sons", ["Plumbing", "Heating"], "Old Town", 80],
    ["Ridgeway Slate", ["Roofing"], "Northfield", 95],
    ["Latch and Pane", ["Locks", "Glazing"], "Old Town", 55],
    ["Clearflow Services", ["Plumbing", "Drainage"], "Canalside", 70],
    ["Emberline Gas", ["Heating"], "Eastgate", 90]]),
  viewings: records(["day", "time", "applicant", "unit"], [
    ["2025-06-09", "10:00", "Lena Corvath", "A3"], ["2025-06-09", "14:00", "Idris Mallowby", "C3"],
    ["2025-06-12", "09:00", "Saskia Thorle", "M1"], ["2025-06-12", "11:00", "Bram Eddery", "Q3"],
    ["2025-06-12", "15:00", "Cleo Vantry", "A3"], ["2025-07-03", "16:00", "Rufus Ingleby", "Q1"]]),
  settings: { name: "Larkfield Lettings", phone: "01632 960418", labels: ["Student", "Guarantor"],
    alerts: ["Late rent", "New repair requests"], digest: "Weekly" },
};
