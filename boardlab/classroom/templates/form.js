// Python writes the HTML. This puts it in place, sends presses back with the fields, and looks after focus.

const LARGEST_UPLOAD = 9_000_000; // Jupyter drops a larger message.
const SILENCE = 5000;
const SILENT = "Python has not answered. If a cell is running, wait for it. If not, choose Run ▸ Run All Cells: " +
  "nothing that was saved is lost.";

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const page = el.appendChild(document.createElement("div"));
  const status = el.appendChild(document.createElement("p"));
  status.className = "bp-day-status";
  status.setAttribute("role", "status");
  // Or JupyterLab would take Enter and the digits for its own, and MathJax the dollar signs.
  el.setAttribute("data-lm-suppress-shortcuts", "true");
  el.classList.add("boardlab-form", "tex2jax_ignore", "mathjax_ignore");
  let shown = null, pressed = false, silence, typing;

  function fields() {
    const named = [...page.querySelectorAll("[name]")].filter((field) => field.type !== "checkbox" || field.checked);
    return Object.fromEntries(named.map((field) => [field.name, field.value]));
  }

  function press(action, value = "", files = [], buffers = []) {
    pressed = true;
    clearTimeout(typing);
    clearTimeout(silence);
    silence = setTimeout(() => (status.textContent = model.get("busy") || SILENT), SILENCE);
    model.send({ do: action, value, fields: fields(), files, step: model.get("step"), view }, undefined, buffers);
  }

  function update() {
    const stepped = el.dataset.step !== model.get("step");
    el.dataset.step = model.get("step");
    if (stepped) clearTimeout(silence);
    status.textContent = model.get("busy");
    page.inert = Boolean(model.get("busy"));
    if (model.get("busy")) status.scrollIntoView({ block: "nearest" });
    if (shown !== model.get("html")) {
      page.innerHTML = shown = model.get("html");
      if (pressed) setTimeout(focus);
    }
    if (stepped) pressed = false;
  }

  function focus() {
    const around = el.closest(".boardlab-day") ?? el;
    const next = page.querySelector("[data-focus]") ?? page.querySelector("h2") ?? around.querySelector(".boardlab-default");
    next?.focus({ preventScroll: true });
    (page.querySelector("[role=alert], [data-focus]") ?? around).scrollIntoView({ block: "nearest" });
  }

  el.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    // The second half of a double click would land on the next student's page.
    if (button && event.detail < 2) press(button.dataset.do, button.dataset.value);
  });

  el.addEventListener("input", ({ target }) => {
    if (!target.matches("textarea")) return;
    clearTimeout(typing);
    typing = setTimeout(() => model.send({ do: "typed", fields: fields() }), 400);
  });

  el.addEventListener("change", async ({ target }) => {
    if (!target.dataset.do) return;
    const files = [...(target.files ?? [])];
    if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST_UPLOAD) {
      status.textContent = "That is too much to send at once. Choose fewer or smaller files.";
    } else {
      press(target.dataset.do, "", files.map((file) => file.name), await Promise.all(files.map((file) => file.arrayBuffer())));
    }
    if (files.length) target.value = "";
  });

  el.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.repeat && event.key === "Enter") event.preventDefault();
    else if (event.key === "Enter" && event.target.matches("input:not([type=file])")) page.querySelector("[data-enter], button.bp-day-go")?.click();
    else if (/^[1-9]$/.test(event.key) && !event.repeat && !event.target.matches("input, textarea, select")) {
      page.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
    }
  });

  function download(message, buffers) {
    if (message.view !== view) return;
    const link = Object.assign(document.createElement("a"), { download: message.download });
    link.href = URL.createObjectURL(new Blob([buffers[0]]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  for (const name of ["html", "step", "busy"]) model.on(`change:${name}`, update);
  model.on("msg:custom", download);
  update();
  return () => {
    clearTimeout(silence);
    for (const name of ["html", "step", "busy"]) model.off(`change:${name}`, update);
    model.off("msg:custom", download);
  };
}

export default { render };
