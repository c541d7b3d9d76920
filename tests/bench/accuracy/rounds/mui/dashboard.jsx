import { useState } from "react";
import {
  Alert, Button, Card, CardActions, CardContent, Checkbox, LinearProgress, List, ListItem,
  ListItemButton, ListItemIcon, ListItemText, Paper, Stack, ToggleButton, ToggleButtonGroup,
  Typography,
} from "@mui/material";
import { toggled } from "./shared.jsx";

const FIGURES = {
  Week: ["$4,280", 18, 3], Month: ["$17,950", 74, 9], Year: ["$203,400", 861, 42],
};
const TASKS = ["Inspect returned tents", "Call the insurer", "Refuel the vans",
  "Count spare cables"];

export default function Dashboard({ go }) {
  const [period, setPeriod] = useState("Week");
  const [warning, setWarning] = useState(true);
  const [done, setDone] = useState([TASKS[1]]);
  return (
    <Stack spacing={2}>
      {warning && (
        <Alert severity="warning" onClose={() => setWarning(false)}>
          The Riverside depot is closed on Friday for stocktaking.
        </Alert>
      )}
      <ToggleButtonGroup exclusive size="small" color="primary" value={period}
        onChange={(_, value) => value && setPeriod(value)}>
        {Object.keys(FIGURES).map((key) => (
          <ToggleButton key={key} value={key}>{key}</ToggleButton>
        ))}
      </ToggleButtonGroup>
      <Stack direction="row" spacing={2}>
        {[["Revenue", "/orders"], ["Bookings", "/orders"], ["Repairs", "/catalog"]].map(
          ([label, to], index) => (
            <Card key={label} sx={{ flex: 1 }}>
              <CardContent>
                <Typography color="text.secondary">{label}</Typography>
                <Typography variant="h4" component="div">{FIGURES[period][index]}</Typography>
              </CardContent>
              <CardActions><Button size="small" onClick={() => go(to)}>View</Button></CardActions>
            </Card>
          ))}
      </Stack>
      <Paper sx={{ p: 2 }}>
        <Typography variant="h6">Daily tasks</Typography>
        <Typography variant="body2">{done.length} of {TASKS.length} done</Typography>
        <LinearProgress variant="determinate" value={100 * done.length / TASKS.length} />
        <List dense>
          {TASKS.map((task, index) => (
            <ListItem key={task} disablePadding>
              <ListItemButton onClick={() => setDone(toggled(done, task))}>
                <ListItemIcon>
                  <Checkbox edge="start" size="small" checked={done.includes(task)} tabIndex={-1}
                    slotProps={{ input: { "aria-labelledby": `task-${index}` } }} />
                </ListItemIcon>
                <ListItemText id={`task-${index}`} primary={task} />
              </ListItemButton>
            </ListItem>
          ))}
        </List>
      </Paper>
    </Stack>
  );
}
