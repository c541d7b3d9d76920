import { useState } from "react";
import { Accordion, Progress, ToggleGroup, Tooltip } from "radix-ui";
import { OTPInput } from "input-otp";
import { ChevronDown, Copy, Eye, EyeOff, Info, ThumbsDown, ThumbsUp } from "lucide-react";
import { Button, Card, Field, INPUT, Select, Slider, Switch, Tabs, useToast } from "./ui.jsx";

const STATS = [
  ["Revenue", "Before tax and refunds"], ["Active projects", "Worked on in the period"],
  ["Hours logged", "Billable time only"], ["New clients", "Signed a first contract"],
];
const PERIODS = {
  Week: [["$4,210", "+2.4%"], ["6", "+20%"], ["118", "-3.1%"], ["1", "-50%"]],
  Month: [["$18,940", "+12.5%"], ["9", "+12%"], ["512", "-4.2%"], ["4", "+33%"]],
  Year: [["$203,600", "+8.1%"], ["31", "+19%"], ["5,870", "+6.7%"], ["22", "-8%"]],
};

export function Overview() {
  const [period, setPeriod] = useState("Month");
  return (
    <Tooltip.Provider delayDuration={200}>
      <ToggleGroup.Root type="single" value={period} className="inline-flex rounded-md border"
        onValueChange={(next) => next && setPeriod(next)}>
        {Object.keys(PERIODS).map((name) => (
          <ToggleGroup.Item key={name} value={name} className="px-4 py-1.5
            data-[state=on]:bg-zinc-200">{name}</ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      <div className="grid grid-cols-4 gap-4">
        {STATS.map(([name, hint], index) => (
          <Card key={name}>
            <div className="flex justify-between text-zinc-500">
              <span>{name}</span>
              <Tooltip.Root>
                <Tooltip.Trigger><Info size={16} /></Tooltip.Trigger>
                <Tooltip.Portal>
                  <Tooltip.Content className="rounded bg-zinc-900 px-2 py-1 text-white">
                    {hint}
                  </Tooltip.Content>
                </Tooltip.Portal>
              </Tooltip.Root>
            </div>
            <div className="text-2xl font-bold">{PERIODS[period][index][0]}</div>
            <p className="text-xs">{PERIODS[period][index][1]} from last {period.toLowerCase()}</p>
          </Card>
        ))}
      </div>
      <Card title="Project progress">
        {[["Alder rebrand", 80], ["Cinder web shop", 45], ["Dunlin brochure", 15]].map(
          ([name, done]) => (
            <div key={name} className="space-y-1">
              <div className="flex justify-between"><span>{name}</span><span>{done}%</span></div>
              <Progress.Root value={done} className="h-2 overflow-hidden rounded-full bg-zinc-200">
                <Progress.Indicator className="h-full bg-zinc-900" style={{ width: `${done}%` }} />
              </Progress.Root>
            </div>
          ))}
      </Card>
    </Tooltip.Provider>
  );
}

function Workspace() {
  const toast = useToast();
  return (
    <Card title="Workspace">
      <Field id="studio" label="Studio name">
        <input id="studio" className={INPUT} defaultValue="Fernway Studio" />
      </Field>
      <Field id="currency" label="Currency">
        <Select id="currency" defaultValue="US dollar" options={["US dollar", "Euro", "Yen"]} />
      </Field>
      <Button onClick={() => toast("Workspace updated")}>Save changes</Button>
    </Card>
  );
}

function Alerts() {
  const [days, setDays] = useState(7);
  return (
    <Card title="Email alerts">
      {[["Weekly digest", "A summary every Monday.", { defaultChecked: true }],
        ["Payment received", "When a client settles an invoice.", {}],
        ["Task comments", "When someone replies to you.", {}],
        ["Security warnings", "Required for all accounts.", { checked: true, disabled: true }],
      ].map(([name, hint, props], index) => (
        <div key={name} className="flex items-center justify-between rounded-lg border p-3">
          <div>
            <label htmlFor={`alert-${index}`} className="font-medium">{name}</label>
            <p className="text-zinc-500">{hint}</p>
          </div>
          <Switch id={`alert-${index}`} {...props} />
        </div>
      ))}
      <Field label="Reminder delay">
        <Slider min={1} max={30} value={days} onChange={setDays} />
        <p className="text-zinc-500">Clients are reminded {days} days after the due date.</p>
      </Field>
    </Card>
  );
}

function Security() {
  const [code, setCode] = useState("");
  const [result, setResult] = useState("");
  if (result === "on") return <Card title="Two-factor authentication is on" />;
  return (
    <Card title="Set up two-factor authentication">
      <p className="text-zinc-500">Enter the 6-digit code from your authenticator app.</p>
      <Field id="code" label="Verification code" error={result}>
        <OTPInput id="code" maxLength={6} value={code} containerClassName="flex w-fit gap-2"
          onChange={(next) => { setCode(next); setResult(""); }}
          render={({ slots }) => slots.map((slot, index) => (
            <div key={index} className={`grid size-10 place-items-center rounded-md border
              ${slot.isActive ? "ring-2" : ""}`}>{slot.char}</div>
          ))} />
      </Field>
      <Button disabled={code.length < 6} onClick={() => {
        setResult(code === "482913" ? "on" : "That code is not valid.");
        setCode("");
      }}>Verify</Button>
    </Card>
  );
}

function Embed() {
  const toast = useToast();
  const [shown, setShown] = useState(false);
  const snippet = '<booking-form studio="fernway" theme="light"></booking-form>';
  return (
    <Card title="Booking widget">
      <div className="flex items-center justify-between rounded-md bg-zinc-900 p-3 text-zinc-400">
        <pre><code className="text-white">{snippet}</code></pre>
        <Button look="icon" onClick={() => navigator.clipboard.writeText(snippet).catch(() => {})
          .then(() => toast("Snippet copied"))}><Copy /></Button>
      </div>
      <Field id="phrase" label="Preview passphrase">
        <div className="flex items-center gap-2">
          <input id="phrase" readOnly type={shown ? "text" : "password"} className={INPUT}
            value="green-fern-42" />
          <Button look="icon" onClick={() => setShown(!shown)}>
            {shown ? <EyeOff /> : <Eye />}
          </Button>
        </div>
      </Field>
    </Card>
  );
}

export const Settings = () => (
  <div className="max-w-2xl">
    <Tabs panels={{
      General: <Workspace />, Alerts: <Alerts />, Security: <Security />, Embed: <Embed />,
    }} />
  </div>
);

const QUESTIONS = [
  ["How do I invite a client?", "Open the project and share its portal link."],
  ["Can I export my invoices?", "Yes, as CSV or PDF, once a day."],
  ["What is the refund policy?", "Annual plans are refundable within 30 days."],
  ["How do I close my account?", "Ask the workspace owner to contact support."],
];

export function Help() {
  const [vote, setVote] = useState("");
  return (
    <Card title="Frequently asked questions">
      <Accordion.Root type="single" collapsible defaultValue={QUESTIONS[0][0]}>
        {QUESTIONS.map(([question, answer]) => (
          <Accordion.Item key={question} value={question} className="border-b">
            <Accordion.Header>
              <Accordion.Trigger className="flex w-full justify-between py-4 font-medium
                [&[data-state=open]>svg]:rotate-180">
                {question}<ChevronDown size={16} />
              </Accordion.Trigger>
            </Accordion.Header>
            <Accordion.Content className="pb-4">{answer}</Accordion.Content>
          </Accordion.Item>
        ))}
      </Accordion.Root>
      {vote ? <p>{vote}</p> : (
        <div className="flex items-center gap-2">
          <span>Was this page helpful?</span>
          <Button look="icon" onClick={() => setVote("Glad we could help!")}><ThumbsUp /></Button>
          <Button look="icon" onClick={() => setVote("Sorry, we will improve it.")}>
            <ThumbsDown />
          </Button>
        </div>
      )}
    </Card>
  );
}
