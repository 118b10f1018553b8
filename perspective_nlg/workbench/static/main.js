// The page's state, and what changes it.

import { Newest, gamePath, json, post } from "./api.js";
import { drawChart, pointAt } from "./chart.js";
import { $, button, el, fill, showErrors, table, toast } from "./dom.js";
import { drawInspector } from "./inspector.js";
import { startPicker } from "./picker.js";
import { startEditor } from "./sparql.js";
import { drawStories } from "./stories.js";

const ORDER = ["away", "neutral", "home"];
const POLL_MS = 1000;

// `options` are those that gave `stories`, which the form may be ahead of. `edits` maps a play's key to "pin" or "drop".
const state = { game: null, stories: [], options: null, edits: new Map(), selection: null };
const fields = $("options").elements;
const games = new Newest($("game"), (message) => showErrors($("game-errors"), [message]));
const recaps = new Newest($("stories"), (message) => showStories([], null, [message]));

/** Redraws, and gives the focus back to the new element with the id of the one that had it. */
function keepingFocus(draw) {
  const { id } = document.activeElement;
  const inspecting = $("inspector").contains(document.activeElement);
  draw();
  if (document.activeElement !== document.body) return;
  ($(id) ?? (inspecting ? $("inspector") : null))?.focus({ preventScroll: true });
}

function selectedElement() {
  const { play, story, index } = state.selection ?? {};
  if (play) return $(`play-${state.game.plays.indexOf(play)}`);
  return story && $(`${story.perspective}-${index}`);
}

/** Marks the selection, with the plays of a selected sentence or the sentences of a selected play. */
function mark() {
  const { play, story, index } = state.selection ?? {};
  const keys = story?.sentences[index].keys ?? [];
  for (const marked of document.querySelectorAll(".selected")) marked.classList.remove("selected");
  state.game.plays.forEach(({ key }, at) => keys.includes(key) && $(`play-${at}`).classList.add("selected"));
  for (const { perspective, sentences } of state.stories) {
    sentences.forEach((told, at) => told.keys.includes(play?.key) && $(`${perspective}-${at}`).classList.add("selected"));
  }
  selectedElement()?.classList.add("selected");
}

function select(selection) {
  const previous = selectedElement();
  const stepping = ["previous", "next"].includes(document.activeElement.id);
  state.selection = selection;
  keepingFocus(() => drawInspector(state, { select, edit }));
  mark();
  $("inspector").scrollTop = 0;
  selectedElement()?.scrollIntoView({ block: "nearest" });
  if (!selection) previous?.focus();
  else if (!stepping) $("inspector").focus({ preventScroll: true });
}

function edit(play, kind) {
  if (kind) state.edits.set(play.key, kind);
  else state.edits.delete(play.key);
  for (const id of ["pin", "drop"]) if (state.selection?.play === play) $(id).setAttribute("aria-pressed", id === kind);
  drawEdits();
  write();
}

function drawEdits() {
  fill($("edits"), state.game.plays.filter(({ key }) => state.edits.has(key)).map((play) => {
    const label = `${state.edits.get(play.key) === "pin" ? "Pinned" : "Dropped"} ${play.label}`;
    const undo = () => {
      $("reword").focus();
      edit(play, null);
    };
    return el("li", {}, button(`${label} ×`, undo, { "aria-label": `Undo: ${label}` }));
  }));
}

/** A selected play outlasts a rewrite, and so does a sentence whose words did not change. */
function surviving(selection, stories) {
  if (!selection?.story) return selection;
  const story = stories.find(({ perspective }) => perspective === selection.story.perspective);
  const index = story?.sentences.findIndex(({ text }) => text === selection.story.sentences[selection.index].text);
  return index >= 0 ? { story, index } : null;
}

function showStories(stories, options, errors) {
  stories.sort((a, b) => ORDER.indexOf(a.perspective) - ORDER.indexOf(b.perspective));
  Object.assign(state, { stories, options, selection: surviving(state.selection, stories) });
  showErrors($("story-errors"), errors);
  keepingFocus(() => {
    drawStories(stories, select, pointAt);
    drawChart(state, select);
    drawInspector(state, { select, edit });
  });
  mark();
}

function write() {
  if (!state.game || !$("options").reportValidity()) return;
  const edited = (kind) => [...state.edits.keys()].filter((key) => state.edits.get(key) === kind);
  const options = {
    length: fields.words.value || undefined, seed: fields.seed.valueAsNumber, focus: fields.person.value || null,
    audience: fields.audience.value || null, pin: edited("pin"), drop: edited("drop"),
  };
  recaps.run((signal) => post(`${gamePath(state.game.id)}/recaps`, options, signal),
    ({ stories, errors }) => showStories(stories, options, errors));
}

function open(id) {
  showErrors($("game-errors"), []);
  games.run((signal) => json(gamePath(id), { signal }), (game) => {
    recaps.cancel();
    Object.assign(state, { game, edits: new Map(), selection: null });
    history.replaceState(null, "", `?${new URLSearchParams({ game: game.id })}`);
    document.title = `${game.title} · Workbench`;
    $("welcome").hidden = true;
    $("game").hidden = false;
    fill($("title"), game.title);
    fill($("date"), game.date && new Date(game.date).toLocaleDateString("en-US", { dateStyle: "full", timeZone: "UTC" }));
    fill($("line-score"), game.tables.filter(({ summary }) => summary).map(({ header, rows }) => table(header, rows)));
    fill($("notice"), game.notice);
    const people = game.people.toSorted((a, b) => a.name.localeCompare(b.name));
    fill(fields.person, [{ id: "", name: "the whole game" }, ...people].map(({ id, name }) => el("option", { value: id }, name)));
    drawEdits();
    showStories([], null, []);
    write();
  });
}

/** The choice that was made stands, if it is still offered. */
function offer(field, names, usual) {
  const chosen = names.includes(field.value) ? field.value : usual;
  fill(field, names.map((name) => el("option", { value: name }, name)));
  field.value = chosen;
}

/** Rewrites the stories when the library changes. While it has errors, they stand above the last good text. */
async function watchLibrary(last) {
  const library = await json("/api/library").catch((error) => ({ errors: [error.message] }));
  if (JSON.stringify(library) !== JSON.stringify(last)) {
    showErrors($("library-errors"), library.errors);
    if (library.lengths) {
      offer(fields.words, library.lengths, library.default_length);
      offer(fields.audience, library.audiences, library.audiences[0]);
    }
    if (last && !library.errors.length) {
      toast("Library reloaded.");
      write();
    }
  }
  setTimeout(watchLibrary, POLL_MS, library);
}

$("options").addEventListener("change", write);
$("options").addEventListener("submit", (event) => event.preventDefault());
$("reword").addEventListener("click", () => {
  fields.seed.stepUp();
  write();
});
$("close").addEventListener("click", () => select(null));
document.addEventListener("keydown", (event) => event.key === "Escape" && state.selection && select(null));
new ResizeObserver(() => state.game && keepingFocus(() => {
  drawChart(state, select);
  mark();
})).observe($("chart"));

startPicker(open);
startEditor(() => state.game?.id);
watchLibrary();
const asked = new URLSearchParams(location.search).get("game");
if (asked) open(asked);
else {
  games.run((signal) => json("/api/games?limit=1", { signal }), ({ games: [first] }) => {
    if (first) open(first.id);
    else $("welcome").hidden = false;
  });
}
