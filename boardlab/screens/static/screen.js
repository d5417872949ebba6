// Python writes the HTML. This puts it in place, sends presses back, and looks after focus and pace.

const DOUBLE_CLICK = 500;
const SILENCE = 4000;
const TYPING_PAUSE = 400;
const PHONE = 620, WIDEST_UPRIGHT = 1030; // Pixels.
const REGIONS = ["page", "bar", "notice", "stage", "sheet", "guide", "board", "seats", "chart", "lobby"];

// Changes only what differs. That is quicker than starting afresh, and keeps what somebody is typing.
function patch(region, html) {
  const wanted = region.cloneNode();
  wanted.innerHTML = html;
  (function follow(part, model) {
    if (part.isEqualNode(model)) return;
    if (part.nodeName !== model.nodeName || !part.attributes || part.getAttribute("name") !== model.getAttribute("name")) return part.replaceWith(model);
    if (part.dataset.figure && model.dataset.figure) {
      // What is inside is plotly's own.
      return ["data-figure", "style", "aria-label"].forEach((name) => part.setAttribute(name, model.getAttribute(name)));
    }
    if (part.open) model.open = true;
    if (part.type === "checkbox" && part.dataset.do) part.checked = model.checked;
    for (const name of part.getAttributeNames()) if (!model.hasAttribute(name)) part.removeAttribute(name);
    for (const { name, value } of model.attributes) if (part.getAttribute(name) !== value) part.setAttribute(name, value);
    const parts = [...part.childNodes], models = [...model.childNodes];
    parts.forEach((child, index) => (models[index] ? follow(child, models[index]) : child.remove()));
    part.append(...models.slice(parts.length));
  })(region, wanted);
}

