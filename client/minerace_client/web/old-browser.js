// Says so in a browser below the floor of docs/browsers.md. It is ES5, to run where nothing else would.

(function () {
  // The last things that Chrome, and that Firefox and Safari, gained before the floor.
  var recent = window.CSS && CSS.supports("height", "1svh") && "inert" in document.documentElement;
  var sentence = document.getElementById("old-browser");
  if (sentence && !recent) sentence.removeAttribute("hidden");
})();
