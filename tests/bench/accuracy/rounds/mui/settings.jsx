import { useState } from "react";
import {
  Accordion, AccordionDetails, AccordionSummary, Box, Button, FormControlLabel, FormGroup,
  IconButton, InputAdornment, Stack, Switch, Tab, Tabs, TextField, Typography,
} from "@mui/material";
import ExpandMoreIcon from "@mui/icons-material/ExpandMore";
import Visibility from "@mui/icons-material/Visibility";
import VisibilityOff from "@mui/icons-material/VisibilityOff";
import { useForm } from "./shared.jsx";

const POLICIES = {
  Cancellations: "Bookings can be cancelled free of charge up to 48 hours before the start.",
  "Late returns": "Each late day is charged at one and a half times the daily rate.",
  Deposits: "Deposits are refunded within 5 working days.",
};

export default function Settings({ notify }) {
  const [tab, setTab] = useState(0);
  const [shown, setShown] = useState(false);
  const { bind, tick } = useForm({
    display: "Nora Quillfeather", signature: "", code: "gate-4471", digest: true, sms: false,
    overdue: true,
  });
  return (
    <Stack spacing={3} sx={{ maxWidth: 640, alignItems: "stretch" }}>
      <Tabs value={tab} onChange={(_, value) => setTab(value)}>
        <Tab label="Profile" /><Tab label="Alerts" /><Tab label="Policies" />
        <Tab label="Billing" disabled />
      </Tabs>
      {tab === 0 && <>
        <TextField label="Display name" {...bind("display")} />
        <TextField label="Staff number" defaultValue="S-0042" disabled />
        <TextField label="Email signature" multiline rows={2} {...bind("signature")} />
        <TextField label="Door code" type={shown ? "text" : "password"} {...bind("code")}
          slotProps={{ input: { endAdornment: (
            <InputAdornment position="end">
              <IconButton aria-label="toggle visibility" onClick={() => setShown(!shown)}>
                {shown ? <VisibilityOff /> : <Visibility />}
              </IconButton>
            </InputAdornment>
          ) } }} />
      </>}
      {tab === 1 && (
        <FormGroup>
          <FormControlLabel control={<Switch {...tick("digest")} />} label="Weekly digest" />
          <FormControlLabel control={<Switch {...tick("sms")} />} label="SMS reminders" />
          <FormControlLabel control={<Switch {...tick("overdue")} />} label="Overdue warnings" />
        </FormGroup>
      )}
      {tab === 2 ? (
        <div>
          {Object.entries(POLICIES).map(([title, text], index) => (
            <Accordion key={title} defaultExpanded={index === 0}>
              <AccordionSummary expandIcon={<ExpandMoreIcon />}>
                <Typography component="span">{title}</Typography>
              </AccordionSummary>
              <AccordionDetails>{text}</AccordionDetails>
            </Accordion>
          ))}
        </div>
      ) : (
        <Box>
          <Button variant="contained" onClick={() => notify("Settings saved")}>Save changes</Button>
        </Box>
      )}
    </Stack>
  );
}
