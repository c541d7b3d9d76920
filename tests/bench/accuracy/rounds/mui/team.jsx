import { useState } from "react";
import {
  Button, Checkbox, Dialog, DialogActions, DialogContent, DialogTitle, Fab, IconButton,
  ListItemText, Menu, MenuItem, Paper, Stack, Switch, Table, TableBody, TableCell, TableContainer,
  TableHead, TableRow, TextField, Tooltip,
} from "@mui/material";
import AddIcon from "@mui/icons-material/Add";
import EditIcon from "@mui/icons-material/Edit";
import MoreVertIcon from "@mui/icons-material/MoreVert";
import { Choice, DEPOTS, useForm } from "./shared.jsx";

const MEMBERS = [
  { id: 1, name: "Nora Quillfeather", role: "Manager", depots: ["Northgate"], active: true },
  { id: 2, name: "Idris Pemberlow", role: "Driver", depots: ["Riverside"], active: true },
  { id: 3, name: "Wren Halloway", role: "Technician", depots: ["Old Mill"], active: false },
  { id: 4, name: "Tobin Ashgrave", role: "Driver", depots: ["Northgate"], active: true },
];

function Editor({ member, save, close }) {
  const { form, bind } = useForm(member);
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={close}>
      <DialogTitle>{member.name ? "Edit member" : "Add member"}</DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ pt: 1 }}>
          <TextField required label="Full name" {...bind("name")} />
          <Choice label="Role" options={["Manager", "Driver", "Technician", "Clerk"]}
            {...bind("role")} />
          <TextField select label="Depots" {...bind("depots")}
            slotProps={{ select: { multiple: true, renderValue: (list) => list.join(", ") } }}>
            {DEPOTS.map((depot) => (
              <MenuItem key={depot} value={depot}>
                <Checkbox checked={form.depots.includes(depot)} /><ListItemText primary={depot} />
              </MenuItem>
            ))}
          </TextField>
        </Stack>
      </DialogContent>
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <Button disabled={!form.name} onClick={() => save(form)}>Save</Button>
      </DialogActions>
    </Dialog>
  );
}

export default function Team({ notify }) {
  const [members, setMembers] = useState(MEMBERS);
  const [edited, setEdited] = useState(null);
  const [menu, setMenu] = useState(null);
  const without = ({ id }) => members.filter((member) => member.id !== id);
  const save = (member) => {
    setMembers([...without(member), member].sort((a, b) => a.id - b.id));
    setEdited(null);
  };
  const finish = (text) => {
    notify(text);
    setMenu(null);
  };
  const remove = () => {
    setMembers(without(menu.member));
    finish(`${menu.member.name} was removed`);
  };
  return (
    <>
      <TableContainer component={Paper}>
        <Table>
          <TableHead>
            <TableRow>
              {["Name", "Role", "Depots", "Active", "Actions"].map((label) => (
                <TableCell key={label}>{label}</TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {members.map((member) => (
              <TableRow key={member.id}>
                <TableCell component="th" scope="row">{member.name}</TableCell>
                <TableCell>{member.role}</TableCell>
                <TableCell>{member.depots.join(", ")}</TableCell>
                <TableCell>
                  <Switch checked={member.active}
                    onChange={() => save({ ...member, active: !member.active })} />
                </TableCell>
                <TableCell>
                  <Tooltip title="Edit">
                    <IconButton onClick={() => setEdited(member)}><EditIcon /></IconButton>
                  </Tooltip>
                  <IconButton onClick={(event) => setMenu({ anchor: event.currentTarget, member })}>
                    <MoreVertIcon />
                  </IconButton>
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </TableContainer>
      {menu && (
        <Menu open anchorEl={menu.anchor} onClose={() => setMenu(null)}>
          <MenuItem onClick={() => finish(`Reset link sent to ${menu.member.name}`)}>
            Reset password
          </MenuItem>
          <MenuItem onClick={remove}>Remove</MenuItem>
        </Menu>
      )}
      <Fab color="primary" aria-label="add" sx={{ position: "fixed", right: 24, bottom: 24 }}
        onClick={() => setEdited({ id: Date.now(), name: "", role: "", depots: [], active: true })}>
        <AddIcon />
      </Fab>
      {edited && <Editor member={edited} save={save} close={() => setEdited(null)} />}
    </>
  );
}
