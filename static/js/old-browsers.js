// Written for any browser, since its job is to tell those that the other scripts cannot run on.
(function () {
  var supports = window.CSS && CSS.supports;
  var isRecent = supports && supports("translate", "1px") && supports("selector(:has(a))") && window.HTMLDialogElement && [].at;
  document.getElementById("too-old").hidden = Boolean(isRecent);
  if (!isRecent || supports("height", "1dvh")) return;

  // Without dvh, a phone's 100vh runs on under its toolbars.
  function measure() {
    document.documentElement.style.setProperty("--screen-height", innerHeight + "px");
  }
  measure();
  addEventListener("resize", measure);
})();
