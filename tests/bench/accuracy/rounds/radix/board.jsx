import { useState } from "react";
import {
  DndContext, KeyboardSensor, PointerSensor, useDraggable, useDroppable, useSensor, useSensors,
} from "@dnd-kit/core";
import { Plus, Trash2 } from "lucide-react";
import { Badge, Button, Dialog, Field, INPUT, Select } from "./ui.jsx";

const TASKS = [
  ["Draft homepage copy", "To do", "Medium", "Tova Brindle"],
  ["Collect logo files", "To do", "Low", "Osric Vale"],
  ["Book photo shoot", "To do", "High", "Mira Quell"],
  ["Design pricing page", "In progress", "High", "Ilse Marrow"],
  ["Migrate blog posts", "In progress", "Low", "Osric Vale"],
  ["Sign the contract", "Done", "Medium", "Mira Quell"],
].map(([title, column, priority, owner]) => ({ title, column, priority, owner }));

function Task({ task, onRemove }) {
  const { attributes, listeners, setNodeRef, transform } = useDraggable({ id: task.title });
  return (
    <div ref={setNodeRef} {...attributes} {...listeners}
      style={transform ? { translate: `${transform.x}px ${transform.y}px` } : undefined}
      className="cursor-grab rounded-lg border bg-white p-3 shadow-xs">
      <div className="flex items-center justify-between">
        <p className="font-medium">{task.title}</p>
        <Button look="icon" onClick={onRemove}><Trash2 /></Button>
      </div>
      <div className="flex justify-between text-zinc-600">
        <Badge>{task.priority}</Badge><span>{task.owner}</span>
      </div>
    </div>
  );
}

function Column({ name, onAdd, children }) {
  const { setNodeRef, isOver } = useDroppable({ id: name });
  return (
    <div ref={setNodeRef}
      className={`min-h-120 space-y-2 rounded-xl p-3 ${isOver ? "bg-indigo-50" : "bg-zinc-100"}`}>
      <div className="flex items-center gap-2">
        <h3 className="font-semibold">{name}</h3>
        <span className="grow text-zinc-500">{children.length}</span>
        <Button look="icon" onClick={onAdd}><Plus /></Button>
      </div>
      {children}
      {children.length === 0 && <p className="py-6 text-center text-zinc-500">No tasks yet</p>}
    </div>
  );
}

export function Board() {
  const [tasks, setTasks] = useState(TASKS);
  const [draft, setDraft] = useState(null);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 5 } }),
    useSensor(KeyboardSensor));
  const drop = ({ active, over }) => over && setTasks(
    tasks.map((task) => (task.title === active.id ? { ...task, column: over.id } : task)));
  const add = () => {
    if (!draft.title.trim()) return setDraft({ ...draft, error: "Give the task a title." });
    setTasks([...tasks, draft]);
    setDraft(null);
  };
  return (
    <DndContext sensors={sensors} onDragEnd={drop}>
      <div className="grid grid-cols-4 gap-3">
        {["To do", "In progress", "Review", "Done"].map((column) => (
          <Column key={column} name={column}
            onAdd={() => setDraft({ column, title: "", priority: "Medium", owner: "Mira Quell" })}>
            {tasks.filter((task) => task.column === column).map((task) => (
              <Task key={task.title} task={task}
                onRemove={() => setTasks(tasks.filter((other) => other !== task))} />
            ))}
          </Column>
        ))}
      </div>
      {draft && (
        <Dialog title={`New task in ${draft.column}`} onClose={() => setDraft(null)}>
          <Field id="title" label="Title" error={draft.error}>
            <input id="title" className={INPUT} value={draft.title}
              onChange={(event) => setDraft({ ...draft, title: event.target.value, error: "" })} />
          </Field>
          <Field id="priority" label="Priority">
            <Select id="priority" options={["Low", "Medium", "High"]} value={draft.priority}
              onValueChange={(priority) => setDraft({ ...draft, priority })} />
          </Field>
          <Button onClick={add}>Add task</Button>
        </Dialog>
      )}
    </DndContext>
  );
}
