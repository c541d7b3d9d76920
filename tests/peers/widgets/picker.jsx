import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { createRoot } from "react-dom/client";
import { add } from "./page.js";

// On a phone its calendar is a dialog, and on a desktop a popper.
createRoot(add("<div></div>")).render(
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <DatePicker label="Hired" />
  </LocalizationProvider>);
