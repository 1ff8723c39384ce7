// The doctor may wait seconds for a proxy or a mail server, so the dashboard does not wait for it.

const place = document.getElementById("doctor");
const answer = await fetch(place.dataset.url, { redirect: "error" }).catch(() => null);
if (answer?.ok) place.innerHTML = await answer.text();
else place.textContent = place.dataset.failed;
place.removeAttribute("aria-busy");
