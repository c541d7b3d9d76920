// The JSON that the pages read. proto/agentqa/v1 and docs/api.md say what each field means.

type Child = Node | string | number | false | null | undefined | Child[];
type Query = Record<string, string | number | undefined>;

interface Pair { name: string; value: string }
interface Box { x: number; y: number; width: number; height: number }
interface Variable extends Pair { source: string }
interface Failure { message: string; expected: string; found: string; hint: string; refusal: string;
  suggestions: string[]; within: { name: string; value: string }[] }
interface Analysis { blame: string; cause: string; nextStep: string; fingerprint: string;
  earlier: Trouble[] }
interface Trouble { stepIndex: number; kind: string; text: string }

interface Info {
  fleet: boolean; maySubmit: boolean; studio?: boolean; mayDrain: boolean; projects: string[]; role: string;
  project: string; signedIn: boolean;
  /** Set by the page, when it has no session. */
  isStranger?: boolean;
}

interface Run {
  id: string; project: string; status: string; outcome: string; headline?: string;
  createdMs: number; finishedMs: number; buildTag: string; attributes: Pair[];
  testCount: number; passed: number; failed: number; skipped: number; flaky: number;
  errors: number; cancelled: number; carried: number; startedMs: number; rerunOf: string;
  quarantined: number; usedSecrets: boolean; inputTokens: number; outputTokens: number;
  tiers: { tier: string; steps: number }[];
}

interface TestInfo {
  id: string; name: string; file: string; line: number; target: string; suiteName: string;
  tags: string[]; stepCount: number; quarantined: boolean;
}

interface Clause {
  text: string; tier: string; reading: string; witness: string; target: string; box?: Box; runnersUp: string[];
  actions: { ref: number }[]; skipped: boolean; inputTokens: number; outputTokens: number;
  modelCalls: number; judged: boolean; healedFrom: string; healedTo: string; modelReason: string;
}

interface Violation {
  rule: string; impact: string; help: string; helpUrl: string; elements: Pair[];
  elementCount: number;
}

interface Step {
  index: number; text: string; line: number; outcome: string; durationMs: number;
  failure?: Failure; clauses: Clause[]; screenshot: string; screen: string;
  variables: Variable[]; violations: Violation[]; likenesses: Likeness[];
  attachments: { kind: string; title: string; text: string; digest: string }[];
}

interface Likeness {
  path: string; beforeDigest: string; afterDigest: string; differenceDigest: string;
  changes: string[]; updated: boolean;
}
type Acceptor = (id: string, index: number, likeness: Likeness) => Promise<unknown>;

interface TestResult {
  info: TestInfo; outcome: string; durationMs: number; failure?: Failure; failedStep?: Step;
  carriedFrom: string; analysis?: Analysis; video?: { digest: string; error: string; stepStartsMs: number[] };
}

interface Hook {
  name: string; phase: string; outcome: string; durationMs: number; standardOutput: string;
  standardError: string; variables: Variable[]; error: string;
}

interface Logs {
  stepIndex: number; dropped: number;
  console: { level: string; text: string; location: string }[];
  network: {
    method: string; url: string; status: number; error: string; durationMs: number; kind: string;
    timeMs: number; unanswered: boolean; tracedAs: number;
  }[];
}

interface Try {
  node: string; result?: TestResult; steps: Step[]; hooks: Hook[]; logs: Logs[];
  startedMs: number; updatedMs: number; interrupted: string; notices: { text: string }[];
  sessionLink: string; troubles: Trouble[]; notRun: { index: number; text: string }[];
  trace: string; sketches: string;
  remoteUpdates: { remote: string; text: string; queued: number; percent: number }[];
  currentStep?: { index: number; text: string }; glimpse?: { screenshot: string };
}

interface TestReport { result: TestResult; tries: Try[]; history?: string; waiting?: string }
interface TestRow { index: number; status: string; result: TestResult }
interface Cause { fingerprint: string; count: number; tests: { index: number; result: TestResult }[] }
interface RunSummary { run: Run; causes: Cause[]; notices: { text: string }[]; waiting?: string }

