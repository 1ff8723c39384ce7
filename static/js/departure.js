// Whether this page is already on its way to another. iOS never fires beforeunload, so it goes by the tap.

const AFTER_A_LINK_MS = 5000;
const AFTER_A_FORM_MS = 30000;

let until = 0;
let posted = false;

/** How much longer the next page may be expected. After that, its request is taken to have been stopped. */
export const leavingFor = () => Math.max(0, until - performance.now());

export const hasPosted = () => posted && leavingFor() > 0;

function expect(ms, byPost = false) {
  until = performance.now() + ms;
  posted = byPost;
}

addEventListener("submit", ({ defaultPrevented, target }) => {
  const method = target.getAttribute("method");
  if (!defaultPrevented && method !== "dialog")
    expect(method === "post" ? AFTER_A_FORM_MS : AFTER_A_LINK_MS, method === "post");
});

addEventListener("click", ({ defaultPrevented, target, ctrlKey, metaKey }) => {
  const link = target.closest?.("a[href]:not([href^='#'], [download], [target])");
  if (link && !defaultPrevented && !ctrlKey && !metaKey) expect(AFTER_A_LINK_MS);
});

addEventListener("pageshow", () => expect(0));
