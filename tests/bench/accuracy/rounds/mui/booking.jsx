import { useState } from "react";
import dayjs from "dayjs";
import {
  Alert, AlertTitle, Autocomplete, Button, Checkbox, FormControl, FormControlLabel, FormLabel,
  Paper, Radio, RadioGroup, Stack, Step, StepLabel, Stepper, TextField, Typography,
} from "@mui/material";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { Choice, CUSTOMERS, DEPOTS, EQUIPMENT, useForm } from "./shared.jsx";

export default function Booking() {
  const [step, setStep] = useState(0);
  const [tried, setTried] = useState(false);
  const { form, set, bind, tick } = useForm({
    customer: null, email: "", items: [], depot: "", transport: "Pickup", terms: false,
    start: dayjs("2031-03-10"), end: dayjs("2031-03-12"),
  });
  const noCustomer = !form.customer && "Customer is required";
  const badEmail = !/^\S+@\S+\.\S+$/.test(form.email) && "Enter a valid email address";
  const fault = (text) => tried && text ? { error: true, helperText: text } : {};
  const next = () => noCustomer || badEmail ? setTried(true) : setStep(step + 1);
  return (
    <Paper sx={{ p: 3, maxWidth: 760 }}>
      <Stepper activeStep={step} sx={{ mb: 3 }}>
        {["Contact", "Hire details", "Review"].map((label) => (
          <Step key={label}><StepLabel>{label}</StepLabel></Step>
        ))}
      </Stepper>
      <Stack spacing={2}>
        {step === 0 && <>
          <Autocomplete options={CUSTOMERS} value={form.customer}
            onChange={(_, value) => set("customer", value)} renderInput={(params) => (
              <TextField {...params} required label="Customer" {...fault(noCustomer)} />)} />
          <TextField required label="Email" {...bind("email")} {...fault(badEmail)} />
        </>}
        {step === 1 && <>
          <Autocomplete multiple options={EQUIPMENT.map(({ name }) => name)} value={form.items}
            onChange={(_, value) => set("items", value)}
            renderInput={(params) => <TextField {...params} label="Equipment" />} />
          <Stack direction="row" spacing={2}>
            <DatePicker label="Start date" name="start" value={form.start}
              onChange={(value) => set("start", value)} />
            <DatePicker label="Return date" name="end" value={form.end}
              onChange={(value) => set("end", value)} />
          </Stack>
          <Choice label="Depot" options={DEPOTS} {...bind("depot")} />
          <FormControl>
            <FormLabel id="transport">Transport</FormLabel>
            <RadioGroup row aria-labelledby="transport" {...bind("transport")}>
              {["Pickup", "Standard delivery", "Express delivery"].map((label) => (
                <FormControlLabel key={label} value={label} control={<Radio />} label={label} />
              ))}
            </RadioGroup>
          </FormControl>
        </>}
        {step === 2 && <>
          {Object.entries({
            Customer: form.customer, Equipment: form.items.join(", "), Depot: form.depot,
            From: form.start?.format("MMM D, YYYY"), Until: form.end?.format("MMM D, YYYY"),
            Transport: form.transport,
          }).map(([label, value]) => (
            <Stack key={label} direction="row">
              <Typography color="text.secondary" sx={{ width: 140 }}>{label}</Typography>
              <Typography>{value || "None"}</Typography>
            </Stack>
          ))}
          <FormControlLabel control={<Checkbox {...tick("terms")} />}
            label="The customer accepts the hire terms" />
        </>}
        {step === 3 ? (
          <Alert severity="success">
            <AlertTitle>Booking confirmed</AlertTitle>
            Reference LH-1024. A copy was sent to {form.email}.
          </Alert>
        ) : (
          <Stack direction="row" sx={{ justifyContent: "space-between" }}>
            <Button disabled={step === 0} onClick={() => setStep(step - 1)}>Back</Button>
            <Button variant="contained" disabled={step === 2 && !form.terms} onClick={next}>
              {step === 2 ? "Confirm booking" : "Next"}
            </Button>
          </Stack>
        )}
      </Stack>
    </Paper>
  );
}
