import "@tailwindcss/browser";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Toast } from "radix-ui";
import {
  Bell, CircleHelp, FolderPlus, Kanban, LayoutDashboard, Megaphone, Receipt, Settings2, X,
} from "lucide-react";
import { Board } from "./board.jsx";
import { Announcements, NewProject } from "./forms.jsx";
import { Invoices } from "./invoices.jsx";
import { Help, Overview, Settings } from "./pages.jsx";
import { Button, Dialog, Menu, MenuItem, Notify } from "./ui.jsx";

const SCREENS = {
  overview: ["Overview", LayoutDashboard, Overview],
  board: ["Board", Kanban, Board],
  invoices: ["Invoices", Receipt, Invoices],
  project: ["New project", FolderPlus, NewProject],
  announcements: ["Announcements", Megaphone, Announcements],
  settings: ["Settings", Settings2, Settings],
  help: ["Help", CircleHelp, Help],
};
const NOTES = ["Alder Books paid an invoice", "Tova Brindle mentioned you", "Your export is ready"];
const route = () => location.hash.slice(1) || "overview";

function App() {
  const [screen, setScreen] = useState(route);
  const [toast, setToast] = useState(null);
  const [notes, setNotes] = useState(NOTES);
  const [inbox, setInbox] = useState(false);
  useEffect(() => {
    const follow = () => setScreen(route());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [title, , Screen] = SCREENS[screen];
  return (
    <Toast.Provider duration={30000}>
      <div className="flex min-h-screen">
        <aside className="w-52 shrink-0 border-r bg-zinc-50 p-3">
          <div className="p-2 pb-5 text-lg font-bold">Fernway</div>
          <nav>
            {Object.entries(SCREENS).map(([key, [name, Icon]]) => (
              <a key={key} href={`#${key}`} className={`flex items-center gap-2 rounded-md p-2
                ${key === screen ? "bg-zinc-200 font-medium" : ""}`}><Icon size={16} />{name}</a>
            ))}
          </nav>
        </aside>
        <div className="grow">
          <header className="flex h-14 items-center gap-3 border-b px-6">
            <h1 className="grow text-xl font-semibold">{title}</h1>
            <div className="relative">
              <Button look="icon" onClick={() => setInbox(true)}><Bell /></Button>
              {notes.length > 0 && (
                <span className="pointer-events-none absolute -top-1 right-0 rounded-full
                  bg-red-600 px-1 text-xs text-white">{notes.length}</span>
              )}
            </div>
            <Menu trigger={<button className="size-8 rounded-full bg-indigo-100">MQ</button>}>
              <div className="px-2 py-1.5 text-zinc-500">mira@fernway.example</div>
              <MenuItem onSelect={() => location.assign("#settings")}>Account settings</MenuItem>
              <MenuItem onSelect={() => location.assign("#help")}>Get support</MenuItem>
              <MenuItem disabled>Switch workspace</MenuItem>
            </Menu>
          </header>
          <main className="space-y-4 p-6">
            <Notify value={(text) => setToast({ text, id: Date.now() })}><Screen /></Notify>
          </main>
        </div>
      </div>
      {inbox && (
        <Dialog sheet title="Notifications" onClose={() => setInbox(false)}>
          <ul>{notes.map((note) => <li key={note} className="border-b py-3">{note}</li>)}</ul>
          {notes.length ? <Button look="outline" onClick={() => setNotes([])}>Clear all</Button>
            : <p>You are all caught up.</p>}
        </Dialog>
      )}
      {toast && (
        <Toast.Root key={toast.id}
          className="flex justify-between gap-3 rounded-md border bg-white p-4 shadow-lg">
          <Toast.Title className="font-medium">{toast.text}</Toast.Title>
          <Toast.Close aria-label="Close"><X size={16} /></Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className="fixed right-4 bottom-4 z-50 w-80" />
    </Toast.Provider>
  );
}

createRoot(document.getElementById("root")).render(<App />);
