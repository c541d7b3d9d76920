import { useId, useState } from "react";
import { FormControl, InputLabel, MenuItem, Select } from "@mui/material";

export const CUSTOMERS = ["Bramble Bakery", "Copperleaf Events", "Fernhill School",
  "Moss & Marrow", "Otterbank Builders", "Quillon Theatre", "Tidewater Films"];
export const DEPOTS = ["Northgate", "Riverside", "Old Mill"];
export const EQUIPMENT = [
  { name: "Party Tent", category: "Outdoor", price: 120, stars: 4, stock: 6 },
  { name: "Patio Heater", category: "Outdoor", price: 35, stars: 3, stock: 0 },
  { name: "Projector", category: "Audio & video", price: 60, stars: 5, stock: 4 },
  { name: "PA Speaker", category: "Audio & video", price: 45, stars: 2, stock: 9 },
  { name: "Generator", category: "Tools", price: 150, stars: 4, stock: 2 },
  { name: "Floor Sander", category: "Tools", price: 80, stars: 3, stock: 3 },
];

export const toggled = (list, item) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

export function useForm(initial) {
  const [form, setForm] = useState(initial);
  const set = (key, value) => setForm((old) => ({ ...old, [key]: value }));
  const bind = (key) => ({
    name: key, value: form[key], onChange: (event) => set(key, event.target.value),
  });
  const tick = (key) => ({
    name: key, checked: form[key], onChange: (event) => set(key, event.target.checked),
  });
  return { form, set, bind, tick };
}

export function Choice({ label, options, size, ...props }) {
  const id = useId();
  return (
    <FormControl size={size} sx={{ minWidth: 180 }}>
      <InputLabel id={id}>{label}</InputLabel>
      <Select labelId={id} label={label} {...props}>
        {options.map((option) => <MenuItem key={option} value={option}>{option}</MenuItem>)}
      </Select>
    </FormControl>
  );
}
