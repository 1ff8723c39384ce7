// The server's messages. gameplay/table/messages.py writes each as an element, named by its id.

const handlers = new Map();

// A value is JSON, but for a plain word, which has no quotes.
function decode(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const fieldsOf = (element) =>
  Object.fromEntries(Object.entries(element.dataset).map(([name, text]) => [name, decode(text)]));

export function on(type, handler) {
  handlers.set(type, handler);
}

/** Hands a fragment to the handler of its type, and says whether it has one. */
export function deliver(fragment) {
  handlers.get(fragment.id)?.(fieldsOf(fragment), fragment);
  return handlers.has(fragment.id);
}
