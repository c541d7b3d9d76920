import { Button, Group, Input, Paper, SimpleGrid, Stack, Table, Title } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import Select from "react-select";
import { AREAS, TRADES, pounds } from "./data.js";

/** @param {{id: string, label: string, names: string[]}} props */
const Picker = ({ id, label, names, ...rest }) => (
  <Input.Wrapper id={id} label={label}>
    <Select inputId={id} options={names.map((name) => ({ value: name, label: name }))} menuPlacement="auto" {...rest} />
  </Input.Wrapper>
);

/** @param {{data: object, update: (part: object) => void}} props */
export function Contractors({ data, update }) {
  const [trades, setTrades] = useState([]);
  const [area, setArea] = useState(null);
  const [job, setJob] = useState(null);
  const [firm, setFirm] = useState(null);
  const rows = data.contractors.filter((contractor) => (!area || contractor.area === area.value) &&
    (!trades.length || trades.some(({ value }) => contractor.trades.includes(value))));
  const assign = () => {
    update({ repairs: data.repairs.map((repair) =>
      repair.summary === job.value ? { ...repair, state: "Scheduled", contractor: firm.value } : repair) });
    notifications.show({ color: "green", title: "Work order sent", message: `${firm.value} will handle “${job.value}”` });
    setJob(null);
    setFirm(null);
  };
  return (
    <Stack>
      <Title order={2}>Contractors</Title>
      <SimpleGrid cols={2}>
        <Picker id="trades" label="Trades" names={TRADES} isMulti value={trades} onChange={setTrades} />
        <Picker id="area" label="Area" names={AREAS} isClearable placeholder="Any area" value={area} onChange={setArea} />
      </SimpleGrid>
      <Table data={{ head: ["Company", "Trades", "Area", "Call-out fee", "Jobs"], body: rows.map((row) => [row.name,
        row.trades.join(", "), row.area, pounds(row.fee), data.repairs.filter((repair) => repair.contractor === row.name).length]) }} />
      <Paper withBorder p="md">
        <Title order={4} mb="xs">Assign a repair</Title>
        <Group grow align="end">
          <Picker id="job" label="Repair" value={job} onChange={setJob}
            names={data.repairs.filter((repair) => repair.state === "Open").map((repair) => repair.summary)} />
          <Picker id="firm" label="Contractor" names={data.contractors.map(({ name }) => name)} value={firm} onChange={setFirm} />
          <Button disabled={!job || !firm} onClick={assign}>Send work order</Button>
        </Group>
      </Paper>
    </Stack>
  );
}
