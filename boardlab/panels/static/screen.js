// Python writes the HTML. This puts it in place, sends presses back, and looks after focus and pace.

const DOUBLE_CLICK = 500;
const REGIONS = ["bar", "notice", "stage", "sheet", "guide", "board", "seats", "chart", "lobby"];
const SILENCE = 4000;
const LARGEST_UPLOAD = 9_000_000; // Jupyter drops a larger message.
const SILENT = "Python has not answered. If a cell is running, wait for it. If the kernel has restarted, " +
  "run this cell again: a saved game goes on where it stopped.";

// A move changes few cells. Keeping the others spares the browser from styling and measuring them again.
function patch(region, html) {
  const wanted = region.cloneNode();
  wanted.innerHTML = html;
  (function follow(part, model) {
    if (part.isEqualNode(model)) return;
    const parts = [...part.childNodes], models = [...model.childNodes];
    if (part.nodeName !== model.nodeName || !parts.length || parts.length !== models.length) {
      return part === region ? part.replaceChildren(...models) : part.replaceWith(model);
    }
    for (const name of part.getAttributeNames()) if (!model.hasAttribute(name)) part.removeAttribute(name);
    for (const { name, value } of model.attributes) if (part.getAttribute(name) !== value) part.setAttribute(name, value);
    parts.forEach((child, index) => follow(child, models[index]));
  })(region, wanted);
}

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const regions = {}, shown = {}, timers = {};
  const root = () => el.closest(".boardlab-panel");
  const add = (style, attributes = {}) => {
    const part = el.appendChild(document.createElement("div"));
    part.className = style;
    for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
    return part;
  };
  const later = (name, delay, action) => {
    clearTimeout(timers[name]);
    timers[name] = delay ? setTimeout(action, delay) : null;
  };

  for (const name of REGIONS) {
    regions[name] = add(`bp-at-${name}`, name === "notice" ? { role: "alert" } : {});
  }
  const canvas = add("bp-plot", { "aria-hidden": "true" }); // The chart's summary says the same in words.
  const silence = add("bp-silence", { role: "alert" });
  const voice = add("bp-voice", { role: "log", "aria-live": "polite" });
  // Or JupyterLab would take Enter and the digits for its own, and MathJax the dollar signs.
  el.setAttribute("data-lm-suppress-shortcuts", "true");
  el.classList.add("tex2jax_ignore", "mathjax_ignore");

  let cue = {}, lastClick = -Infinity, pressed = false, visible = true;

  function send(message, buffers) {
    if (!timers.silence) later("silence", SILENCE, () => (silence.textContent = SILENT));
    model.send({ ...message, step: cue.step, spent: clocks.spent(), view }, undefined, buffers);
  }

  function press(message, buffers) {
    pressed = true;
    send(message, buffers);
  }

  const clocks = makeClocks(el, send);
  const plot = makePlot(canvas, model, () => model.send({ do: "plotly" }));

  function update() {
    const before = cue, focused = el.contains(document.activeElement) ? document.activeElement : null;
    cue = model.get("cue");
    if (!cue.step) return;
    const stepped = cue.step !== before.step;
    let staged = false;
    for (const [name, region] of Object.entries(regions)) {
      // A new question may look just like the last, but must not keep what was typed into that.
      if (shown[name] === model.get(name) && !(stepped && name === "stage")) continue;
      const scrolled = cue.sheet === before.sheet && region.querySelector(".bp-scroll")?.scrollTop;
      shown[name] = model.get(name);
      if (name === "board") patch(region, shown[name]);
      else region.innerHTML = shown[name];
      if (scrolled && name === "sheet") region.querySelector(".bp-scroll")?.scrollTo(0, scrolled);
      staged ||= name === "stage";
    }
    el.dataset.step = cue.step;
    el.dataset.mode = cue.mode;
    root()?.classList.toggle("boardlab-over", Boolean(cue.over));
    later("silence", 0);
    later("hello", 0);
    if (silence.textContent) silence.textContent = "";
    if (staged || cue.mode !== before.mode) makeRoom();
    clocks.follow(cue, stepped);
    if (stepped && before.step && cue.say) say(cue.say);
    if (focused || (pressed && document.activeElement === document.body)) keepFocus(focused, before, stepped);
    if (stepped) pressed = false;
    if (stepped || cue.pace !== before.pace) later("auto", cue.pace * 1000, goOn);
    plot.follow();
  }

  function goOn() {
    // Bots wait while nobody can see them, and take no button away from under a click.
    if (document.hidden || !visible || el.matches(":active")) later("auto", 500, goOn);
    else send({ do: "auto" });
  }

  function say(words) {
    voice.appendChild(document.createElement("p")).textContent = words;
    if (voice.children.length > 5) voice.firstChild.remove();
  }

  function makeRoom() {
    // So that nobody must scroll to act, the chart shrinks to a strip for large controls, or else gives way.
    const { classList } = regions.stage, parts = [...regions.stage.querySelectorAll(".bp-action, .bp-card")];
    const overflows = () => parts.some((part) => part.scrollHeight > part.clientHeight + 2);
    classList.remove("bp-snug", "bp-crowded");
    if (!overflows()) return;
    classList.add("bp-snug");
    if (overflows()) classList.replace("bp-snug", "bp-crowded");
  }

  function keepFocus(focused, before, stepped) {
    const next = el.querySelector("[data-focus]") ?? el.querySelector(".boardlab-default");
    const sheet = regions.sheet.querySelector("h2");
    let target = focused?.getClientRects().length ? focused : twinOf(focused) ?? next;
    if (cue.sheet !== before.sheet) target = sheet ?? next;
    else if (stepped && pressed && (cue.mode !== "lobby" || before.mode !== "lobby")) target = next;
    if (target !== document.activeElement) target?.focus({ preventScroll: true });
    if (stepped && target?.type === "number") target.select();
    if (stepped && pressed && !document.fullscreenElement) root()?.scrollIntoView({ block: "nearest" });
  }

  function twinOf(control) {
    const { do: action, value } = control?.dataset ?? {};
    if (!action || action === "answer") return null;
    const alike = [...el.querySelectorAll(`[data-do="${action}"]:enabled`)].filter((other) => other.offsetParent);
    return alike.find((other) => other.dataset.value === value) ?? alike[0];
  }

  el.addEventListener("click", (event) => {
    const stepper = event.target.closest("[data-by]");
    if (stepper) return stepBy(stepper);
    const target = event.target.closest("button[data-do], .bl-pickable");
    if (!target) return;
    // The second half of a double click may land on the next question's button.
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK) return;
    lastClick = event.timeStamp;
    const { do: action = "answer", value = target.dataset.cell } = target.dataset;
    if (action !== "full_screen") return press({ do: action, value, fields: fieldsOf(target.form) });
    if (document.fullscreenElement) document.exitFullscreen();
    else root().requestFullscreen();
    el.querySelector(".boardlab-default")?.focus();
  });

  el.addEventListener("input", ({ target }) => followForm(target));
  el.addEventListener("submit", (event) => event.preventDefault());
  el.addEventListener("change", async ({ target }) => {
    const { do: action, value } = target.dataset, file = target.files?.[0];
    if (file?.size > LARGEST_UPLOAD) {
      silence.textContent = `${file.name} is too large to open here. Put it in the folder games instead.`;
    } else if (file) press({ do: action, value: file.name }, [await file.arrayBuffer()]);
    else if (action) press({ do: action, value, chosen: target.value, checked: target.checked });
  });

  const peek = (on) => el.querySelector(".bp-peek") && regions.stage.classList.toggle("bp-peeking", on);
  el.addEventListener("pointerdown", ({ target }) => target.closest(".bp-peek") && peek(true));
  for (const name of ["pointerup", "pointercancel", "pointerleave", "keyup", "focusout"]) {
    el.addEventListener(name, () => regions.stage.classList.remove("bp-peeking"));
  }

  el.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const typing = target.matches("input, select");
    if (key === "Escape" && cue.sheet) press({ do: "sheet", value: "" });
    else if (key === "Enter" && event.repeat) event.preventDefault(); // A held key is one press.
    else if (key === "Enter" && target.matches("input:not([type=file])")) {
      event.preventDefault();
      target.form?.querySelector("[data-do=submit]")?.click();
    } else if (typing) return;
    else if (key.toLowerCase() === "p" || (target.matches(".bp-peek") && [" ", "Enter"].includes(key))) peek(true);
    else if (/^[1-9]$/.test(key) && !event.repeat) el.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
  });

  const resized = new ResizeObserver(() => (later("room", 60, makeRoom), plot.follow()));
  const sighted = new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting));
  function onMessage(message, [content]) {
    if (message.plotly) plot.load(content);
    else if (message.view === view) download(message.download, content);
  }
  resized.observe(el);
  sighted.observe(regions.stage);
  model.on("change:cue", update);
  model.on("msg:custom", onMessage);
  update();

  // If a busy page takes over two seconds to load a widget, anywidget lets it send, but never hear again.
  model.send({ do: "hello" });
  later("hello", SILENCE, () => model.send({ do: "deaf" }));

  return () => {
    Object.values(timers).forEach(clearTimeout);
    clocks.stop();
    plot.stop();
    resized.disconnect();
    sighted.disconnect();
    model.off("change:cue", update);
    model.off("msg:custom", onMessage);
  };
}

export default { render };
