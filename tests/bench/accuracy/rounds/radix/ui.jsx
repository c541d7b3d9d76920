import { createContext, useContext } from "react";
import * as R from "radix-ui";
import { Check, ChevronDown, X } from "lucide-react";

export const Notify = createContext(null);
export const useToast = () => useContext(Notify);
export const POPUP = "z-50 rounded-md border bg-white p-1 shadow-md";
export const INPUT = "h-9 w-full rounded-md border px-3 shadow-xs";
const ITEM = "flex cursor-default items-center justify-between gap-4 rounded px-2 py-1.5 " +
  "outline-none data-[highlighted]:bg-zinc-100 data-[disabled]:opacity-40";
const LOOKS = {
  solid: "bg-zinc-900 px-4 text-white", outline: "border bg-white px-3",
  danger: "bg-red-600 px-4 text-white", icon: "w-8 hover:bg-zinc-100",
};
const TONES = {
  Paid: "bg-green-100 text-green-800", Overdue: "bg-red-100 text-red-800",
  High: "bg-red-100 text-red-800", Pending: "bg-amber-100 text-amber-800",
};

export const Button = ({ look = "solid", ...props }) => (
  <button type="button" {...props} className={`inline-flex h-8 items-center justify-center gap-2
    rounded-md font-medium whitespace-nowrap disabled:opacity-40 [&_svg]:size-4 ${LOOKS[look]}`} />
);

export const Badge = ({ children }) => (
  <span className={`rounded-full px-2 py-0.5 text-xs ${TONES[children] ?? "bg-zinc-100"}`}>
    {children}
  </span>
);

export const Card = ({ title, children }) => (
  <div className="space-y-3 rounded-xl border p-5 shadow-xs">
    {title && <div className="font-semibold">{title}</div>}
    {children}
  </div>
);

export const Field = ({ id, label, error, children }) => (
  <div className="grid content-start gap-1.5">
    <R.Label.Root htmlFor={id} className="font-medium">{label}</R.Label.Root>
    {children}
    {error && <p className="text-red-600">{error}</p>}
  </div>
);

export const Select = ({ id, options, placeholder, ...props }) => (
  <R.Select.Root {...props}>
    <R.Select.Trigger id={id} className={`${INPUT} flex items-center justify-between
      data-[placeholder]:text-zinc-500`}>
      <R.Select.Value placeholder={placeholder} />
      <R.Select.Icon><ChevronDown size={16} /></R.Select.Icon>
    </R.Select.Trigger>
    <R.Select.Portal>
      <R.Select.Content position="popper" sideOffset={4}
        className={`${POPUP} min-w-(--radix-select-trigger-width)`}>
        <R.Select.Viewport>
          {options.map((option) => (
            <R.Select.Item key={option} value={option} className={ITEM}>
              <R.Select.ItemText>{option}</R.Select.ItemText>
              <R.Select.ItemIndicator><Check size={14} /></R.Select.ItemIndicator>
            </R.Select.Item>
          ))}
        </R.Select.Viewport>
      </R.Select.Content>
    </R.Select.Portal>
  </R.Select.Root>
);

export const Checkbox = (props) => (
  <R.Checkbox.Root {...props} className="grid size-4 place-items-center rounded border
    border-zinc-400 text-white data-[state=checked]:bg-zinc-900">
    <R.Checkbox.Indicator><Check size={12} /></R.Checkbox.Indicator>
  </R.Checkbox.Root>
);

export const Switch = (props) => (
  <R.Switch.Root {...props} className="h-5 w-9 rounded-full bg-zinc-300 disabled:opacity-40
    data-[state=checked]:bg-zinc-900">
    <R.Switch.Thumb className="block size-4 translate-x-0.5 rounded-full bg-white
      data-[state=checked]:translate-x-4.5" />
  </R.Switch.Root>
);

