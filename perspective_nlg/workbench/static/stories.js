// The recaps, side by side.

import { $, button, counted, el, fill, rove, toast } from "./dom.js";

export const sideOf = (story) => story.side || "Neutral";

export const tells = (story, play) => story.sentences.some((sentence) => sentence.keys.includes(play.key));

async function copy(story) {
  const body = story.dateline ? `${story.dateline.toUpperCase()} — ${story.text}` : story.text;
  try {
    await navigator.clipboard.writeText([story.headline, body, story.notice].filter(Boolean).join("\n\n"));
    toast("Copied, with the data's notice.");
  } catch {
    toast("The browser would not copy. Select the text instead.");
  }
}

function article(story, select, point) {
  const paragraphs = new Map();
  const spans = story.sentences.map((sentence, index) => {
    const span = el("span", {
      id: `${story.perspective}-${index}`, class: "sentence", role: "button",
      // Dragging over words selects them, and should not also open the explanation.
      click: (event) => (event.detail && !getSelection().isCollapsed) || select({ story, index }),
      pointerenter: () => point(sentence.keys), pointerleave: () => point([]),
      focus: () => point(sentence.keys), blur: () => point([]),
    }, sentence.text);
    if (!paragraphs.has(sentence.paragraph)) {
      const dateline = !index && story.dateline && el("span", { class: "dateline" }, `${story.dateline.toUpperCase()} — `);
      paragraphs.set(sentence.paragraph, el("p", {}, dateline));
    }
    paragraphs.get(sentence.paragraph).append(span, " ");
    return span;
  });
  rove(spans);
  return el("article", { class: story.perspective, "aria-label": `${sideOf(story)} recap` },
    el("header", {},
      el("span", { class: "side" }, sideOf(story)),
      el("span", { class: "quiet" }, counted(story.text.split(/\s+/).length, "word")),
      button("Copy", () => copy(story), { "aria-label": `Copy the ${sideOf(story)} recap` })),
    el("h2", {}, story.headline),
    [...paragraphs.values()]);
}

/** `select` is given a clicked sentence, and `point` the keys of the plays in the one under the pointer. */
export function drawStories(stories, select, point) {
  fill($("stories"), stories.map((story) => article(story, select, point)));
}
