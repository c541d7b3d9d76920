import { Accordion, Alert, Badge, Button, Checkbox, Group, Modal, NumberInput, Paper, Progress, Radio, Select, SimpleGrid,
  Stack, Switch, Table, Tabs, TagsInput, Text, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import { BUILDINGS, pounds } from "./data.js";

const NOTICES = [["Lift servicing", "The Canal House lift is out of use on 17 June from 8am to noon."],
  ["Bin collection", "Maltings bins are now collected on Thursdays."],
  ["Fire alarm tests", "Alarms at Alder Court are tested every Monday at 11am."]];

/** @type {(charges: object[]) => number} */
const outstanding = (charges) => charges.reduce((sum, { due, paid }) => sum + due - paid, 0);

/** @param {{data: object}} props */
export function Overview({ data: { units, repairs, charges } }) {
  const [warned, setWarned] = useState(true);
  const figures = [["Units let", units.filter((unit) => unit.tenant).length],
    ["Vacant units", units.filter((unit) => !unit.tenant).length],
    ["Open repairs", repairs.filter((repair) => repair.state === "Open").length],
    ["Rent outstanding", pounds(outstanding(charges))]];
  return (
    <Stack>
      <Title order={2}>Overview</Title>
      {warned && <Alert color="yellow" title="Gas certificates due" withCloseButton onClose={() => setWarned(false)}>
        Two certificates at Quarry View expire on 30 June.</Alert>}
      <SimpleGrid cols={4}>{figures.map(([name, value]) =>
        <Paper key={name} withBorder p="md"><Text size="sm" c="dimmed">{name}</Text><Text fz={26} fw={700}>{value}</Text></Paper>)}
      </SimpleGrid>
      <SimpleGrid cols={2}>
        <Paper withBorder p="md"><Title order={4}>Occupancy</Title>{BUILDINGS.map((building) => {
          const own = units.filter((unit) => unit.building === building);
          const percent = Math.round(100 * own.filter((unit) => unit.tenant).length / own.length);
          return <div key={building}><Group justify="space-between" mt="sm"><Text size="sm">{building}</Text>
            <Text size="sm">{percent}%</Text></Group><Progress value={percent} /></div>;
        })}</Paper>
        <Paper withBorder p="md"><Title order={4}>Notices</Title><Accordion>{NOTICES.map(([title, text]) =>
          <Accordion.Item key={title} value={title}>
            <Accordion.Control>{title}</Accordion.Control><Accordion.Panel>{text}</Accordion.Panel>
          </Accordion.Item>)}
        </Accordion></Paper>
      </SimpleGrid>
    </Stack>
  );
}

/** @param {{data: object, update: (part: object) => void}} props */
export function Rent({ data: { charges }, update }) {
  const [selected, setSelected] = useState([]);
  const [paying, setPaying] = useState(null);
  const form = useForm({ initialValues: { amount: "", method: "Bank transfer" }, validate: { amount: (amount) =>
    amount > 0 && amount <= outstanding([paying]) ? null : `Enter an amount up to ${pounds(outstanding([paying]))}` } });
  const pay = ({ amount }) => {
    update({ charges: charges.map((charge) => charge === paying ? { ...charge, paid: charge.paid + amount } : charge) });
    setPaying(null);
  };
  const remind = () => {
    notifications.show({ title: "Statements sent", message: `Emailed to ${selected.length} of ${charges.length} tenants` });
    setSelected([]);
  };
  const toggle = (unit) => setSelected(selected.includes(unit) ? selected.filter((other) => other !== unit) : [...selected, unit]);
  const status = ({ due, paid }) => {
    if (paid === due) return <Badge color="green">Paid</Badge>;
    return paid ? <Badge color="orange">Partial</Badge> : <Badge color="red">Overdue</Badge>;
  };
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={2}>Rent for June 2025</Title>
        <Group><Text size="sm">{selected.length} selected</Text>
          <Button disabled={!selected.length} onClick={remind}>Send statements</Button></Group>
      </Group>
      <Table data={{ head: ["", "Tenant", "Unit", "Due", "Received", "Balance", "Status", ""], body: charges.map((charge) => [
        <Checkbox aria-label="Select row" checked={selected.includes(charge.unit)} onChange={() => toggle(charge.unit)} />,
        charge.tenant, charge.unit, pounds(charge.due), pounds(charge.paid), pounds(outstanding([charge])), status(charge),
        charge.paid < charge.due &&
          <Button size="compact-xs" variant="light" onClick={() => { form.reset(); setPaying(charge); }}>Record payment</Button>]) }} />
      <Text fw={600}>Total outstanding: {pounds(outstanding(charges))}</Text>
      <Modal opened={Boolean(paying)} onClose={() => setPaying(null)} title={paying && `Payment from ${paying.tenant}`}>
        <form onSubmit={form.onSubmit(pay)}><Stack>
          <NumberInput label="Amount" prefix="£" data-autofocus {...form.getInputProps("amount")} />
          <Select label="Method" allowDeselect={false} data={["Bank transfer", "Card", "Cash", "Cheque"]} {...form.getInputProps("method")} />
          <Button type="submit">Save payment</Button>
        </Stack></form>
      </Modal>
    </Stack>
  );
}

/** @param {{data: object, update: (part: object) => void}} props */
export function Settings({ data, update }) {
  const form = useForm({ initialValues: data.settings });
  const save = (settings) => {
    update({ settings });
    form.resetDirty();
    notifications.show({ color: "green", message: "Settings saved" });
  };
  return (
    <Stack maw={560} component="form" onSubmit={form.onSubmit(save)}>
      <Title order={2}>Settings</Title>
      <Tabs defaultValue="agency">
        <Tabs.List mb="md"><Tabs.Tab value="agency">Agency</Tabs.Tab><Tabs.Tab value="alerts">Alerts</Tabs.Tab></Tabs.List>
        <Tabs.Panel value="agency"><Stack>
          <TextInput label="Trading name" {...form.getInputProps("name")} />
          <TextInput label="Office phone" {...form.getInputProps("phone")} />
          <TextInput label="Licence number" value="LF-20418" disabled />
          <TagsInput label="Tenant labels" description="Press Enter to add a label" {...form.getInputProps("labels")} />
        </Stack></Tabs.Panel>
        <Tabs.Panel value="alerts"><Stack>
          <Switch.Group label="Email me about" {...form.getInputProps("alerts")}><Stack mt="xs" gap="xs">
            {["Late rent", "New repair requests", "Expiring leases", "Cancelled viewings"].map((name) =>
              <Switch key={name} value={name} label={name} />)}
          </Stack></Switch.Group>
          <Radio.Group label="Summary email" {...form.getInputProps("digest")}><Group mt="xs">
            {["Daily", "Weekly", "Never"].map((name) => <Radio key={name} value={name} label={name} />)}
          </Group></Radio.Group>
        </Stack></Tabs.Panel>
      </Tabs>
      <Group><Button type="submit" disabled={!form.isDirty()}>Save changes</Button></Group>
    </Stack>
  );
}
