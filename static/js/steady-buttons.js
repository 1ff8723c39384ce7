// A button that is replaced under a finger, or while its tap waits for the link, loses that tap.
// So news for a part marked data-needs-link replaces only those of its children that have changed.

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target: part, fragment } = detail;
  if (!part.matches("[data-needs-link]")) return;
  detail.shouldSwap = false;
  const stale = new Set(part.children);
  let previous = null;
  for (const wanted of [...fragment.children]) {
    const same = [...stale].find((shown) => shown.isEqualNode(wanted));
    if (same) stale.delete(same);
    else part.insertBefore(wanted, previous ? previous.nextSibling : part.firstChild);
    previous = same ?? wanted;
  }
  for (const shown of stale) shown.remove();
  htmx.process(part);
});
