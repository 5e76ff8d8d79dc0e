// Starts the page if this browser can run it. It keeps to old syntax, so that one which can't will still say so.
(function () {
  function refuse() {
    document.getElementById("old-browser").hidden = false;
  }

  document.getElementById("no-scripts").hidden = true;
  var isRecent = window.WebAssembly && window.Worker && window.CSS && CSS.supports("color", "light-dark(red, blue)");
  if (!isRecent) return refuse();
  var script = document.createElement("script");
  script.type = "module";
  script.src = "data:text/javascript,import 'main.js'";
  script.onerror = refuse;
  document.body.appendChild(script);
})();
