import { useState } from "react";
import {
  Button, Chip, Dialog, DialogActions, DialogContent, DialogContentText, DialogTitle, Stack,
  TextField,
} from "@mui/material";
import DeleteIcon from "@mui/icons-material/Delete";
import { DataGrid, GridActionsCellItem } from "@mui/x-data-grid";
import { Choice, CUSTOMERS, DEPOTS, useForm } from "./shared.jsx";

const COLORS = { Pending: "default", Paid: "success", Overdue: "error", Returned: "info" };
const STATUSES = Object.keys(COLORS);
const ORDERS = Array.from({ length: 23 }, (_, index) => ({
  id: `LH-${1001 + index}`, customer: CUSTOMERS[index * 3 % 7], depot: DEPOTS[index % 3],
  days: index * 5 % 9 + 1, total: 90 + (index * 7 + 4) % 23 * 35, status: STATUSES[index % 4],
}));

export default function Orders({ notify }) {
  const [rows, setRows] = useState(ORDERS);
  const [doomed, setDoomed] = useState(null);
  const [selection, setSelection] = useState({ type: "include", ids: new Set() });
  const { form, bind } = useForm({ search: "", status: "All" });
  const chosen = (row) => selection.ids.has(row.id) === (selection.type === "include");
  const markPaid = () => {
    setRows(rows.map((row) => chosen(row) ? { ...row, status: "Paid" } : row));
    notify(`${rows.filter(chosen).length} orders marked as paid`);
    setSelection({ type: "include", ids: new Set() });
  };
  const remove = () => {
    setRows(rows.filter((row) => row.id !== doomed));
    notify(`Order ${doomed} deleted`);
    setDoomed(null);
  };
  const update = (changed) => {
    setRows(rows.map((row) => row.id === changed.id ? changed : row));
    return changed;
  };
  const columns = [
    { field: "id", headerName: "Order", width: 120 },
    { field: "customer", headerName: "Customer", flex: 1 },
    { field: "depot", headerName: "Depot", width: 140 },
    { field: "days", headerName: "Days", type: "number", width: 110, editable: true },
    { field: "total", headerName: "Total", type: "number", width: 130,
      valueFormatter: (value) => `$${value}` },
    { field: "status", headerName: "Status", width: 140,
      renderCell: ({ value }) => <Chip size="small" label={value} color={COLORS[value]} /> },
    { field: "actions", type: "actions", width: 70, getActions: ({ id }) => [
      <GridActionsCellItem key="delete" icon={<DeleteIcon />} label="Delete"
        onClick={() => setDoomed(id)} />] },
  ];
  const shown = rows.filter((row) => ["All", row.status].includes(form.status)
    && row.customer.toLowerCase().includes(form.search.toLowerCase()));
  return (
    <Stack spacing={2}>
      <Stack direction="row" spacing={2}>
        <TextField size="small" placeholder="Search customers…" {...bind("search")} />
        <Choice size="small" label="Status" options={["All", ...STATUSES]} {...bind("status")} />
        <Button variant="contained" disabled={!rows.some(chosen)} onClick={markPaid}>
          Mark as paid
        </Button>
      </Stack>
      <div style={{ display: "flex", flexDirection: "column" }}>
        <DataGrid rows={shown} columns={columns} checkboxSelection disableRowSelectionOnClick
          rowHeight={40} pageSizeOptions={[5, 10, 25]} rowSelectionModel={selection}
          onRowSelectionModelChange={setSelection} processRowUpdate={update}
          initialState={{ pagination: { paginationModel: { pageSize: 10 } } }} />
      </div>
      <Dialog open={Boolean(doomed)} onClose={() => setDoomed(null)}>
        <DialogTitle>Delete order {doomed}?</DialogTitle>
        <DialogContent><DialogContentText>This cannot be undone.</DialogContentText></DialogContent>
        <DialogActions>
          <Button onClick={() => setDoomed(null)}>Cancel</Button>
          <Button color="error" onClick={remove}>Delete</Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}
