import { useState } from "react";
import {
  ArrowUpDown, ChevronDown, ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Ellipsis,
} from "lucide-react";
import {
  Badge, Button, Checkbox, Confirm, Dialog, INPUT, Menu, MenuCheck, MenuItem, Select, useToast,
} from "./ui.jsx";

const INVOICES = [
  ["Alder Books", "Paid", 1250], ["Brightmoor Dental", "Pending", 480],
  ["Cinder Coffee", "Overdue", 2150], ["Dunlin Travel", "Draft", 920],
  ["Elmstead Farms", "Paid", 3400], ["Foxglove Florist", "Pending", 175],
  ["Alder Books", "Overdue", 640], ["Gannet Marine", "Paid", 7800],
  ["Hollin Cycles", "Pending", 1320], ["Cinder Coffee", "Paid", 95],
  ["Ivory Lane Bakery", "Overdue", 560], ["Juniper Yoga", "Draft", 2700],
].map(([Client, Status, Amount], index) => (
  { Invoice: `INV-${1001 + index}`, Client, Status, Due: `Mar ${2 * index + 3}, 2031`, Amount }));
const COLUMNS = ["Invoice", "Client", "Status", "Due", "Amount"];
const toggled = (list, item) => (
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

function cell(row, column) {
  if (column === "Status") return <Badge>{row.Status}</Badge>;
  return column === "Amount" ? `$${row.Amount.toLocaleString("en-US")}.00` : row[column];
}

export function Invoices() {
  const toast = useToast();
  const [rows, setRows] = useState(INVOICES);
  const [query, setQuery] = useState("");
  const [status, setStatus] = useState("All statuses");
  const [order, setOrder] = useState(0);
  const [size, setSize] = useState("5");
  const [wanted, setPage] = useState(1);
  const [hidden, setHidden] = useState([]);
  const [picked, setPicked] = useState([]);
  const [viewed, setViewed] = useState(null);
  const [doomed, setDoomed] = useState(null);
  const found = rows.filter((row) => row.Client.toLowerCase().includes(query.toLowerCase()) &&
    ["All statuses", row.Status].includes(status)).sort((a, b) => order * (a.Amount - b.Amount));
  const pages = Math.max(1, Math.ceil(found.length / size));
  const page = Math.min(wanted, pages);
  const shown = found.slice((page - 1) * size, page * size);
  const columns = COLUMNS.filter((column) => !hidden.includes(column));
  const pay = (ids) => {
    setRows(rows.map((row) => (ids.includes(row.Invoice) ? { ...row, Status: "Paid" } : row)));
    setPicked([]);
    toast(`${ids.length > 1 ? `${ids.length} invoices` : ids[0]} marked as paid`);
  };
  return (
    <>
      <div className="flex items-center gap-2">
        <div className="w-64">
          <input className={INPUT} placeholder="Filter clients..." value={query}
            onChange={(event) => setQuery(event.target.value)} />
        </div>
        <div className="mr-auto w-40">
          <Select value={status} onValueChange={setStatus}
            options={["All statuses", "Draft", "Pending", "Overdue", "Paid"]} />
        </div>
        <Button disabled={!picked.length} onClick={() => pay(picked)}>Record payment</Button>
        <Menu trigger={<Button look="outline">Columns<ChevronDown /></Button>}>
          {COLUMNS.slice(1).map((column) => (
            <MenuCheck key={column} checked={!hidden.includes(column)}
              onCheckedChange={() => setHidden(toggled(hidden, column))}>{column}</MenuCheck>
          ))}
        </Menu>
      </div>
      <table className="w-full border">
        <thead>
          <tr>
            <th>
              <Checkbox aria-label="Select all"
                checked={shown.length > 0 && shown.every((row) => picked.includes(row.Invoice))}
                onCheckedChange={(on) => setPicked(on ? shown.map((row) => row.Invoice) : [])} />
            </th>
            {columns.map((column) => (
              <th key={column}>
                {column === "Amount" ? (
                  <button className="flex items-center gap-1"
                    onClick={() => setOrder(order === 1 ? -1 : 1)}>
                    Amount<ArrowUpDown size={14} />
                  </button>
                ) : column}
              </th>
            ))}
            <th />
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.Invoice} className="border-t">
              <td>
                <Checkbox aria-label="Select row" checked={picked.includes(row.Invoice)}
                  onCheckedChange={() => setPicked(toggled(picked, row.Invoice))} />
              </td>
              {columns.map((column) => <td key={column}>{cell(row, column)}</td>)}
              <td>
                <Menu trigger={
                  <Button look="icon">
                    <span className="sr-only">Open menu</span><Ellipsis />
                  </Button>
                }>
                  <MenuItem onSelect={() => setViewed(row)}>View details</MenuItem>
                  <MenuItem disabled={row.Status === "Paid"} onSelect={() => pay([row.Invoice])}>
                    Mark as paid
                  </MenuItem>
                  <MenuItem onSelect={() => setDoomed(row)}>Delete</MenuItem>
                </Menu>
              </td>
            </tr>
          ))}
          {!shown.length && (
            <tr><td colSpan={7} className="h-24 border-t text-center">No results.</td></tr>
          )}
        </tbody>
      </table>
      <div className="flex items-center gap-2">
        <div className="grow text-zinc-500">{picked.length} of {found.length} row(s) selected.</div>
        <p>Rows per page</p>
        <div className="w-20">
          <Select options={["5", "10", "20"]} value={size} onValueChange={setSize} />
        </div>
        <div className="px-4">Page {page} of {pages}</div>
        {[["first", ChevronsLeft, 1], ["previous", ChevronLeft, Math.max(1, page - 1)],
          ["next", ChevronRight, Math.min(pages, page + 1)], ["last", ChevronsRight, pages],
        ].map(([name, Icon, target]) => (
          <Button key={name} look="outline" disabled={target === page}
            onClick={() => setPage(target)}>
            <span className="sr-only">Go to {name} page</span><Icon />
          </Button>
        ))}
      </div>
      {viewed && (
        <Dialog sheet title={`Invoice ${viewed.Invoice}`} onClose={() => setViewed(null)}>
          {COLUMNS.slice(1).map((column) => (
            <div key={column} className="flex justify-between">
              <span className="text-zinc-500">{column}</span><span>{cell(viewed, column)}</span>
            </div>
          ))}
        </Dialog>
      )}
      {doomed && (
        <Confirm title={`Delete ${doomed.Invoice}?`} action="Delete" onClose={() => setDoomed(null)}
          onConfirm={() => {
            setRows(rows.filter((row) => row !== doomed));
            toast(`${doomed.Invoice} deleted`);
          }} />
      )}
    </>
  );
}