// `host` has send(message, buffers) and loadPlotly().
// With `isSeat`, the layout is the one for fingers at any size.
function mount(parent, host) {
  const add = (parent, name, className, attributes = {}) => {
    const part = Object.assign(parent.appendChild(document.createElement(name)), { className });
    for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
    return part;
  };
  // The root takes the focus after a click on plain text, so that keys still come here.
  const root = add(parent, "div", "boardlab", { tabindex: -1 });
  const regions = { page: add(root, "form", "bp-at-page") };
  const panel = add(root, "div", "boardlab-panel"), table = add(panel, "div", "bp-screen");
  for (const name of REGIONS.slice(1)) regions[name] = add(table, "div", `bp-at-${name}`);
  const canvas = add(table, "div", "bp-plot", { "aria-hidden": "true" }); // Its summary says the same in words.
  const status = add(root, "p", "bp-silence", { role: "status" });
  const voice = add(table, "div", "bp-voice", { role: "log", "aria-live": "polite" });

  const shown = {}, timers = {};
  let cue = {}, lastClick = -Infinity, pressed = false, visible = true, refused;

  function later(name, delay, action) {
    clearTimeout(timers[name]);
    timers[name] = delay ? setTimeout(action, delay) : null;
  }

  function tell(words) {
    if (status.textContent !== words) status.textContent = words;
  }

  function send(message, buffers) {
    if (!timers.silence) later("silence", SILENCE, () => tell(cue.busy || cue.silent || host.silent));
    host.send({ ...message, step: root.dataset.step, spent: clocks.spent() }, buffers);
  }

  function press(message, buffers) {
    pressed = true;
    later("typing", 0); // The press itself carries the fields.
    send(message, buffers);
  }

  const clocks = makeClocks(root, host.countsTime ? () => {} : send);
  const plots = makePlots(root, canvas, host), board = makeBoard(root);

  function show(drawn) {
    const before = cue, focused = root.contains(document.activeElement) ? document.activeElement : null;
    cue = { clocks: [], ...drawn.cue };
    const turned = cue.page !== before.page, stepped = turned || cue.game !== before.game;
    let staged = false;
    // The stage is about to be replaced. Until its new control has the focus, keys must still come here.
    if (stepped && regions.stage.contains(focused)) root.focus({ preventScroll: true });
    panel.hidden = !cue.mode;
    for (const [name, region] of Object.entries(regions)) {
      // A new question may look just like the last, but must not keep what was typed into that.
      const html = drawn[name] ?? "", isNew = name === "stage" ? stepped : turned && name !== "board";
      if (shown[name] === html && !(isNew && name === "stage")) continue;
      shown[name] = html;
      if (isNew || (name === "sheet" && cue.sheet !== before.sheet)) region.innerHTML = html;
      else patch(region, html);
      staged ||= name === "stage";
    }
    if (staged && !stepped) regions.stage.querySelectorAll("form").forEach(followForm);
    root.dataset.step = `${cue.page ?? ""} ${cue.game ?? ""}`;
    markLanguage(root, cue.language?.replace("_", "-") ?? "");
    if (cue.asksLanguage && !before.asksLanguage) offerLanguages();
    table.dataset.mode = cue.mode ?? "";
    panel.classList.toggle("boardlab-over", Boolean(cue.over));
    regions.page.inert = Boolean(cue.busy);
    later("silence", 0);
    if (stepped) refused = "";
    tell(cue.busy || refused || "");
    clocks.follow(cue, stepped);
    if (stepped && before.game && cue.say) say(cue.say);
    const wasPressed = pressed, { mode } = cue;
    if (stepped) pressed = false;
    // These measure the page, so they wait for the frame in which the browser lays it out anyway.
    requestAnimationFrame(() => {
      if (staged || mode !== before.mode) makeRoom();
      board.follow(cue);
      const isAdrift = [document.body, root, focused].includes(document.activeElement);
      if (isAdrift && (focused || (wasPressed && document.activeElement === document.body))) keepFocus(focused, before, stepped && wasPressed);
    });
    if (stepped || cue.pace !== before.pace) later("auto", cue.pace * 1000, goOn);
    plots.follow(drawn.figure ?? "");
    if (cue.plots) plots.load();
    // Python has more to do. It waits for a run's first chart, which it would otherwise slow down.
    const tick = () => cue.tick && send({ do: "tick", value: cue.tick });
    if (cue.tick !== before.tick) before.tick ? tick() : later("tick", 1, tick);
  }

  function offerLanguages() {
    const wanted = [chosenLanguage, ...navigator.languages].join(" ").trim();
    if (!wanted.startsWith(cue.language)) send({ do: "language", value: wanted });
  }

  function goOn() {
    // Bots wait while nobody can see them, and take no button away from under a click.
    if (document.hidden || !visible || root.matches(":active")) later("auto", 500, goOn);
    else send({ do: "auto" });
  }

  function say(words) {
    voice.appendChild(document.createElement("p")).textContent = words;
    if (voice.children.length > 5) voice.firstChild.remove();
  }

  function chooseLayout() {
    const width = root.clientWidth;
    if (!width) return; // It is in a tab that is not on show.
    const isPhone = width <= PHONE, isUpright = isPhone || width < Math.min(innerHeight, WIDEST_UPRIGHT);
    root.classList.toggle("bp-phone", isPhone);
    root.classList.toggle("bp-upright", isUpright);
    root.classList.toggle("bp-touch", isUpright || Boolean(host.isSeat) || matchMedia("(pointer: coarse)").matches);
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

  // On a page it is the heading, so that a screen reader starts from the top and Enter decides nothing.
  const nextControl = () => root.querySelector("[data-focus]") ?? regions.page.querySelector("h2") ?? root.querySelector(".boardlab-default");

  function keepFocus(focused, before, answered) {
    const next = nextControl();
    let target = focused?.getClientRects().length ? focused : twinOf(focused) ?? next;
    if (cue.sheet !== before.sheet) target = regions.sheet.querySelector("h2") ?? next;
    else if (answered && !(cue.mode === "lobby" && before.mode === "lobby") && !target?.matches("select")) target = next;
    if (target !== document.activeElement) target?.focus({ preventScroll: true });
    if (target !== focused && target?.type === "number") target.select();
    if (answered && !document.fullscreenElement) {
      (cue.mode ? root : regions.page.querySelector("[role=alert]") ?? target)?.scrollIntoView({ block: "nearest" });
    }
  }

  function twinOf(control) {
    const { do: action, value } = control?.dataset ?? {};
    if (!action || action === "answer") return null;
    const alike = [...root.querySelectorAll(`[data-do="${action}"]:enabled`)].filter((other) => other.offsetParent);
    return alike.find((other) => other.dataset.value === value) ?? alike[0];
  }

  root.addEventListener("click", (event) => {
    const stepper = event.target.closest("[data-by]");
    if (stepper) return stepBy(stepper);
    const target = event.target.closest(":is(button, a)[data-do], .bl-pickable");
    if (!target) return;
    // The second half of a double click may land on the next question's button.
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK) return;
    lastClick = event.timeStamp;
    const { do: action = "answer", value = target.dataset.cell } = target.dataset;
    if (action === "language") keepLanguage(value);
    if (action !== "full_screen") return press({ do: action, value, fields: fieldsOf(target.form) });
    if (document.fullscreenElement) document.exitFullscreen();
    else (cue.mode ? panel : root).requestFullscreen();
    root.querySelector(".boardlab-default")?.focus();
  });

  root.addEventListener("input", ({ target }) => {
    // Typing a name takes the seat.
    if (target.dataset.seats && target.value) target.form.elements[target.dataset.seats].value = "person";
    if (target.form) followForm(target.form);
    if (!target.matches("textarea, [data-live]")) return;
    const fields = fieldsOf(target.form); // Now, since the page may have turned by the time that they are sent.
    later("typing", TYPING_PAUSE, () => send({ do: "typed", fields }));
  });
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("change", async ({ target }) => {
    const { do: action, value } = target.dataset, files = [...(target.files ?? [])];
    if (!action) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > host.largestUpload) {
      tell(target.dataset.tooMuch);
    } else {
      const chosen = target.type === "checkbox" && !target.checked ? "" : target.value;
      const message = { do: action, value, chosen, fields: fieldsOf(target.form), files: files.map(({ name }) => name) };
      press(message, await Promise.all(files.map((file) => file.arrayBuffer())));
    }
    if (files.length) target.value = ""; // Or the same file could not be chosen again.
  });

  const peek = (on) => regions.stage.classList.toggle("bp-peeking", on && Boolean(root.querySelector(".bp-peek")));
  root.addEventListener("pointerdown", ({ target }) => peek(Boolean(target.closest(".bp-peek"))));
  for (const name of ["pointerup", "pointercancel", "pointerleave", "keyup", "focusout"]) {
    root.addEventListener(name, () => peek(false));
  }

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (key === "Escape" && cue.sheet) press({ do: "sheet", value: "" });
    else if (key === "Enter" && target.matches("textarea")) return;
    else if (key === "Enter" && event.repeat) event.preventDefault(); // A held key is one press.
    else if (key === "Enter" && target.dataset.seats) {
      event.preventDefault();
      afterName(target).focus();
    } else if (key === "Enter" && target.matches("input:not([type=file]), .boardlab")) {
      event.preventDefault();
      const form = target.form ?? root;
      (form.querySelector("[data-do=submit], [data-enter]") ?? form.querySelector(".boardlab-default"))?.click();
    } else if (target.matches("input, select, textarea")) return;
    else if (key.toLowerCase() === "p" || (target.matches(".bp-peek") && [" ", "Enter"].includes(key))) peek(true);
    else if (/^[1-9]$/.test(key) && !event.repeat) root.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
  });

  const resized = new ResizeObserver(() => (later("room", 60, () => (chooseLayout(), makeRoom(), board.zoom())), plots.follow()));
  const sighted = new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting));
  chooseLayout();
  resized.observe(root);
  sighted.observe(regions.stage);

  return {
    show,
    tell,
    // For a host that answers a press apart from drawing its result.
    acknowledge(refusal) {
      later("silence", 0);
      tell((refused = refusal) ?? "");
    },
    focus() {
      nextControl()?.focus({ preventScroll: true });
      root.scrollIntoView({ block: root.offsetHeight > innerHeight ? "start" : "nearest" });
    },
    stop() {
      Object.values(timers).forEach(clearTimeout);
      clocks.stop();
      plots.stop();
      resized.disconnect();
      sighted.disconnect();
    },
  };
}
