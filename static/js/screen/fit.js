// Nothing scrolls: whatever has data-fits gets the largest type, up to that many rem, at which it fits its box.

const SMALLEST_REM = 0.3;
const STEP = 0.95;

export function fit() {
  for (const content of document.querySelectorAll("[data-fits]")) {
    const box = content.parentNode;
    for (let size = Number(content.dataset.fits); size > SMALLEST_REM; size *= STEP) {
      content.style.fontSize = `${size}rem`;
      if (content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth) break;
    }
  }
}
