import "@mantine/core/styles.css";
import "@mantine/dates/styles.css";
import "@mantine/notifications/styles.css";
import { Alert, AppShell, Avatar, Badge, Button, Checkbox, Container, Group, MantineProvider, Menu, NavLink, Paper,
  PasswordInput, Stack, Text, TextInput, Title, UnstyledButton } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useHash, useSetState } from "@mantine/hooks";
import { ModalsProvider } from "@mantine/modals";
import { Notifications } from "@mantine/notifications";
import { IconBuilding, IconCalendar, IconCash, IconChevronDown, IconFileText, IconHome, IconSettings, IconTool,
  IconUsers } from "@tabler/icons-react";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Contractors } from "./contractors.jsx";
import { SEED } from "./data.js";
import { Lease, Units, Viewings } from "./letting.jsx";
import { Overview, Rent, Settings } from "./office.jsx";
import { Repairs } from "./repairs.jsx";

const SCREENS = [["overview", "Overview", IconHome, Overview], ["units", "Units", IconBuilding, Units],
  ["viewings", "Viewings", IconCalendar, Viewings], ["lease", "New lease", IconFileText, Lease],
  ["rent", "Rent", IconCash, Rent], ["repairs", "Repairs", IconTool, Repairs],
  ["contractors", "Contractors", IconUsers, Contractors], ["settings", "Settings", IconSettings, Settings]];

/** @param {{onDone: () => void}} props */
function SignIn({ onDone }) {
  const form = useForm({ initialValues: { email: "", password: "", remember: false } });
  const [refused, setRefused] = useState(false);
  const submit = ({ email, password }) =>
    email === "dara@larkfield.example" && password === "spare-keys-42" ? onDone() : setRefused(true);
  return (
    <Container size={420} my={60}>
      <Title ta="center">Welcome back</Title>
      <Paper component="form" onSubmit={form.onSubmit(submit)} withBorder shadow="sm" p="lg" mt="lg"><Stack>
        {refused && <Alert color="red" title="Sign-in failed">The email or password is incorrect.</Alert>}
        <TextInput label="Email" withAsterisk {...form.getInputProps("email")} />
        <PasswordInput label="Password" withAsterisk {...form.getInputProps("password")} />
        <Checkbox label="Keep me signed in" {...form.getInputProps("remember", { type: "checkbox" })} />
        <Button type="submit">Sign in</Button>
      </Stack></Paper>
    </Container>
  );
}

function App() {
  const [hash, setHash] = useHash({ getInitialValueInEffect: false });
  const [data, update] = useSetState(SEED);
  const screen = SCREENS.find(([path]) => hash === `#${path}`);
  if (!screen) return <SignIn onDone={() => setHash("overview")} />;
  const [current, , , Screen] = screen;
  const open = data.repairs.filter((repair) => repair.state === "Open").length;
  return (
    <AppShell header={{ height: 56 }} navbar={{ width: 210, breakpoint: "sm" }} padding="md">
      <AppShell.Header><Group h="100%" px="md" justify="space-between">
        <Text fw={700} size="lg">{data.settings.name}</Text>
        <Menu width={180}>
          <Menu.Target><UnstyledButton><Group gap={7}>
            <Avatar name="Dara Whitlow" color="initials" size={30} /><Text size="sm">Dara Whitlow</Text>
            <IconChevronDown size={14} />
          </Group></UnstyledButton></Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => setHash("settings")}>Agency settings</Menu.Item>
            <Menu.Divider />
            <Menu.Item color="red" onClick={() => setHash("sign-in")}>Sign out</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group></AppShell.Header>
      <AppShell.Navbar p="xs">{SCREENS.map(([path, label, Icon]) =>
        <NavLink key={path} href={`#${path}`} label={label} active={path === current} leftSection={<Icon size={18} />}
          rightSection={path === "repairs" && <Badge circle color="red">{open}</Badge>} />)}
      </AppShell.Navbar>
      <AppShell.Main><Screen data={data} update={update} /></AppShell.Main>
    </AppShell>
  );
}

createRoot(document.getElementById("root")).render(
  <MantineProvider><ModalsProvider><Notifications autoClose={false} /><App /></ModalsProvider></MantineProvider>);
