// Takes a tournament's player to their next table from any page. A page that shows the room does so itself.

document.body.addEventListener("uno:match", ({ detail: { url } }) => {
  if (url && !document.getElementById("room-signal")) location.assign(url);
});
