// Builds the document's parts. Whatever comes from outside goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.map((child) => (child instanceof Node ? child : String(child))));
  return made;
}

// A panel is rebuilt only when its content changes, so that a selection or the focus in it stays.
const shown = new Map();
export function fill(id, content, build) {
  const signature = JSON.stringify(content);
  if (shown.get(id) === signature) return;
  shown.set(id, signature);
  byId(id).replaceChildren(...build(content));
}

// The same for a list that grows: rows that are there stay, so that a screen reader reads only the new ones.
const rows = new WeakMap();
export function extend(id, items, build) {
  const list = byId(id);
  const wanted = items.map((item) => rows.get(item) ?? rows.set(item, build(item)).get(item));
  const kept = new Set(wanted);
  for (const row of [...list.children]) if (!kept.has(row)) row.remove();
  wanted.forEach((row, index) => list.children[index] === row || list.insertBefore(row, list.children[index] ?? null));
}

// Keeps a list at its end as it grows, or as a keyboard or a question takes its room, until the reader scrolls up.
// Gives a function that goes back to the end.
export function followTheEnd(list) {
  let [follows, top] = [true, 0];
  const isAtEnd = () => list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const noteScrolling = () => ([follows, top] = [isAtEnd() || (follows && list.scrollTop >= top), list.scrollTop]);
  const keepUp = () => {
    if (follows) list.scrollTop = list.scrollHeight;
    top = list.scrollTop;
  };
  list.addEventListener("scroll", noteScrolling);
  list.addEventListener("load", keepUp, true);
  new ResizeObserver(keepUp).observe(list);
  new MutationObserver(keepUp).observe(list, { childList: true });
  return () => {
    follows = true;
    keepUp();
  };
}
