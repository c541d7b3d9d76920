import { Alert, Anchor, Badge, Button, Checkbox, Chip, Drawer, Group, MultiSelect, NumberInput, Pagination, Paper,
  Radio, SegmentedControl, Select, SimpleGrid, Stack, Stepper, Switch, Table, Text, TextInput, Title,
  UnstyledButton } from "@mantine/core";
import { DateInput, DatePicker } from "@mantine/dates";
import { isEmail, isNotEmpty, useForm } from "@mantine/form";
import { useSetState } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconChevronDown, IconChevronUp, IconSearch, IconSelector } from "@tabler/icons-react";
import dayjs from "dayjs";
import { useState } from "react";
import { BUILDINGS, pounds } from "./data.js";

const PAGE_SIZE = 8;
const NO_FILTER = { search: "", building: null, status: "All", parking: false };

/** @param {{rows: [string, string | number][]}} props */
const Facts = ({ rows }) => (
  <Table variant="vertical" withTableBorder><Table.Tbody>{rows.map(([name, value]) =>
    <Table.Tr key={name}><Table.Th w={160}>{name}</Table.Th><Table.Td>{value}</Table.Td></Table.Tr>)}
  </Table.Tbody></Table>
);

/** @param {{data: object}} props */
export function Units({ data }) {
  const [view, setView] = useSetState({ ...NO_FILTER, page: 1, sort: "name", sign: 1 });
  const [shown, setShown] = useState(null);
  const change = (part) => setView({ ...part, page: 1 });
  const rows = data.units.filter((unit) =>
    `${unit.name} ${unit.tenant}`.toLowerCase().includes(view.search.toLowerCase()) &&
    (!view.building || unit.building === view.building) && (!view.parking || unit.parking) &&
    (view.status === "All" || (view.status === "Let") === Boolean(unit.tenant)))
    .sort((a, b) => view.sign * String(a[view.sort]).localeCompare(String(b[view.sort]), "en", { numeric: true }));
  const sortable = (key, label) => {
    const Direction = view.sign > 0 ? IconChevronUp : IconChevronDown;
    return (
      <Table.Th><UnstyledButton onClick={() => change({ sort: key, sign: view.sort === key ? -view.sign : 1 })}>
        <Group gap={4}><Text fw={700} fz="sm">{label}</Text>
          {view.sort === key ? <Direction size={14} /> : <IconSelector size={14} />}</Group>
      </UnstyledButton></Table.Th>
    );
  };
  return (
    <Stack>
      <Title order={2}>Units</Title>
      <Group>
        <TextInput placeholder="Search unit or tenant" leftSection={<IconSearch size={16} />} value={view.search}
          onChange={(event) => change({ search: event.target.value })} />
        <Select placeholder="Building" data={BUILDINGS} clearable value={view.building}
          onChange={(building) => change({ building })} />
        <SegmentedControl data={["All", "Let", "Vacant"]} value={view.status} onChange={(status) => change({ status })} />
        <Switch label="With parking" checked={view.parking} onChange={(event) => change({ parking: event.target.checked })} />
        <Button variant="subtle" onClick={() => change(NO_FILTER)}>Reset filters</Button>
      </Group>
      <Table striped>
        <Table.Thead><Table.Tr>
          {sortable("name", "Unit")}<Table.Th>Building</Table.Th>{sortable("beds", "Bedrooms")}
          {sortable("rent", "Monthly rent")}<Table.Th>Tenant</Table.Th><Table.Th>Status</Table.Th>
        </Table.Tr></Table.Thead>
        <Table.Tbody>{rows.slice((view.page - 1) * PAGE_SIZE, view.page * PAGE_SIZE).map((unit) => (
          <Table.Tr key={unit.name}>
            <Table.Td><Anchor component="button" fz="sm" onClick={() => setShown(unit)}>{unit.name}</Anchor></Table.Td>
            <Table.Td>{unit.building}</Table.Td><Table.Td>{unit.beds}</Table.Td>
            <Table.Td>{pounds(unit.rent)}</Table.Td><Table.Td>{unit.tenant || "—"}</Table.Td>
            <Table.Td><Badge variant="light" color={unit.tenant ? "green" : "orange"}>{unit.tenant ? "Let" : "Vacant"}</Badge></Table.Td>
          </Table.Tr>))}
        </Table.Tbody>
      </Table>
      {!rows.length && <Text ta="center" c="dimmed">No units match these filters</Text>}
      <Group>
        <Pagination total={Math.ceil(rows.length / PAGE_SIZE)} value={view.page} onChange={(page) => setView({ page })} />
        <Text size="sm" c="dimmed">{rows.length} of {data.units.length} units</Text>
      </Group>
      <Drawer opened={Boolean(shown)} onClose={() => setShown(null)} position="right" title={shown && `Unit ${shown.name}`}>
        {shown && <Facts rows={[["Building", shown.building], ["Tenant", shown.tenant || "None"],
          ["Monthly rent", pounds(shown.rent)], ["Deposit", pounds(shown.deposit)], ["Parking", shown.parking ? "Yes" : "No"]]} />}
      </Drawer>
    </Stack>
  );
}

