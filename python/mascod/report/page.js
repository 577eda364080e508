"use strict";
// The pair browser. Text reaches the page only as text nodes, never as markup.

const PAGE = 100;
const FIELDS = ["label", "level", "dialect"];
const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const packs = new Map();
let matching = [];
let current = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const badge = (outcome) => make("span", `tag ${outcome}`, outcome);
const fold = (summary, ...children) => make("details", "", make("summary", "", summary), ...children);
const chosenRun = () => Number(byId("run").value);

async function load(position) {
  const number = Math.floor(position / index.pairsPerPack);
  if (!packs.has(number)) {
    const bytes = Uint8Array.from(atob(byId(`pack-${number}`).textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    packs.set(number, JSON.parse(await new Response(stream).text()));
  }
  return packs.get(number)[position % index.pairsPerPack];
}

// A line, with the stretch of words that its counterpart lacks marked.
function marked(text, other) {
  const [ours, theirs] = [text, other].map((line) => line.match(/\w+|\W/g) ?? []);
  const most = Math.min(ours.length, theirs.length);
  let start = 0;
  let end = 0;
  while (start < most && ours[start] === theirs[start]) start++;
  while (start + end < most && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from, to) => ours.slice(from, to).join("");
  const stop = ours.length - end;
  return [part(0, start), make("mark", "", part(start, stop)), part(stop)];
}

function diffRow(sides) {
  const cells = sides.flatMap((side, column) => {
    if (!side) return [make("td", "number"), make("td", "")];
    const [number, text, kind] = side;
    const other = sides[1 - column];
    const content = kind !== "same" && other ? marked(text, other[1]) : [text];
    return [
      make("td", "number", "AB"[column] + number),
      make("td", `${"ab"[column]} ${kind}`, ...content),
    ];
  });
  return make("tr", "", ...cells);
}

function answerView(answer, run) {
  const view = fold(
    make("span", "", badge(answer.outcome), `${index.runs[run]}: ${answer.verdict}`),
    make("ul", "", ...answer.reasons.map((reason) => make("li", "", reason))),
  );
  if (answer.reasoning) view.append(fold("Reasoning", make("pre", "", answer.reasoning)));
  view.append(make("pre", "reply", answer.reply));
  view.open = run === chosenRun();
  return view;
}

async function show(position) {
  current = position;
  for (const button of byId("list").children) {
    button.ariaCurrent = Number(button.value) === position ? "true" : null;
  }
  const pair = index.pairs[position];
  const { diff, facts, trace, answers } = await load(position);
  if (current !== position) return;
  const views = answers.flatMap((samples, run) => samples.map((one) => answerView(one, run)));
  const traces = (trace ?? []).map((steps, side) => make("pre", "", `${"AB"[side]}\n${steps}`));
  byId("pair").replaceChildren(
    make("h3", "", `${pair.id}: ${pair.label}, from ${pair.seed}`),
    make("table", "diff", ...diff.map(diffRow)),
    diff.flat().some((side) => side?.[2] === "decisive")
      ? make("p", "caption", "A bar marks the decisive lines; other changes are camouflage.")
      : "",
    make("dl", "", ...facts.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", text)])),
    trace ? fold("Trace on the witness", make("div", "halves", ...traces)) : "",
    make("h3", "", "Answers, and why the judge scored them so"),
    ...views.filter((view) => view.open),
    ...views.filter((view) => !view.open),
  );
}

function showMore() {
  const list = byId("list");
  for (const position of matching.slice(list.children.length, list.children.length + PAGE)) {
    const pair = index.pairs[position];
    const badges = pair.outcomes[chosenRun()].split(" ").map(badge);
    const button = make("button", "", ...badges, pair.label, make("small", "", pair.operator));
    button.value = position;
    button.onclick = () => show(position);
    list.append(button);
  }
  byId("more").hidden = list.children.length === matching.length;
}

function filter() {
  const run = chosenRun();
  const outcome = byId("outcome").value;
  const search = byId("search").value.trim().toLowerCase();
  const fields = FIELDS.map((field) => [field, byId(field).value]).filter(([, value]) => value);
  const passes = (pair) =>
    pair.outcomes[run] &&
    (!outcome || pair.outcomes[run].split(" ").includes(outcome)) &&
    fields.every(([field, value]) => pair[field] === value) &&
    `${pair.id} ${pair.seed} ${pair.operator}`.toLowerCase().includes(search);
  matching = [...index.pairs.keys()].filter((position) => passes(index.pairs[position]));
  byId("matches").value = `${matching.length} of ${index.pairs.length} pairs`;
  byId("list").replaceChildren();
  showMore();
  if (matching.length) {
    show(matching.slice(0, PAGE).includes(current) ? current : matching[0]);
  } else {
    current = null;
    byId("pair").replaceChildren(make("p", "", "No pair matches."));
  }
}

index.runs.forEach((name, run) => byId("run").add(new Option(name, run)));
for (const field of FIELDS) {
  const values = new Set(index.pairs.map((pair) => pair[field]));
  for (const value of [...values].sort()) byId(field).add(new Option(value, value));
}
byId("filters").oninput = filter;
byId("more").onclick = showMore;
filter();
