import { useState } from "react";
import { Popover, RadioGroup, Toggle } from "radix-ui";
import ReactSelect from "react-select";
import { DayPicker } from "react-day-picker";
import "react-day-picker/style.css";
import { EditorContent, useEditor } from "@tiptap/react";
import StarterKit from "@tiptap/starter-kit";
import { Bold, Calendar, Italic, List, Minus, Plus } from "lucide-react";
import {
  Badge, Button, Card, Checkbox, Field, INPUT, POPUP, Select, Slider, useToast,
} from "./ui.jsx";

const options = (...labels) => labels.map((label) => ({ label, value: label }));
const CLIENTS = options("Alder Books", "Cinder Coffee", "Dunlin Travel", "Gannet Marine");
const SERVICES = options("Branding", "Copywriting", "Photography", "SEO", "Web design");

export function NewProject() {
  const toast = useToast();
  const [form, setForm] = useState({
    name: "", client: null, services: SERVICES.slice(0, 1), billing: "Hourly", deposit: 20,
    rounds: 2, kickoff: false,
  });
  const [tried, setTried] = useState(false);
  const [picking, setPicking] = useState(false);
  const set = (key) => (value) => setForm({ ...form, [key]: value });
  const submit = (event) => {
    event.preventDefault();
    setTried(true);
    if (form.name && form.client) toast(`${form.name} created for ${form.client.label}`);
  };
  return (
    <Card title="Project details">
      <form onSubmit={submit} className="grid grid-cols-2 gap-6">
        <Field id="name" label="Project name" error={tried && !form.name && "Name is required."}>
          <input id="name" className={INPUT} value={form.name}
            onChange={(event) => set("name")(event.target.value)} />
        </Field>
        <Field id="client" label="Client" error={tried && !form.client && "Choose a client."}>
          <ReactSelect inputId="client" isClearable options={CLIENTS} value={form.client}
            onChange={set("client")} />
        </Field>
        <Field id="start" label="Start date">
          <Popover.Root open={picking} onOpenChange={setPicking}>
            <Popover.Trigger id="start" className={`${INPUT} flex items-center gap-2`}>
              <Calendar size={16} />
              {form.start?.toLocaleDateString("en-US", { dateStyle: "long" }) ?? "Pick a date"}
            </Popover.Trigger>
            <Popover.Portal>
              <Popover.Content align="start" className={`${POPUP} px-3`}>
                <DayPicker mode="single" selected={form.start} disabled={{ dayOfWeek: [0, 6] }}
                  defaultMonth={form.start ?? new Date(2031, 2)}
                  onSelect={(day) => { set("start")(day); setPicking(false); }} />
              </Popover.Content>
            </Popover.Portal>
          </Popover.Root>
        </Field>
        <Field id="services" label="Services">
          <ReactSelect inputId="services" isMulti options={SERVICES} value={form.services}
            onChange={set("services")} />
        </Field>
        <Field label="Billing">
          <RadioGroup.Root value={form.billing} onValueChange={set("billing")}
            className="flex gap-5">
            {["Hourly", "Fixed price", "Retainer"].map((name, index) => (
              <div key={name} className="flex items-center gap-2">
                <RadioGroup.Item id={`billing-${index}`} value={name}
                  className="grid size-4 place-items-center rounded-full border border-zinc-400">
                  <RadioGroup.Indicator className="size-2 rounded-full bg-zinc-900" />
                </RadioGroup.Item>
                <label htmlFor={`billing-${index}`}>{name}</label>
              </div>
            ))}
          </RadioGroup.Root>
        </Field>
        <Field label={`Deposit: ${form.deposit}%`}>
          <Slider step={5} value={form.deposit} onChange={set("deposit")} />
        </Field>
        <Field label="Revision rounds">
          <div className="flex items-center gap-3">
            <Button look="outline" disabled={form.rounds === 1}
              onClick={() => set("rounds")(form.rounds - 1)}><Minus /></Button>
            <span className="tabular-nums">{form.rounds}</span>
            <Button look="outline" onClick={() => set("rounds")(form.rounds + 1)}><Plus /></Button>
          </div>
        </Field>
        <div className="flex items-center gap-2">
          <Checkbox id="kickoff" checked={form.kickoff} onCheckedChange={set("kickoff")} />
          <label htmlFor="kickoff">Send a kickoff email</label>
        </div>
        <div><Button type="submit">Create project</Button></div>
      </form>
    </Card>
  );
}

export function Announcements() {
  const [subject, setSubject] = useState("");
  const [audience, setAudience] = useState("");
  const [posts, setPosts] = useState([
    { subject: "New studio address", audience: "Clients", html: "<p>We are now on Mill Row.</p>" },
  ]);
  const editor = useEditor({ extensions: [StarterKit], shouldRerenderOnTransaction: true });
  const publish = () => {
    setPosts([{ subject, audience, html: editor.getHTML() }, ...posts]);
    setSubject("");
    setAudience("");
    editor.commands.clearContent();
  };
  return (
    <div className="grid grid-cols-[3fr_2fr] items-start gap-4">
      <Card title="Write an announcement">
        <Field id="subject" label="Subject">
          <input id="subject" className={INPUT} value={subject}
            onChange={(event) => setSubject(event.target.value)} />
        </Field>
        <Field id="audience" label="Audience">
          <Select id="audience" placeholder="Select an audience" value={audience}
            onValueChange={setAudience} options={["Everyone", "Staff", "Clients"]} />
        </Field>
        <Field label="Message">
          <div className="rounded-md border">
            <div className="flex gap-1 border-b p-1">
              {[["bold", "Bold", Bold, "toggleBold"], ["italic", "Italic", Italic, "toggleItalic"],
                ["bulletList", "Bullet list", List, "toggleBulletList"],
              ].map(([mark, name, Icon, command]) => (
                <Toggle.Root key={mark} aria-label={name} pressed={editor.isActive(mark)}
                  onPressedChange={() => editor.chain().focus()[command]().run()}
                  className="rounded p-2 data-[state=on]:bg-zinc-200">
                  <Icon size={16} />
                </Toggle.Root>
              ))}
            </div>
            <EditorContent editor={editor} />
          </div>
        </Field>
        <Button disabled={!subject || !audience || editor.isEmpty} onClick={publish}>
          Publish
        </Button>
      </Card>
      <Card title="Published">
        {posts.map((post) => (
          <article key={post.subject} className="space-y-1 border-t pt-3">
            <div className="flex justify-between">
              <h3 className="font-medium">{post.subject}</h3><Badge>{post.audience}</Badge>
            </div>
            <div dangerouslySetInnerHTML={{ __html: post.html }} />
          </article>
        ))}
      </Card>
    </div>
  );
}
