import { ActionIcon, Badge, Button, Card, Group, Menu, NativeSelect, Select, SimpleGrid, Stack, Text, TextInput, Textarea,
  Title } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { notifications } from "@mantine/notifications";
import { IconDots, IconPlus } from "@tabler/icons-react";

const STATES = ["Open", "Scheduled", "Done"];
const PRIORITY_COLORS = { Low: "gray", Normal: "blue", Urgent: "red" };

/** @param {{units: string[], onSave: (repair: object) => void}} props */
function RepairForm({ units, onSave }) {
  const form = useForm({ initialValues: { summary: "", unit: null, priority: "Normal", notes: "" },
    validate: { summary: isNotEmpty("Describe the problem"), unit: isNotEmpty("Choose a unit") } });
  return (
    <form onSubmit={form.onSubmit(onSave)}><Stack>
      <TextInput label="Summary" withAsterisk data-autofocus {...form.getInputProps("summary")} />
      <Select label="Unit" withAsterisk data={units} {...form.getInputProps("unit")} />
      <NativeSelect label="Priority" data={Object.keys(PRIORITY_COLORS)} {...form.getInputProps("priority")} />
      <Textarea label="Access notes" {...form.getInputProps("notes")} />
      <Group justify="end">
        <Button variant="default" onClick={() => modals.closeAll()}>Cancel</Button><Button type="submit">Save</Button>
      </Group>
    </Stack></form>
  );
}

/** @param {{data: object, update: (part: object) => void}} props */
export function Repairs({ data: { repairs, units }, update }) {
  const add = (repair) => {
    update({ repairs: [...repairs, { ...repair, id: Math.max(...repairs.map(({ id }) => id)) + 1, state: "Open" }] });
    modals.closeAll();
  };
  const move = (repair, state) => update({ repairs: repairs.map((other) => other === repair ? { ...repair, state } : other) });
  const remove = (repair) => modals.openConfirmModal({
    title: "Delete this repair?", labels: { confirm: "Delete repair", cancel: "Keep it" }, confirmProps: { color: "red" },
    children: <Text size="sm">“{repair.summary}” will be removed for good.</Text>,
    onConfirm: () => {
      update({ repairs: repairs.filter((other) => other !== repair) });
      notifications.show({ message: `Repair #${repair.id} deleted` });
    },
  });
  return (
    <Stack>
      <Group justify="space-between">
        <Title order={2}>Repairs</Title>
        <Button leftSection={<IconPlus size={16} />} onClick={() => modals.open({ title: "New repair",
          children: <RepairForm units={units.map((unit) => unit.name)} onSave={add} /> })}>Log a repair</Button>
      </Group>
      <SimpleGrid cols={3}>{STATES.map((state) => (
        <Stack key={state} gap="xs" bg="gray.1" p="sm">
          <Title order={4}>{state}</Title>
          {repairs.filter((repair) => repair.state === state).map((repair) => (
            <Card key={repair.id} withBorder padding="sm">
              <Group justify="space-between">
                <Text fw={500}>{repair.summary}</Text>
                <Menu position="bottom-end">
                  <Menu.Target><ActionIcon variant="subtle" color="gray"><IconDots size={16} /></ActionIcon></Menu.Target>
                  <Menu.Dropdown>
                    {STATES.filter((other) => other !== state).map((other) =>
                      <Menu.Item key={other} onClick={() => move(repair, other)}>Move to {other}</Menu.Item>)}
                    <Menu.Divider /><Menu.Item color="red" onClick={() => remove(repair)}>Delete</Menu.Item>
                  </Menu.Dropdown>
                </Menu>
              </Group>
              <Group justify="space-between" mt={4}>
                <Text size="sm" c="dimmed">#{repair.id} · Unit {repair.unit}</Text>
                <Badge variant="light" color={PRIORITY_COLORS[repair.priority]}>{repair.priority}</Badge>
              </Group>
            </Card>))}
        </Stack>))}
      </SimpleGrid>
    </Stack>
  );
}
