// Opening another program's replay: dropped on any page, or picked.

import { api } from "../../core/api.js";
import { button } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { fill, h } from "../../core/dom.js";
import { toast } from "../../core/ui/notices.js";
import { asRefusal, Refusal } from "../../core/refusal.js";
import { navigate, preload } from "../../core/router.js";
import { loading } from "../../core/ui/states.js";

const LARGEST_BYTES = 2 ** 20;

/**
 * Go to the file's viewer, or say why not. Closing the dialog calls it off.
 * @param {File} file
 */
export async function openReplay(file) {
  const progress = h("div", { class: "stack" }, loading("Reading the replay…"));
  const dialog = openDialog("Open a replay", h("p", { class: "muted" }, file.name), progress);
  const sending = new AbortController();
  dialog.addEventListener("close", () => sending.abort());
  preload("g/*");
  try {
    const { game } = await api("replays", sending.signal, await contents(file));
    if (dialog.open) navigate(`g/${game}`);
  } catch (error) {
    const another = replayButton("Choose another file", "", () => dialog.close());
    const problem = h("p", { class: "problem", role: "alert" }, asRefusal(error).message);
    fill(progress, problem, h("div", { class: "row end" }, another));
  }
}

/**
 * @param {string} label
 * @param {string} kind Of button.
 * @param {() => void} [onPicked]
 */
export function replayButton(label, kind, onPicked) {
  // No `accept`: with endings that it does not know, an iPhone lets no file be chosen.
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    onPicked?.();
    openReplay(file);
  };
  const title = "An AVF, RMV, MVF or EVF file";
  return [button(label, () => input.click(), { kind, icon: "upload", title }), input];
}

export function acceptDroppedReplays() {
  addEventListener("dragenter", (event) => {
    if (bringsFile(event) && !event.relatedTarget) toast("Drop a replay to open it");
  });
  addEventListener("dragover", (event) => bringsFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!bringsFile(event)) return;
    event.preventDefault();
    const files = event.dataTransfer?.files ?? [];
    document.getElementById("toasts")?.replaceChildren();
    if (files.length > 1) toast("Replays open one at a time. This is the first of those files.");
    if (files.length) openReplay(files[0]);
  });
}

/** @param {DragEvent} event A file field keeps what is dropped on it. */
function bringsFile({ dataTransfer, target }) {
  const onField = target instanceof HTMLInputElement && target.type === "file";
  return Boolean(dataTransfer?.types.includes("Files")) && !onField;
}

/** @param {File} file */
function contents(file) {
  if (file.size > LARGEST_BYTES)
    throw new Refusal("bad_request", "The file is too big: a replay may have 1 MiB at most.");
  return file.arrayBuffer().catch(() => {
    throw new Refusal("bad_request", "That could not be read. It may be a folder, or have been moved.");
  });
}
