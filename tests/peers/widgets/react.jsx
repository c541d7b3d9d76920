import { startTransition, useState } from "react";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server.browser";
import { add } from "./page.js";

const NAMES = Array.from({ length: 150 }, (_, at) => `Pot ${at}`).concat("Blue Kettle");
let isSlow = false;

/** @param {{name: string}} properties */
function Item({ name }) {
  for (const until = performance.now() + 3; isSlow && performance.now() < until; );
  return <li>{name}</li>;
}

function Shop() {
  const [isFiltered, setFiltered] = useState(false);
  const names = isFiltered ? NAMES.slice(0, -1) : NAMES;
  return <>
    <button onClick={() => startTransition(() => setFiltered(true))}>Only pots</button>
    <ul>{names.map((name) => <Item key={name} name={name} />)}</ul>
  </>;
}

const root = add(`<div>${renderToString(<Shop />)}</div>`);
isSlow = true;
(window.requestIdleCallback ?? setTimeout)(() =>
  startTransition(() => void hydrateRoot(root, <Shop />)));
