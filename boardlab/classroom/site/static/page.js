// Joins the screen to Python in a worker, and keeps what Python saves.

const SLOW = 90_000;
const site = new URL("../../", location.href), runtime = new URL(about.runtime, site);
const part = (name) => document.getElementById(`site-${name}`);
let latest = null; // The save that the bar's button downloads.
const storedAs = {}; // A save's name in the store, which is another if a second tab has played in it.
let stopped = false, worker, screen;
let language = startingLanguage(about.codes, about.language);

// What each part of the page says, as keys to about.words, so that a switch can word it all again.
const says = { title: "title", home: "home", download: "download", other: "nextName", stage: "loading", note: "firstVisit", again: "again" };
let blanks = {};

function reword(changes = {}) {
  const words = about.words[language];
  for (const [name, keys] of Object.entries(Object.assign(says, changes))) {
    const text = [keys].flat().map((key) => words[key]).join(" ").replace(/\{(\w+)\}/g, (blank, key) => blanks[key] ?? blank);
    if (part(name).textContent !== text) part(name).textContent = text;
  }
  document.title = `${words.title} · boardlab`;
  document.documentElement.lang = asTag(language);
  part("other").lang = asTag(words.next);
  part("bar").setAttribute("aria-label", words.site);
}

function stage(number, words) {
  if (stopped) return;
  part("progress").value = number;
  reword({ stage: words });
}

function fail(note, values = {}) {
  if (!stopped) blanks = values;
  stop("failed", note, "again");
}

function stop(words, note, action) {
  if (stopped) return;
  stopped = true;
  reword({ stage: words, note, again: action });
  part("progress").hidden = true;
  part("again").hidden = part("cover").hidden = false;
  part("screen").inert = true;
}

const script = (source) => new Promise((onload, reject) => {
  const onerror = () => reject(new Error(`${source} did not load.`));
  document.head.append(Object.assign(document.createElement("script"), { src: source, onload, onerror }));
});

// Python would wait for ever on a file that a server withholds, or calls by the wrong type.
async function checkServer() {
  const types = { "pyodide.mjs": "javascript", "pyodide.asm.wasm": "application/wasm", "libraries.zip": "" };
  await Promise.all(Object.entries(types).map(async ([name, type]) => {
    const reply = await fetch(new URL(name, runtime), { method: "HEAD" });
    if (reply.status === 405 || reply.status === 501) return; // It answers no HEAD, which is its right.
    if (!reply.ok) fail(["serverError", "serverNeeds"], { status: reply.status, file: name });
    else if (!(reply.headers.get("Content-Type") ?? "").includes(type)) fail(["wrongType", "serverNeeds"], { file: name });
  }));
}

function offer(save) {
  latest = save;
  part("download").hidden = false;
}

function tellIfKept(kept) {
  reword({ saved: kept ? "saved" : [], unsaved: kept ? [] : "unsaved" });
  window.onbeforeunload = kept ? null : (event) => event.preventDefault();
}

async function keep(store, save) {
  offer(save);
  try {
    storedAs[save.name] = await store.keep(save.name, save.text);
    tellIfKept(true);
  } catch {
    tellIfKept(false);
  }
}

// Two tabs on one game would each go their own way, so the older one steps back.
function yieldToNewerTabs() {
  const tabs = new BroadcastChannel(`boardlab ${new URL(".", location.href)}`);
  tabs.postMessage("opened");
  tabs.onmessage = () => {
    stop("otherTab", "goesOnThere", "playHere");
    screen?.stop(); // Or its bots and clocks would play on.
  };
}

async function begin() {
  if (location.protocol === "file:") return fail("asFile");
  yieldToNewerTabs();
  stage(2, "starting");
  worker = new Worker(new URL("worker.js", runtime), { type: "module" });
  const [store] = await Promise.all([openStore(site.pathname).catch(() => null), checkServer()]);
  if (stopped) return;
  const resume = history.state?.save ?? "", saves = store?.saves ?? [], resumed = saves.find(({ name }) => name === resume);
  if (resumed) offer(resumed);
  if (resumed || !store) tellIfKept(Boolean(store));
  screen = mount(part("screen"), {
    send: (message, buffers = []) => worker.postMessage([JSON.stringify(message), buffers]),
    loadPlotly: () => script(new URL(about.plotly, site)),
  });
  // One at a time, so that a press is in the store before its result is shown.
  let handled = Promise.resolve();
  worker.onmessage = ({ data: [text, content] }) => (handled = handled.then(() => receive(store, JSON.parse(text), content)));
  worker.postMessage(JSON.stringify({ ...about.purpose, resume, saves, language }));
}

async function receive(store, message, content) {
  if (stopped) return;
  if (message.failure) fail("cause", { cause: message.failure });
  if (message.ready) stage(3.8, "settingOut");
  if (message.save) await keep(store, message.save);
  if (message.download) download(message.download, content);
  if (!message.regions) return;
  const drawnIn = message.regions.cue.language;
  if (drawnIn !== language) {
    // While the cover was up, its own switch was pressed. After that, the screen's was.
    if (!part("cover").hidden) return worker.postMessage([JSON.stringify({ do: "language", value: language }), []]);
    language = drawnIn;
    reword();
  }
  // A reload keeps the history's state, and a link from the front page does not.
  const save = storedAs[message.playing] ?? message.playing;
  if (history.state?.save !== save) history.replaceState({ save }, "");
  if (!save) part("download").hidden = true;
  screen.show(message.regions);
  if (!part("cover").hidden) {
    part("cover").hidden = true;
    screen.focus();
  }
}

part("switch").onclick = () => {
  keepLanguage((language = about.words[language].next));
  reword();
};
part("again").onclick = () => location.reload();
part("download").onclick = () => download(latest.name, latest.text);
setTimeout(() => {
  if (stopped) return;
  reword({ note: "slow" });
  part("again").hidden = false;
}, SLOW);
reword();
begin().catch((error) => fail("cause", { cause: error.message }));