/** @param {{data: object, update: (part: object) => void}} props */
export function Viewings({ data, update }) {
  const [day, setDay] = useState("2025-06-09");
  const form = useForm({ initialValues: { applicant: "", unit: null, time: null } });
  const booked = data.viewings.filter((viewing) => viewing.day === day).sort((a, b) => a.time.localeCompare(b.time));
  const book = (values) => {
    update({ viewings: [...data.viewings, { ...values, day }] });
    notifications.show({ color: "green", title: "Viewing booked", message: `${values.applicant} will see ${values.unit} at ${values.time}` });
    form.reset();
  };
  return (
    <Stack>
      <Title order={2}>Viewings</Title>
      <Group align="start" gap="xl">
        <Paper withBorder p="sm"><DatePicker defaultDate={day} value={day} onChange={setDay} /></Paper>
        <Stack flex={1}>
          <Title order={4}>{dayjs(day).format("dddd D MMMM YYYY")}</Title>
          {booked.length ? <Table data={{ head: ["Time", "Applicant", "Unit"],
            body: booked.map(({ time, applicant, unit }) => [time, applicant, unit]) }} />
            : <Text c="dimmed">No viewings on this day</Text>}
          <Paper component="form" onSubmit={form.onSubmit(book)} withBorder p="md"><Stack align="start">
            <Group>
              <TextInput label="Applicant" {...form.getInputProps("applicant")} />
              <Select label="Unit" placeholder="Pick a unit" {...form.getInputProps("unit")}
                data={data.units.filter((unit) => !unit.tenant).map((unit) => unit.name)} />
            </Group>
            <Chip.Group {...form.getInputProps("time")}><Group gap="xs">
              {["09:00", "10:00", "11:00", "14:00", "15:00", "16:00"].map((time) =>
                <Chip key={time} value={time} disabled={booked.some((viewing) => viewing.time === time)}>{time}</Chip>)}
            </Group></Chip.Group>
            <Button type="submit" disabled={!Object.values(form.values).every(Boolean)}>Book viewing</Button>
          </Stack></Paper>
        </Stack>
      </Group>
    </Stack>
  );
}

/** @param {{data: object, update: (part: object) => void}} props */
export function Lease({ data, update }) {
  const [step, setStep] = useState(0);
  const rules = [{ name: isNotEmpty("Enter the tenant's name"), email: isEmail("Enter a valid email address") },
    { unit: isNotEmpty("Choose a unit"), start: isNotEmpty("Choose a start date") }];
  const form = useForm({ validate: rules[step], initialValues:
    { name: "", email: "", occupants: 1, unit: null, start: null, term: "12 months", extras: [], checked: false } });
  const lease = form.values;
  const rent = data.units.find((unit) => unit.name === lease.unit)?.rent ?? 0;
  const create = () => {
    update({ units: data.units.map((unit) => unit.name === lease.unit ? { ...unit, tenant: lease.name } : unit) });
    setStep(3);
  };
  return (
    <Stack maw={760}>
      <Title order={2}>New lease</Title>
      <Stepper active={step}>
        <Stepper.Step label="Tenant" description="Who is moving in"><SimpleGrid cols={2}>
          <TextInput label="Full name" withAsterisk {...form.getInputProps("name")} />
          <TextInput label="Email" withAsterisk {...form.getInputProps("email")} />
          <NumberInput label="Occupants" description="Including children" min={1} max={8} {...form.getInputProps("occupants")} />
        </SimpleGrid></Stepper.Step>
        <Stepper.Step label="Terms" description="Where and when"><SimpleGrid cols={2}>
          <Select label="Unit" withAsterisk searchable placeholder="Vacant units" {...form.getInputProps("unit")}
            data={data.units.filter((unit) => !unit.tenant).map((unit) => ({ value: unit.name, label: `${unit.name} ${unit.building}` }))} />
          <DateInput label="Start date" withAsterisk defaultDate="2025-07-01" {...form.getInputProps("start")} />
          <Radio.Group label="Length" {...form.getInputProps("term")}><Group mt="xs">
            {["6 months", "12 months", "24 months"].map((term) => <Radio key={term} value={term} label={term} />)}
          </Group></Radio.Group>
          <MultiSelect label="Extras" data={["Bike store", "Broadband", "Cleaning", "Furniture"]} {...form.getInputProps("extras")} />
        </SimpleGrid></Stepper.Step>
        <Stepper.Step label="Review" description="Check and create">
          <Facts rows={[["Tenant", lease.name], ["Occupants", lease.occupants], ["Unit", lease.unit],
            ["Starts", dayjs(lease.start).format("D MMMM YYYY")], ["Length", lease.term],
            ["Extras", lease.extras.join(", ") || "None"], ["Monthly rent", pounds(rent)]]} />
          <Checkbox mt="md" label="References have been checked" {...form.getInputProps("checked", { type: "checkbox" })} />
        </Stepper.Step>
        <Stepper.Completed><Alert color="green" title="Lease created">Unit {lease.unit} is now let to {lease.name}.</Alert></Stepper.Completed>
      </Stepper>
      {step < 3 && <Group>
        <Button variant="default" disabled={!step} onClick={() => setStep(step - 1)}>Back</Button>
        {step < 2 ? <Button onClick={() => form.validate().hasErrors || setStep(step + 1)}>Next step</Button>
          : <Button disabled={!lease.checked} onClick={create}>Create lease</Button>}
      </Group>}
    </Stack>
  );
}
