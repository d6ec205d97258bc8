// The strip along the top of a big screen.

import { iconButton } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";

/** @param {...import("../../core/dom.js").Content} children */
export function screenHeader(...children) {
  return h(
    "header",
    {},
    h("a", { href: "./" }, h("img", { src: "static/icon.svg", alt: "Minerace" })),
    ...children,
    document.fullscreenEnabled && iconButton("screen", "Full screen", toggleFullScreen),
  );
}

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}