interface Attempt {
  index: number; name: string; node: string; startedMs: number; finishedMs: number; outcome: string;
}
interface Timeline { attempts: Attempt[]; truncated: boolean }

/** In a report or a sketch, a field that is empty, zero or false is absent. */
interface ScreenNode {
  parent?: number; ref: number; role: string; name?: string; value?: string; box?: Box;
  disabled: boolean; focused: boolean; invalid: boolean; checked: string; selected: string;
  editable: boolean; concealed: boolean; offered: boolean; transparent: boolean; outlined: boolean;
  ink: number; fill: number; fontSize: number; bold: boolean;
}
interface PageScreen {
  url: string; title: string; nodes: ScreenNode[]; incomplete: string; viewport?: Box;
  platform: string; dialog?: { message?: string };
}
interface Sketches { screens: PageScreen[]; ofSteps: number[] }
type LastPass = { run: Run; testIndex: number; passed: Try } | { passed?: undefined };

interface ElementState {
  ref?: number; value?: string; checked?: boolean; selected?: boolean; scroll?: number[];
  hovered?: boolean; focused?: boolean; modal?: boolean; popover?: boolean; size?: number[];
  image?: string; document?: Snapshot; sheet?: number;
}
/** For "#text", the content is the text. */
type SnapshotRow = [depth: number, tag: string, content: Record<string, string>, state?: ElementState];
interface Snapshot {
  url: string; base: string; width: number; height: number; scroll: number[]; dark: boolean;
  quirks: boolean; incomplete: boolean; rows: SnapshotRow[];
}
interface TracedBody { text: string; size: number; cut: boolean }
interface Trace {
  actions: { step: number; verb: string; target: string; text: string; ref: number; error: string;
    durationMs: number; before: number; after: number }[];
  steps: Record<number, number>;
  snapshots: (Snapshot | null)[];
  sheets: string[];
  resources: Record<string, { type: string; text?: string; base64?: string } | undefined>;
  requests: Record<number, { requestHeaders: Record<string, string>; requestBody?: TracedBody;
    responseHeaders: Record<string, string>; responseBody?: TracedBody } | undefined>;
}

/** The try, and the step of it, that a test's page is showing. */
interface Showing {
  source: Source; id: string; index: number; tryIndex: number; tried: Try; step: Step | undefined;
  trace: Trace | undefined; query: Record<string, string>;
}

interface TestHistory {
  key: string; info: TestInfo; lastMs: number; durationMs: number; recent: string[];
  recoveries: number; flaky: boolean; replaced: boolean; project: string;
}

interface Period {
  startMs: number; runs: number; passed: number; failed: number; flaky: number; durationMs: number;
  inputTokens: number; outputTokens: number; steps: Record<string, number>;
  errors: number; timedRuns: number;
}
interface Ranked { history: TestHistory; passed: number; failed: number; flaky: number; averageMs: number }
interface Insights {
  periods: Period[]; scoped: boolean; truncated: boolean; flakyTests: number;
  failing: Ranked[]; flaky: TestHistory[]; slowest: Ranked[];
}

/** Where a run's pages get their data: the API, or the report's own file. */
interface Source {
  run(id: string): Promise<RunSummary>;
  tests(id: string, query: Query): Promise<{ tests: TestRow[]; total: number }>;
  test(id: string, index: number): Promise<TestReport>;
  timeline(id: string): Promise<Timeline>;
  screen(id: string, digest: string): Promise<PageScreen | undefined>;
  sketches(id: string, digest: string): Promise<Sketches | undefined>;
  lastPass(id: string, index: number): Promise<LastPass>;
  blob(id: string, digest: string): Promise<Blob>;
  /** These two give "" if there is none. */
  blobUrl(id: string, digest: string): string;
  harUrl(id: string, index: number, tryIndex: number): string;
  /** What only a server can do. */
  server?: { watch(id: string, index: number): void; runActions(run: Run): Child;
    acceptor(): Acceptor | undefined };
}

interface View {
  title: string;
  body: Child;
  /** Draw it again after this long. */
  refreshMs?: number;
  /** Called once it is on the page. */
  shown?(): void;
}

/** `names` are what each "*" of its route stands for. */
type Page = (names: string[], query: Record<string, string>) => Promise<View>;
