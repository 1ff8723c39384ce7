// Takes a tournament's player to their next table from any page. A page that shows the room does so itself.

// Whoever came here from their table meant to.
let { table } = document.getElementById("on-call").dataset;

// The first is the news of a deal. The second answers each ping, in case that was missed.
for (const news of ["uno:match", "uno:seated"]) {
  document.body.addEventListener(news, ({ detail: { url } }) => {
    if (!url || url === table || document.getElementById("room-signal")) return;
    table = url;
    location.assign(url);
  });
}