export const Slider = ({ value, onChange, ...props }) => (
  <R.Slider.Root {...props} value={[value]} onValueChange={([next]) => onChange(next)}
    className="relative flex h-5 touch-none items-center select-none">
    <R.Slider.Track className="relative h-1.5 grow rounded-full bg-zinc-200">
      <R.Slider.Range className="absolute h-full rounded-full bg-zinc-900" />
    </R.Slider.Track>
    <R.Slider.Thumb className="block size-4 rounded-full border border-zinc-900 bg-white" />
  </R.Slider.Root>
);

export const Menu = ({ trigger, children }) => (
  <R.DropdownMenu.Root>
    <R.DropdownMenu.Trigger asChild>{trigger}</R.DropdownMenu.Trigger>
    <R.DropdownMenu.Portal>
      <R.DropdownMenu.Content align="end" className={`${POPUP} min-w-40`}>
        {children}
      </R.DropdownMenu.Content>
    </R.DropdownMenu.Portal>
  </R.DropdownMenu.Root>
);
export const MenuItem = (props) => <R.DropdownMenu.Item {...props} className={ITEM} />;
export const MenuCheck = ({ children, ...props }) => (
  <R.DropdownMenu.CheckboxItem {...props} className={ITEM}>
    {children}
    <R.DropdownMenu.ItemIndicator><Check size={14} /></R.DropdownMenu.ItemIndicator>
  </R.DropdownMenu.CheckboxItem>
);

const OVERLAY = "fixed inset-0 z-40 bg-black/50";
const CENTRED = "top-1/2 left-1/2 w-md -translate-1/2 rounded-lg";
const PANEL = "fixed z-40 space-y-4 bg-white p-6 shadow-lg";

export const Dialog = ({ title, sheet, onClose, children }) => (
  <R.Dialog.Root open onOpenChange={onClose}>
    <R.Dialog.Portal>
      <R.Dialog.Overlay className={OVERLAY} />
      <R.Dialog.Content className={`${PANEL} ${sheet ? "inset-y-0 right-0 w-96" : CENTRED}`}>
        <R.Dialog.Title className="text-lg font-semibold">{title}</R.Dialog.Title>
        {children}
        <R.Dialog.Close className="absolute top-4 right-4">
          <X size={16} /><span className="sr-only">Close</span>
        </R.Dialog.Close>
      </R.Dialog.Content>
    </R.Dialog.Portal>
  </R.Dialog.Root>
);

export const Confirm = ({ title, action, onConfirm, onClose }) => (
  <R.AlertDialog.Root open onOpenChange={onClose}>
    <R.AlertDialog.Portal>
      <R.AlertDialog.Overlay className={OVERLAY} />
      <R.AlertDialog.Content className={`${PANEL} ${CENTRED}`}>
        <R.AlertDialog.Title className="text-lg font-semibold">{title}</R.AlertDialog.Title>
        <R.AlertDialog.Description>This action cannot be undone.</R.AlertDialog.Description>
        <div className="flex justify-end gap-2">
          <R.AlertDialog.Cancel asChild>
            <Button look="outline">Cancel</Button>
          </R.AlertDialog.Cancel>
          <R.AlertDialog.Action asChild>
            <Button look="danger" onClick={onConfirm}>{action}</Button>
          </R.AlertDialog.Action>
        </div>
      </R.AlertDialog.Content>
    </R.AlertDialog.Portal>
  </R.AlertDialog.Root>
);

export const Tabs = ({ panels }) => (
  <R.Tabs.Root defaultValue={Object.keys(panels)[0]} className="space-y-4">
    <R.Tabs.List className="inline-flex rounded-lg bg-zinc-100 p-1">
      {Object.keys(panels).map((name) => (
        <R.Tabs.Trigger key={name} value={name} className="rounded-md px-3 py-1 font-medium
          data-[state=active]:bg-white data-[state=active]:shadow">{name}</R.Tabs.Trigger>
      ))}
    </R.Tabs.List>
    {Object.entries(panels).map(([name, panel]) => (
      <R.Tabs.Content key={name} value={name}>{panel}</R.Tabs.Content>
    ))}
  </R.Tabs.Root>
);
