type Child = Node | string | number | false | undefined | null | Child[];

interface Rect { x: number; y: number; width: number; height: number }
interface Spot { x: number; y: number }

// As in recording.proto and event.proto.
interface Input extends Partial<Spot> {
  kind: string; secondary?: boolean; clicks?: number; across?: number; down?: number; text?: string;
}
interface Proposal { step: string; kind?: string; box?: Rect; replaces?: boolean; secretName?: string }
interface Chooser { kind: string; box: Rect; pattern: Proposal; options: string[]; value: string }
interface Recording {
  steps: Proposal[]; draft?: Proposal; problem: string; chooser?: Chooser; changes: Proposal[];
}
interface PageFacts {
  url: string; pending: string; viewport?: Rect; dialog?: { kind: string; message: string };
  tabs: { url: string; title: string; current: boolean }[];
}
interface Pointed {
  box: Rect; description: string; checks: Proposal[]; missed: string; instead?: Proposal; ref: number;
}
interface Refusal { cause: string; message: string; hint?: string; suggestions?: string[] }
interface Outcome {
  durationMs?: number; failure?: Refusal;
  clauses?: {
    text: string; reading: string; target: string; witness: string; box?: Rect; actions: unknown[];
  }[];
}

interface Listed { file: string; index: number; name: string }
interface Term {
  words: string; page: string; target: string; element: string; origin: string; inUse: boolean;
  confirmations: number; contradictions: number;
}
interface Project {
  name: string; tests: Listed[]; suites: Listed[]; terms: Term[];
  targets: { name: string; url: string; signIns: string[] }[];
  phrases: { sentence: string }[];
  start: { file?: string; url?: string };
}

/** A suite's lines are the paths of its tests. */
interface Line { text: string; outcome?: Outcome }
interface Draft extends Listed {
  suite: boolean; target: string; signIn?: string; version?: string; lines: Line[];
  /** What the file has, to tell whether there is anything to save. */
  saved: string;
}

interface Choice { label: Child; detail?: Child; pick(): unknown }
/** A menu, or a field, over the page. */
interface Popover { box: Rect; title: string; choices: Choice[]; note?: string; field?: HTMLElement }
type Mode = "record" | "check" | "browse" | "mend";
